from datetime import timedelta

import pytest

from accounts.models import Sanction, User
from games.chat import rooms
from games.engine import Rules
from games.flows import judge
from games.lobby import challenges, pairing, rematches
from games.lobby.models import Ticket
from games.matches import seating, tables
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation.models import Act
from games.ratings.rankings import Kind, Ranking
from games.web.table import presenter as table
from tests.banners import banner
from tests.matches.playing import now, play_for_real, play_on, red
from tests.moderation.judging import sanction
from tests.ratings.standings import mismatches, points
from tests.visitors import PASSWORD


def test_a_mute_says_why_and_until_when_and_ends_by_itself(time, client, seat, mod, ann, bob):
    match = seat(ann, bob)
    sanction(mod, ann, "mute", length=timedelta(hours=1))
    told = r"muted.* That ends in 1\shour\. The reason: Rudeness"
    with pytest.raises(RefusedError, match=told):
        rooms.say(match, ann.pk, phrase="hello")
    play_on(match, 6)
    assert "has muted you" in banner(ann.pk)
    client.force_login(ann)
    assert "Rudeness." in client.get("/accounts/notices/").text
    assert "muted" not in banner(ann.pk)
    time.stop_for(hours=1)
    assert rooms.say(match, ann.pk, phrase="hello")


@pytest.mark.parametrize("kind", ["suspend", "ban"])
def test_a_barred_player_is_out_of_everything_at_once(time, seat, won, mod, ann, bob, cat, kind):
    finished = won(ann, cat)
    live, hosted, joined = seat(ann, bob, rated=True), seat(ann), seat(bob, ann, seats=3)
    family = seat(ann, bob, seats=3)
    seating.add_guest(family.code, ann.pk, "Mia")
    challenges.challenge(cat.pk, tables.Terms(Rules(), 2), ann)
    rematches.rematch(finished.code, cat.pk)
    pairing.enter(ann.pk, pairing.POOLS[0], "Ann")
    play_for_real(live)
    sanction(mod, ann, kind)
    time.tick()
    assert not Ticket.objects.exists()
    assert list(Match.objects.open()) == [joined]
    assert {match.reason for match in Match.objects.filter(status="cancelled")} == {"unavailable"}
    assert (now(hosted).status, joined.seats.count(), points(bob)) == ("cancelled", 1, 1510)
    assert "taken out of the match" in table.render(now(live), None)
    for attempt in (
        lambda: seat(ann),
        lambda: seating.join(joined.code, ann.pk),
        lambda: rematches.rematch(finished.code, ann.pk),
        lambda: pairing.enter(ann.pk, pairing.POOLS[0], "Ann"),
        lambda: rooms.say(live, ann.pk, phrase="hello"),
    ):
        with pytest.raises(RefusedError, match="The reason: Rudeness"):
            attempt()
    with pytest.raises(RefusedError, match="cannot share a table"):
        seating.invite(joined.code, bob.pk, ann)
    assert bool(Ranking(Kind.DUEL).place_of(ann.pk)) == (kind == "suspend")
    assert mismatches() == []


def test_a_barred_player_whom_a_crash_left_seated_cannot_act(seat, mod, ann, bob, monkeypatch):
    match = seat(ann, bob)
    monkeypatch.setattr("games.flows.withdraw.from_everything", lambda *args: None)
    sanction(mod, red(match).user, "ban")
    with pytest.raises(RefusedError, match="banned"):
        play_on(match, 1)


@pytest.mark.parametrize("kind", Sanction.Kind.values)
def test_a_sanction_is_logged_and_lifted_and_neither_happens_twice(mod, ann, kind):
    [act] = sanction(mod, ann, kind)
    assert sanction(mod, ann, kind) == []
    assert (act.author, act.user, act.reason) == (mod, ann, "Rudeness.")
    assert [len(judge.lift(mod, act.pk, "A mistake.")) for _ in range(2)] == [1, 0]
    assert list(Act.objects.values_list("kind", flat=True).order_by("pk")) == [kind, "lift"]
    assert not Sanction.objects.in_force().exists()
    assert User.objects.get(pk=ann.pk).username == "Ann"


def test_a_longer_mute_may_follow_a_shorter(mod, ann):
    lengths = [timedelta(hours=hours) for hours in (1, 24, 1)]
    assert [len(sanction(mod, ann, "mute", length=length)) for length in lengths] == [1, 1, 0]


def test_a_mute_that_is_nearly_over_does_not_swallow_the_next(time, mod, ann):
    sanction(mod, ann, "mute")
    assert sanction(mod, ann, "mute", "Another moderator’s words.") == []
    time.stop_for(hours=23)
    assert sanction(mod, ann, "mute", "Again.")


def test_a_muted_host_cannot_speak_through_a_guests_name(seat, mod, ann):
    sanction(mod, ann, "mute")
    with pytest.raises(RefusedError, match="muted"):
        seating.add_guest(seat(ann).code, ann.pk, "you stink")


def test_a_banner_can_be_put_away_without_leaving_the_table(client, mod, ann):
    sanction(mod, ann, "warn")
    client.force_login(ann)
    assert (
        client.post("/accounts/notices/later/", {"seen": 10**9, "next": "/rules/"}).url == "/rules/"
    )
    assert "warned" not in banner(ann.pk)


def test_a_new_name_shows_everywhere_and_the_old_logs_in_but_cannot_be_taken(
    client, seat, won, mod, ann, bob
):
    matches = [won(ann, bob), seat(ann, bob)]
    assert all("Ann" in now(match).names.values() for match in matches)
    with pytest.raises(RefusedError, match="is taken"):
        sanction(mod, ann, "rename", new_name="BOB")
    sanction(mod, ann, "rename", new_name="Polite")
    assert all("Polite" in now(match).names.values() for match in matches)
    form = {"username": "Eve", "handle": "ANN"}
    assert "is taken" in client.post("/accounts/signup/", form).text
    page = client.post("/accounts/login/", {"login": " ann", "password": PASSWORD}, follow=True)
    assert "Ready to roll, Polite?" in page.text


def test_an_appeal_is_made_once_and_its_answer_reaches_the_player(client, mod, ann, bob):
    [act] = sanction(mod, ann, "ban")
    path = f"/accounts/notices/{act.sanction.pk}/appeal/"
    client.force_login(bob)
    assert client.post(path, {"appeal": "Not mine."}).status_code == 404
    client.force_login(ann)
    assert "You are banned" in client.get("/").text
    assert "has answered yet" in client.post(path, {"appeal": "Sorry."}, follow=True).text
    assert [judge.refuse_appeal(mod, act.pk, "Twice now.") for _ in range(2)] == [True, False]
    assert "refused: Twice now." in client.get("/accounts/notices/").text
    assert "can appeal once" in client.post(path, {"appeal": "Please."}).text
    assert (Sanction.objects.get().appeal, Act.objects.appealed().count()) == ("Sorry.", 0)
