from dataclasses import fields

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches import snapshot
from games.matches.models import Match
from tests.matches.playing import now, play_on, resign


def fields_of(seen):
    return [getattr(seen, field.name) for field in fields(seen)]


def test_emptying_the_cache_changes_nothing(match):
    play_on(match, 60, player_seed="a" * 32)
    cached = snapshot.load(match.code)
    snapshot._cache.clear()
    replayed = snapshot.load(match.code)
    assert replayed is not cached
    assert fields_of(replayed) == fields_of(cached)


def test_only_new_entries_are_replayed(match):
    play_on(match, 10)
    earlier = snapshot.load(match.code).log
    play_on(match, 1)
    assert snapshot.load(match.code).log.recent[-2] is earlier.recent[-1]


def test_a_cached_revision_costs_no_query(match, django_assert_num_queries):
    cached = snapshot.load(match.code)
    with django_assert_num_queries(0):
        assert snapshot.load_all({match.code: cached.revision}) == {match.code: cached}


def test_a_log_that_went_back_is_read_afresh(match):
    play_on(match, 4)
    earlier = snapshot.load(match.code)
    play_on(match, 6)
    match.events.filter(seq__gt=4).delete()
    Match.objects.update(seq=4, revision=earlier.revision)
    assert snapshot.load(match.code).log == earlier.log


def test_what_a_write_leaves_in_the_cache_is_what_a_read_would_give(
    time, seat, ann, bob, django_capture_on_commit_callbacks, django_assert_num_queries
):
    match = seat(ann, bob, clock="fast")
    with django_capture_on_commit_callbacks(execute=True):
        time.run_for(seconds=12)
        play_on(match, 1, player_seed="a" * 32)
    with django_assert_num_queries(1):
        written = snapshot.load(match.code)
    snapshot._cache.clear()
    assert fields_of(snapshot.load(match.code)) == fields_of(written)


def test_that_holds_for_a_match_that_has_ended_too(match):
    play_on(match, 30, player_seed="ab" * 16)
    resign(match, match.host)
    written = snapshot.peek(match.code)
    snapshot._ended.clear()
    assert fields_of(now(match)) == fields_of(written)


def test_a_match_and_its_seats_are_read_in_one_query(seat, ann, bob):
    """Or a write between two could pair a match's old clock with a seat's new absence."""
    code = seat(ann, bob).code
    with CaptureQueriesContext(connection) as queries:
        snapshot.load(code)
    reads = [
        query["sql"]
        for query in queries
        if 'FROM "matches_seat"' in query["sql"] or 'FROM "matches_match"' in query["sql"]
    ]
    assert [('"ready_at"' in sql, '"away_since"' in sql) for sql in reads] == [(True, True)]
