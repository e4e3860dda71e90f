from django.urls import path

from games.web.screens import views

urlpatterns = [
    path("screens/<slug:key>/", views.page, name="screen"),
    path("clubs/<slug:code>/screen/", views.of_club, name="club_screen"),
    path("tournaments/<slug:code>/screen/", views.of_tournament, name="tournament_screen"),
]
