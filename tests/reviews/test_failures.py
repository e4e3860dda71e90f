import subprocess
from datetime import timedelta

import pytest
from django.db import OperationalError

from games.reviews import analyser, backlog
from games.reviews.models import Attempt, Review
from games.web.http.rates import Rate
from tests.matches.playing import now


@pytest.fixture
def match(time, won, ann, bob):
    return won(ann, bob)


@pytest.fixture
def killed(monkeypatch):
    """The processes that were started, each of which is killed as if memory had run out."""
    started = []

    class Doomed(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)
            self.kill()

    monkeypatch.setattr(subprocess, "Popen", Doomed)
    return started


def ask(client, match, root=""):
    return client.get(f"{root}/matches/{match.code}/review/")


def test_a_review_that_is_killed_says_so_and_asking_again_starts_nothing(client, match, killed):
    for _ in range(20):
        page = ask(client, match)
        assert (page.status_code, "Refresh" in page) == (503, False)
    assert "The review could not be made" in page.text
    given = ask(client, match, "/api/v1")
    assert (given.status_code, given["Retry-After"]) == (503, "11")
    assert len(killed) == 1
    assert not Rate.REVIEW.wait("127.0.0.1")


def test_the_background_tries_three_times_and_then_a_person_may_once_a_day(
    client, time, match, killed, caplog
):
    for _ in range(6):
        backlog.attend_to_one()
        time.stop_for(days=2)
    assert len(killed) == caplog.text.count("Cannot review") == 3
    for hours, tries in ((0, 4), (23, 4), (1, 5)):
        time.stop_for(hours=hours)
        ask(client, match)
        assert len(killed) == tries


def test_a_review_that_takes_too_long_fails_and_can_be_made_later(client, time, match, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(analyser, "_allowed", lambda match: timedelta(0))
        assert "could not be made" in ask(client, match).text
    time.stop_for(seconds=10)
    assert ask(client, match).status_code == 200
    assert not Attempt.objects.exists()


def test_a_review_that_takes_the_server_down_is_tried_three_times_too(time, match, monkeypatch):
    def crash(*arguments):
        raise SystemExit

    monkeypatch.setattr(analyser, "_analyse", crash)
    for _ in range(3):
        with pytest.raises(SystemExit):
            backlog.attend_to_one()
        time.stop_for(days=2)
    assert not backlog.attend_to_one()


def test_the_newest_match_comes_first_and_one_that_fails_holds_up_no_other(
    match, won, ann, bob, killed
):
    newer = won(ann, bob)
    assert backlog.attend_to_one()
    assert Attempt.objects.get().match == newer
    assert [backlog.attend_to_one(), backlog.attend_to_one()] == [True, False]


def test_a_review_under_way_is_not_begun_again_by_a_visitor_or_another_process(
    client, match, monkeypatch
):
    analyse, meanwhile = analyser._analyse, []

    def interrupted(*arguments):
        meanwhile.extend([ask(client, match).status_code, backlog.attend_to_one()])
        return analyse(*arguments)

    monkeypatch.setattr(analyser, "_analyse", interrupted)
    backlog.attend_to_one()
    assert meanwhile == [202, False]


def test_neither_a_stopping_server_nor_an_outage_uses_up_a_try(match, monkeypatch):
    def outage(*arguments):
        raise OperationalError

    backlog.attend_to_one(give_up=lambda: True)
    assert (Review.objects.exists(), now(match).assessed) == (False, False)
    monkeypatch.setattr(analyser, "_analyse", outage)
    with pytest.raises(OperationalError):
        backlog.attend_to_one()
    assert Attempt.objects.get().count == 0


def test_a_match_that_is_too_long_to_hold_says_so_and_is_never_tried(
    client, match, killed, monkeypatch
):
    for module in (analyser, backlog):
        monkeypatch.setattr(module, "MAX_ENTRIES", match.seq - 1)
    assert not backlog.attend_to_one()
    assert "too long to review" in ask(client, match).text
    assert ask(client, match, "/api/v1").status_code == 409
    assert killed == []
