"""Many tables' actions share one commit."""

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.matches import play, snapshot, statements
from games.matches.actions import Action
from games.matches.choices import Kind
from games.matches.commit import commit
from games.matches.errors import StaleError
from games.matches.snapshot import Snapshot
from tests.matches.playing import actors, change, now, play_on, red, resign

# Such a test empties its apps' tables. Later tests need the group that a migration put in these.
KEPT = {"django.contrib.auth", "django.contrib.contenttypes"}
EMPTIED = [app.name for app in apps.get_app_configs() if app.name not in KEPT]
pytestmark = pytest.mark.django_db(transaction=True, available_apps=EMPTIED)


@pytest.fixture
def tables(transactional_db, seat, ann, bob):
    return [seat(ann, bob) for _ in range(3)]


def roll(match, seq=0, language="en"):
    with translation.override(language):
        return play.click(match.code, red(match).user_id, Action(Kind.ROLL, seq))


def kinds(outcomes):
    return [type(outcome) for outcome in outcomes]


def test_they_are_logged_in_one_transaction_and_each_gets_its_snapshot(tables):
    jobs = [roll(match) for match in tables]
    with CaptureQueriesContext(connection) as queries:
        outcomes = commit(jobs)
    assert [query["sql"] for query in queries].count("COMMIT") == 1
    assert outcomes == [now(match) for match in tables]
    assert [outcome.log.seq for outcome in outcomes] == [1, 1, 1]


def test_a_stale_click_and_the_second_of_a_double_tap_are_left_out(tables):
    first, second, third = tables
    jobs = [roll(first), roll(first), roll(second, seq=7), roll(third)]
    assert kinds(commit(jobs)) == [Snapshot, StaleError, StaleError, Snapshot]
    assert list(map(actors, tables)) == [["player"], [], ["player"]]


def test_one_that_fails_gets_its_own_exception_and_fails_no_other(tables, monkeypatch):
    append = statements.append
    monkeypatch.setattr(
        statements, "append", lambda entry: 1 / (entry.match_id != tables[1].pk) and append(entry)
    )
    assert kinds(commit([roll(match) for match in tables])) == [
        Snapshot,
        ZeroDivisionError,
        Snapshot,
    ]
    assert list(map(actors, tables)) == [["player"], [], ["player"]]


def test_each_refusal_is_in_its_own_readers_language(tables):
    for match in tables:
        resign(match, match.host)
    jobs = [roll(match, 1, language) for match, language in zip(tables, ["es", "en"], strict=False)]
    with translation.override("es"):
        spanish = translation.gettext("The match is over.")
    assert list(map(str, commit(jobs))) == [spanish, "The match is over."]


@pytest.mark.parametrize("entries", [0, 6])
def test_a_click_counts_though_another_process_has_changed_the_match(tables, entries):
    match, outdated = tables[0], now(tables[0])
    play_on(match, entries)
    change(match, clock="fast")
    seen = now(match)
    action = Action(Kind.MOVE if seen.log.choices else Kind.ROLL, entries, *seen.log.choices[:1])
    snapshot.remember(outdated)
    [after] = commit([play.click(match.code, seen.on_turn.user_id, action)])
    assert (after.log.seq, after.clock) == (entries + 1, "fast")
