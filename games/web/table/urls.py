from django.urls import path

from games.web.table import coach_views, new_table_views, newcomer_views, seat_views, views

urlpatterns = [
    path("tables/new/", new_table_views.new_table, name="new_table"),
    path("tables/computer/", new_table_views.computer, name="computer"),
    path("tables/new/by-name/", newcomer_views.play_a_friend, name="new_table_by_name"),
    path("tables/computer/by-name/", newcomer_views.play_the_computer, name="computer_by_name"),
    path("tables/challenge/", new_table_views.challenge, name="challenge"),
    path("tables/find/", newcomer_views.find, name="find_table"),
    path("matches/<slug:code>/join/by-name/", newcomer_views.join, name="join_by_name"),
    path("matches/<slug:code>/act/", views.act, name="act"),
    path("matches/<slug:code>/join/", seat_views.join, name="join"),
    path("matches/<slug:code>/sit/", seat_views.sit, name="sit"),
    path("matches/<slug:code>/leave/", seat_views.leave, name="leave"),
    path("matches/<slug:code>/remove/<int:seat_id>/", seat_views.remove, name="remove"),
    path("matches/<slug:code>/cancel/", seat_views.cancel, name="cancel"),
    path("matches/<slug:code>/bot/", seat_views.add_bot, name="add_bot"),
    path("matches/<slug:code>/guest/", seat_views.add_guest, name="add_guest"),
    path("matches/<slug:code>/invite/", seat_views.invite, name="invite"),
    path("matches/<slug:code>/rematch/", seat_views.rematch, name="rematch"),
    path("matches/<slug:code>/hand-over/<int:seat_id>/", seat_views.hand_over, name="hand_over"),
    path("matches/<slug:code>/come-back/", seat_views.come_back, name="come_back"),
    path("matches/<slug:code>/auto-roll/", seat_views.auto_roll, name="auto_roll"),
    path("matches/<slug:code>/coach/", coach_views.switch, name="coach"),
    path("matches/<slug:code>/coach/<int:seq>/hint/", coach_views.hint),
    path("matches/<slug:code>/coach/<int:seq>/mistake/", coach_views.mistake),
]
