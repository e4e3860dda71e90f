"""Whoever a moderator's act concerns hears of it, even if they were away."""

import re
from datetime import timedelta

import pytest

from games.flows import judge, oversee
from tests.banners import banner
from tests.moderation.judging import report_message, sanction
from tests.tournaments.holding import Event, crowd


@pytest.fixture
def told(client):
    def told(user):
        """Their banner, and then their notices."""
        client.force_login(user)
        return banner(user.pk), client.get("/accounts/notices/").text

    return told


def test_the_author_of_a_hidden_message_is_told_and_again_if_it_is_shown(told, seat, mod, ann, bob):
    report = report_message(ann, seat(ann, bob), bob)
    [hide, _] = judge.decide(mod, judge.Case.of(report), judge.Decision("Insults.", hide=True))
    shown, notices = told(bob)
    assert "has hidden your message" in shown
    assert all(words in notices for words in ("was hidden", "you stink", "Insults."))
    assert "Insults." not in told(ann)[1]
    judge.lift(mod, hide.pk, "A joke.")
    shown, notices = told(bob)
    assert "has undone a decision" in shown
    assert all(words in notices for words in ("shown again", "A joke."))


@pytest.mark.parametrize(("action", "words"), [("void", "does not count"), ("abort", "stopped")])
def test_every_player_of_a_match_is_told(told, seat, won, mod, ann, bob, cat, action, words):
    match = won(ann, bob) if action == "void" else seat(ann, bob)
    judge.decide(mod, judge.Case(match=match), judge.Decision("Farming.", **{action: True}))
    for player in (ann, bob):
        shown, notices = told(player)
        assert words in shown
        assert all(part in notices for part in (words, "Farming.", match.code))
    assert "Farming." not in told(cat)[1]


def test_every_entrant_of_a_cancelled_tournament_is_told(told, time, mod):
    event = Event(time, players := crowd(3), start=False)
    oversee.cancel(mod, event.code, "Rude.")
    for shown, notices in map(told, players):
        assert "has cancelled your tournament" in shown
        assert "Rude." in notices


def test_a_warning_stays_on_the_banner_until_it_has_been_seen(client, mod, ann):
    sanction(mod, ann, "rename")
    [seen] = re.findall(r'name="seen" value="(\d+)"', banner(ann.pk))
    sanction(mod, ann, "warn")
    client.force_login(ann)
    client.post("/accounts/notices/later/", {"seen": seen, "next": "/"})  # from a stale tab
    assert ("warned" in banner(ann.pk), "more notice" in banner(ann.pk)) == (True, False)
    sanction(mod, ann, "mute")
    assert all(words in banner(ann.pk) for words in ("warned", "And 1 more notice"))


def test_an_english_reason_keeps_its_order_in_urdu(client, mod, ann):
    sanction(mod, ann, "suspend", length=timedelta(days=1))
    client.force_login(ann)
    for path in ("/", "/accounts/notices/"):
        assert "\u2068Rudeness.\u2069" in client.get(path, headers={"Accept-Language": "ur"}).text


def test_the_reason_leads_the_page_until_it_has_been_read(client, mod, bob):
    client.force_login(bob)
    sanction(mod, bob, "mute")
    pages = [client.get("/accounts/notices/").text for _ in range(2)]
    assert [page.index("Rudeness.") < page.index("has muted you") for page in pages] == [
        True,
        False,
    ]
