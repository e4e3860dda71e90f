from django.urls import path, re_path

from games.web.clubs import claim_views, member_views, owner_views, views

urlpatterns = [
    path("clubs/", views.index, name="clubs"),
    path("clubs/new/", owner_views.create, name="new_club"),
    # In any letter case, and with whatever punctuation followed it in a chat.
    re_path(r"^clubs/join/(?P<key>[A-Za-z0-9]+)\W*$", member_views.door, name="club_door"),
    path("clubs/<slug:code>/", views.page, name="club"),
    path("clubs/<slug:code>/join/", member_views.join, name="club_join"),
    path("clubs/<slug:code>/leave/", member_views.leave, name="club_leave"),
    path("clubs/<slug:code>/invite/", member_views.invite, name="club_invite"),
    path("clubs/<slug:code>/table/", member_views.start_table, name="club_table"),
    path("clubs/<slug:code>/together/", member_views.play_together, name="club_together"),
    path("clubs/<slug:code>/is-this-you/", claim_views.ask, name="club_is_this_you"),
    path("clubs/<slug:code>/claim/", claim_views.claim, name="club_claim"),
    path("clubs/<slug:code>/claim/confirm/", claim_views.confirm, name="club_confirm_claim"),
    path("clubs/<slug:code>/claim/refuse/", claim_views.refuse, name="club_refuse_claim"),
    path("clubs/<slug:code>/manage/", owner_views.manage, name="club_manage"),
    path("clubs/<slug:code>/link/", owner_views.replace_link, name="club_link"),
    path("clubs/<slug:code>/remove/", owner_views.remove, name="club_remove"),
    path("clubs/<slug:code>/hand-over/", owner_views.hand_over, name="club_hand_over"),
    path("clubs/<slug:code>/close/", owner_views.close, name="club_close"),
]
