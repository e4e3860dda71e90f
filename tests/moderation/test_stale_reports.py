"""What is reported may change or go while the form is open."""

import pytest

from games.chat import rooms
from games.clubs import owning
from games.flows.close_account import close_account
from games.moderation.models import Report
from games.tournaments.models import Tournament

FORM = {"comment": "It is rude.", "block": "on", "kind": "player"}


@pytest.fixture
def said(seat, bob, cat):
    said = rooms.say(match := seat(cat, bob), bob.pk, text="you stink")
    said.url = f"/matches/{match.code}/report/{said.pk}/"
    return said


@pytest.fixture
def club(bob, cat):
    club = owning.create(bob.pk, {"name": "Stinkers"})
    club.memberships.create(user=cat)
    return club


def test_a_message_hidden_meanwhile_is_still_reported_and_not_shown_again(reporter, said, cat):
    rooms.set_hidden(said, True)
    for page in (reporter.get(said.url), reporter.post(said.url, {"comment": "x" * 501})):
        assert "has hidden this message" in page.text
        assert "you stink" not in page.text
    assert "We will tell you" in reporter.post(said.url, FORM, follow=True).text
    assert (Report.objects.get().comment, cat.blocks.count()) == ("It is rude.", 1)


def test_reporting_and_blocking_ends_on_a_real_page_even_when_sent_twice(reporter, said, club, bob):
    cup = Tournament.objects.create(
        organiser=bob, club=club, name="Cup", rated=False, seat_count=2, visibility="private"
    )
    for url in (f"/clubs/{club.code}/report/", f"/tournaments/{cup.code}/report/", said.url):
        first, second = (reporter.post(url, FORM, follow=True) for _ in range(2))
        assert (first.status_code, second.status_code) == (200, 200)
        assert all(words in first.text for words in ("We will tell you", "You have blocked Bob"))
        assert "reported this already" in second.text
        report = Report.objects.latest("pk")
        report.reporter.blocks.all().delete()
        club.memberships.get_or_create(user=report.reporter)
    assert Report.objects.count() == 3


def test_a_report_of_what_has_gone_says_so_and_gives_its_words_back(reporter, said, club, bob):
    close_account(bob)
    for url in (said.url, "/players/bob/report/", f"/matches/x/report/{10**30}/"):
        page = reporter.post(url, FORM).text
        assert all(words in page for words in ("was not sent", "It is rude."))
    assert not Report.objects.exists()
