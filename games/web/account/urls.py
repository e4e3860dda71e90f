from django.urls import path

from games.web.account import aside_views, closing, name_only_views, views

urlpatterns = [
    path("accounts/", views.overview, name="account"),
    path("accounts/avatar/", views.choose_avatar, name="choose_avatar"),
    path("accounts/aside/<int:pk>/", aside_views.go_back, name="go_back"),
    path("accounts/aside/<int:pk>/bring/", aside_views.bring, name="bring_matches"),
    path("accounts/close/", closing.close, name="close_account"),
    path("accounts/keep/", name_only_views.keep, name="keep_account"),
    path("accounts/move/", name_only_views.offer_link, name="move_account"),
    path("accounts/move/<str:token>/", name_only_views.follow_link, name="arrive_by_link"),
]
