from django.urls import path, re_path

from games.web.views import health, lists, match, seating

urlpatterns = [
    path("", lists.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("tables/new/", seating.new_table, name="new_table"),
    path("matches/", lists.history, name="history"),
    re_path(r"^matches/(?P<code>[a-z0-9]+)/$", match.page, name="match"),
    path("matches/<slug:code>/act/", match.act, name="act"),
    path("matches/<slug:code>/join/", seating.join, name="join"),
    path("matches/<slug:code>/leave/", seating.leave, name="leave"),
    path("matches/<slug:code>/remove/<int:user_id>/", seating.remove, name="remove"),
    path("matches/<slug:code>/cancel/", seating.cancel, name="cancel"),
    # A link typed in capitals, or pasted with the space or punctuation that followed it.
    re_path(r"^(?:matches|MATCHES)/\s*(?P<code>[A-Za-z0-9]+)\W*$", match.tidy_link),
]
