from django.urls import path

from games.web.safety import account_views, report_views

urlpatterns = [
    path("players/<str:name>/block/", account_views.set_block, name="block"),
    path("players/<str:name>/report/", report_views.player, name="report_player"),
    path("accounts/notices/<int:sanction_id>/appeal/", account_views.appeal, name="appeal"),
    path("accounts/blocks/", account_views.blocks, name="blocks"),
    path("matches/<slug:code>/report/", report_views.match, name="report_match"),
    path(
        "matches/<slug:code>/report/<int:message_id>/", report_views.message, name="report_message"
    ),
    path("clubs/<slug:code>/report/", report_views.club, name="report_club"),
    path("tournaments/<slug:code>/report/", report_views.tournament, name="report_tournament"),
]
