from datetime import UTC, datetime

from games.clubs import members, owning
from games.clubs.models import Club
from tests.clubs.conftest import FORM
from tests.clubs.test_clubs import won_by
from tests.clubs.test_managing import tab


def test_a_win_at_nine_on_31_january_in_new_york_counts_for_january(client, time, ann, bob):
    time.skip_to(datetime(2027, 2, 1, 2, tzinfo=UTC))
    client.force_login(ann)
    client.cookies["zone"] = "America/New_York"
    url = client.post("/clubs/new/", FORM).url
    club = Club.objects.get()
    members.join(club.code, bob.pk, club.key)
    won_by(club, ann, bob)
    client.force_login(bob)
    client.cookies["zone"] = "Asia/Tokyo"
    page = client.get(url)
    assert ("Wins in January 2027" in page.text, len(page.context["wins"])) == (True, 2)
    time.stop_for(hours=3)
    page = client.get(url)
    assert ("Wins in February 2027" in page.text, page.context["wins"]) == (True, [])


def test_a_club_without_a_zone_takes_its_owners_once(client, club, ann, bob):
    zones = []
    for user, zone in ((bob, "Asia/Tokyo"), (ann, "Asia/Dhaka"), (ann, "Europe/Madrid")):
        client.force_login(user)
        client.cookies["zone"] = zone
        client.get(club.url)
        zones.append(Club.objects.get().zone)
    assert zones == ["", "Asia/Dhaka", "Asia/Dhaka"]


def test_the_owner_can_choose_another_zone_but_not_an_unknown_one(client, club):
    owning.edit(club, {"zone": "Asia/Calcutta"})
    for zone in ("Asia/Calcutta", "Europe/Madrid", "Mars/Olympus"):
        page = client.post(f"{club.url}manage/", tab(client, club) | {"zone": zone})
        assert page.status_code == (200 if "Mars" in zone else 302)
    assert Club.objects.get().zone == "Europe/Madrid"
