import csv
import re
from datetime import UTC, datetime, timedelta

import pytest

from accounts.models import User
from games.moderation.models import Act, Report
from games.notices.models import Notice
from games.tournaments import organising
from games.tournaments.models import Tournament
from tests.banners import banner
from tests.moderation.judging import sanction
from tests.notices.reading import unread
from tests.tournaments.holding import Event, crowd

FORM = {
    "name": "  Club \u202e <b>night</b> ",
    "format": "league",
    "rounds": " 3 ",
    "seats": 4,
    "preset": "official",
    "clock": "fast",
    "stakes": "rated",
    "visibility": "private",
    "plays": "on",
}


def test_its_terms_are_stated_before_anyone_joins_and_its_name_stays_text(client, time, ann):
    time.now = datetime(2030, 5, 1, tzinfo=UTC)
    client.force_login(ann)
    url = client.post(
        "/tournaments/new/", FORM | {"starts_at": "2030-05-02T19:00", "utc_offset": 330}
    ).url
    assert Tournament.objects.get().starts_at == datetime(2030, 5, 2, 13, 30, tzinfo=UTC)
    client.logout()
    page = client.get(f"{url.upper()} ", follow=True).text
    for words in ("&lt;b&gt;night", "most points after 3 rounds", "6, 4, 2 and 0", "Miss the call"):
        assert words in page
    assert "<b>night" not in page
    assert url not in client.get("/tournaments/").text
    assert client.get("/api/v1/tournaments/").json()["results"] == []


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"name": " "}, "Give it a name"),
        ({"name": "x" * 61}, "the limit is 60"),
        ({"rounds": ""}, "how many rounds"),
        ({"rounds": 16}, "1 to 15 rounds"),
        ({"clock": "no_rush"}, "valid choice"),
        ({"starts_at": "2001-01-01T10:00"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59", "utc_offset": -600}, "at most 90 days"),
        ({"starts_at": "tonight"}, "valid date"),
    ],
)
def test_a_wrong_term_is_named_and_the_rest_is_kept(client, ann, wrong, cause):
    client.force_login(ann)
    page = client.post("/tournaments/new/", FORM | wrong)
    assert cause in page.text
    assert page.context["form"]["preset"].value() == "official"
    assert not Tournament.objects.exists()


def test_an_organiser_has_five_open_at_most_and_none_while_muted(client, ann, bob, mod):
    client.force_login(ann)
    answers = [client.post("/tournaments/new/", FORM | {"name": n}) for n in range(6)]
    assert "which is the limit" in answers[-1].text
    sanction(mod, bob, "mute")
    client.force_login(bob)
    assert "You are muted" in client.post("/tournaments/new/", FORM).text
    assert Tournament.objects.count() == 5


def test_the_organiser_edits_before_the_start_and_not_after(client, time):
    event = Event(time, crowd(3), start=False, starts_at=time.now + timedelta(hours=1))
    client.force_login(event.organiser)
    client.post(f"{event.url}manage/", FORM | {"format": "knockout", "rounds": "x"})
    assert (event.now.seat_count, event.now.rounds, event.now.starts_at) == (4, None, None)
    client.post(f"{event.url}start/")
    assert "cannot be changed" in client.post(f"{event.url}manage/", FORM).text
    assert event.now.format == "knockout"


def test_a_call_shows_the_time_left_and_answering_last_leads_to_the_match(client, time):
    event = Event(time, crowd(4))
    first, second = event.tables()[0]
    time.run_for(seconds=30)
    assert 'data-seconds="150"' in banner(first.pk)
    event.arrive(first)
    client.force_login(second)
    answer = client.post(f"{event.url}arrive/")
    assert answer.url == event.match_of(first).get_absolute_url()
    assert "Your table is ready" not in banner(first.pk)
    assert f'href="{answer.url}">Watch' in client.get(event.url).text


def test_the_page_the_profile_the_api_and_the_csv_agree_on_the_result(client, time):
    names = ["-2-3", "007", "TRUE", "Mar-1", "Martin"]
    event = Event(time, [User.objects.create_user(name) for name in names])
    event.play_out()
    winner = event.now.entrants.get(place=1).user.username
    assert (
        f'step-1"><span>Place 1</span> <a href="/players/{winner}/"' in client.get(event.url).text
    )
    assert "Winner of 1 tournament<" in client.get(f"/players/{winner}/").text
    assert f"Won by {winner}" in client.get("/tournaments/").text
    [listed] = client.get("/api/v1/tournaments/?status=+Finished").json()["results"]
    whole = client.get(f"/api/v1/tournaments/{event.code.upper()}/").json()
    assert (listed["winner"], listed["players"], whole["standings"][0]["name"]) == (
        winner,
        5,
        winner,
    )
    assert sum(bool(table["match"]) for table in whole["tables"]) == 4
    rows = list(csv.DictReader(client.get(f"{event.url}standings.csv").text.splitlines()))
    assert [int(row["place"]) for row in rows] == [one["place"] for one in whole["standings"]]
    assert {row["name"] for row in rows} == {"'-2-3", "'007", "'TRUE", "'Mar-1", "Martin"}


def test_a_win_by_link_is_counted_on_a_profile_without_its_link(client, time):
    event = Event(time, crowd(3), visibility="private")
    event.play_out()
    page = client.get(event.now.entrants.get(place=1).user.get_absolute_url()).text
    assert ("Winner of 1" in page, event.code in page) == (True, False)


def test_a_page_costs_the_same_few_queries_at_any_size_and_follows_a_rename(
    client, time, mod, django_assert_max_num_queries
):
    event = Event(time, players := crowd(128), format="league", rounds=2)
    with django_assert_max_num_queries(8):
        assert "Player77" in client.get(event.url).text
    sanction(mod, players[77], "rename")
    assert "Player77" not in client.get(event.url).text


def test_a_moderator_edits_removes_and_cancels_in_admin_and_it_is_logged(client, time, mod):
    event = Event(time, crowd(4), start=False)
    admin = f"/admin/tournaments/tournament/{event.now.pk}/change/"
    client.force_login(mod)
    assert "Give a reason" in client.post(admin, {"act": "cancel"}).text
    client.post(admin, FORM | {"act": "edit", "reason": "Asked."})
    client.post(
        admin, {"act": "remove", "entrant": event.now.entrants.last().pk, "reason": "Rude."}
    )
    client.force_login(event.organiser)
    client.post(f"{event.url}start/")
    event.play_out()
    client.force_login(mod)
    assert "has moved on" in client.post(admin, FORM | {"act": "edit", "reason": "Late."}).text
    client.post(admin, {"act": "rename", "name": "Plain", "reason": "Rude."})
    client.post(admin, {"act": "cancel", "reason": "Fixed."})
    assert [act.kind for act in Act.objects.order_by("pk")] == ["edit", "remove", "edit", "cancel"]
    assert (event.now.name, event.now.round, set(event.places().values())) == ("Plain", 3, {None})
    removed = Act.objects.get(kind="remove").user
    other = event.now.entrants.exclude(user__in=[removed, event.organiser]).first().user
    for user, reasons in (
        (event.organiser, ["Fixed.", "Rude.", "Asked."]),
        (removed, ["Fixed.", "Rude."]),
        (other, ["Fixed."]),
        (mod, []),
    ):
        client.force_login(user)
        assert re.findall(r"The reason: (\S+)<", client.get("/accounts/notices/").text) == reasons


def test_a_moderator_cannot_touch_a_tournament_that_they_are_in(client, time, mod):
    event = Event(time, [*crowd(2), mod])
    client.force_login(mod)
    admin = f"/admin/tournaments/tournament/{event.now.pk}/change/"
    assert "This involves you" in client.post(admin, {"act": "cancel", "reason": "I lost."}).text
    assert event.now.phase == "running"


def test_players_are_told_of_changed_terms_and_of_nothing_else(client, time):
    event = Event(time, players := crowd(3), start=False)
    client.force_login(event.organiser)
    client.post(f"{event.url}manage/", FORM)
    assert [len(unread(player)) for player in players] == [0, 1, 1]
    Notice.objects.all().delete()
    client.post(f"{event.url}manage/", FORM)
    assert not Notice.objects.exists()


def test_a_report_keeps_the_name_that_the_tournament_had(client, time, ann, mod):
    event = Event(time, crowd(3), start=False, name="<Rude>")
    client.force_login(ann)
    assert f"{event.url}report/" in client.get(event.url).text
    client.post(f"{event.url}report/", {"comment": "See its name."})
    event.do(organising.edit, {"name": "Plain"})
    report = Report.objects.get(subject=event.organiser)
    client.force_login(mod)
    case = client.get(f"/admin/moderation/report/{report.pk}/change/").text
    assert "was called “<bdi>&lt;Rude&gt;</bdi>”" in case
    assert f"/admin/tournaments/tournament/{event.now.pk}/change/" in case


def test_its_tables_are_played_by_its_house_rules(client, time, ann, bob, cat):
    client.force_login(ann)
    changed = FORM | {"three_tries": "on", "play_on": "on", "teams": "on"}
    assert "must be casual" in client.post("/tournaments/new/", changed).text
    page = client.post("/tournaments/new/", changed | {"stakes": "casual"}, follow=True).text
    assert "roll three times" in page
    changes = Tournament.objects.get().changes
    assert changes == {"three_tries": True, "play_on": True}
    event = Event(time, [ann, bob, cat], seat_count=4, changes=changes)
    event.play(bob, ann, cat)
    assert event.match_of(bob).rules.three_tries
    told = client.get(f"/api/v1{event.url}").json()
    assert (told["rules"], told["winner"], told["winners"]) == ("custom", "Bob", ["Bob"])
