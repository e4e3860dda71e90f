from django.urls import path, re_path

from games.web.api.routes import api
from games.web.views import (
    absence,
    downloads,
    health,
    history,
    lobby,
    match,
    opening,
    pages,
    players,
    rankings,
    seating,
)

urlpatterns = [
    path("", lobby.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("rules/", pages.rules, name="rules"),
    path("dice/", pages.fair_dice, name="dice"),
    path("rankings/", rankings.rankings, name="rankings"),
    path("players/<str:name>/", players.profile, name="player"),
    path("api/v1/", api.urls),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("tables/new/", opening.new_table, name="new_table"),
    path("tables/computer/", opening.computer, name="computer"),
    path("pairing/<int:seat_count>/<slug:preset>/", lobby.queue, name="queue"),
    path("pairing/leave/", lobby.leave_queue, name="leave_queue"),
    path("matches/", history.finished, name="history"),
    path("matches/mine.jsonl", downloads.my_matches, name="my_matches"),
    path("matches/<slug:code>/record.json", downloads.one_match, name="record"),
    re_path(r"^matches/(?P<code>[a-z0-9]+)/$", match.page, name="match"),
    path("matches/<slug:code>/act/", match.act, name="act"),
    path("matches/<slug:code>/join/", seating.join, name="join"),
    path("matches/<slug:code>/leave/", seating.leave, name="leave"),
    path("matches/<slug:code>/remove/<int:seat_id>/", seating.remove, name="remove"),
    path("matches/<slug:code>/cancel/", seating.cancel, name="cancel"),
    path("matches/<slug:code>/bot/", seating.add_bot, name="add_bot"),
    path("matches/<slug:code>/guest/", seating.add_guest, name="add_guest"),
    path("matches/<slug:code>/invite/", seating.invite, name="invite"),
    path("matches/<slug:code>/rematch/", seating.rematch, name="rematch"),
    path("matches/<slug:code>/hand-over/<int:seat_id>/", absence.hand_over, name="hand_over"),
    path("matches/<slug:code>/come-back/", absence.come_back, name="come_back"),
    path("matches/<slug:code>/auto-roll/", absence.auto_roll, name="auto_roll"),
    # A link typed in capitals, or pasted with the space or punctuation that followed it.
    re_path(r"^(?:matches|MATCHES)/\s*(?P<code>[A-Za-z0-9]+)\W*$", match.tidy_link),
]
