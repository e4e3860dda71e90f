import re
from datetime import timedelta

from django.conf import settings

from games.matches.models import Match
from tests.tournaments.holding import Event, crowd


def test_outside_admin_every_date_is_one_that_the_browser_makes_local():
    folder = settings.BASE_DIR / "templates"
    with_dates = {
        file.name
        for file in folder.rglob("*.html")
        if re.search(r"\|(date|time):(?!'c')", file.read_text())
        and not file.is_relative_to(folder / "admin")
    }
    # The last names a club's month.
    local = {f"local_{part}.html" for part in ("day", "hour", "time")}
    assert with_dates == local | {"ago.html", "wins.html"}


def test_admin_shows_and_takes_a_start_time_in_the_viewers_zone(time, admin_client):
    event = Event(time, crowd(3), start=False)
    url = f"/admin/tournaments/tournament/{event.now.pk}/change/"
    admin_client.cookies["zone"] = "Asia/Calcutta"  # as Chromium calls it
    form = admin_client.get(url).context["forms"]["edit"]
    day = time.now + timedelta(days=2)
    terms = {field.name: field.value() or "" for field in form} | {"reason": "Asked for."}
    admin_client.post(url, terms | {"act": "edit", "starts_at": f"{day:%Y-%m-%d}T18:00"})
    assert f"{event.now.starts_at:%H:%M}" == "12:30"
    assert f'value="{day:%Y-%m-%d}T18:00"' in admin_client.get(url).text


def test_an_unknown_zone_is_ignored(admin_client):
    for zone in ("Mars/Olympus", "../etc", "Asia", "x" * 300):
        admin_client.cookies["zone"] = zone
        assert admin_client.get("/admin/").status_code == 200


def test_the_historys_filter_goes_by_the_viewers_days(client, won, ann, bob):
    match = won(ann, bob)
    Match.objects.update(ended_at="2026-03-02T01:00Z")
    client.cookies["zone"] = "America/Los_Angeles"
    for day, is_listed in {"2026-03-01": True, "2026-03-02": False}.items():
        assert (
            match.code in client.get("/matches/", {"since": day, "until": day}).text
        ) == is_listed
    for day in ("0001-01-01", "9999-12-31"):
        assert client.get("/matches/", {"since": day, "until": day}).status_code == 200
