from random import Random

import pytest
from django.core.management import call_command
from django.db.models import F

from games.flows.settle import settle
from games.flows.void import set_void
from games.matches.errors import RefusedError
from games.ratings import careers, ledger
from games.ratings.models import Rating, RatingChange, Totals, WinCount
from tests.matches.playing import resign
from tests.ratings.standings import everything, mismatches, points
from tests.runner.time import restart


@pytest.fixture
def season(time, won, ann, bob, cat, dan, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH", 3)
    chance, matches = Random(1), []
    for _ in range(12):
        time.stop_for(days=3)
        matches.append(won(*chance.sample([ann, bob, cat, dan], chance.choice([2, 2, 3, 4]))))
    return matches


def test_ratings_are_rebuilt_exactly_from_the_matches(season, ann):
    before = everything()
    Rating.objects.create(user=ann, pool="2v2", **Rating.objects.values(*Rating.FIELDS)[0])
    Rating.objects.update(mu=1)
    RatingChange.objects.update(mu=1, matches=1)
    RatingChange.objects.filter(user=ann).update(settled_as=F("settled_as") + 50)
    WinCount.objects.update(wins=99)
    call_command("rebuild_ratings")
    assert everything() == before


def test_voiding_any_match_gives_what_a_rebuild_without_it_does_and_can_be_undone(season):
    original = everything()
    for match in season[::3] + season[-1:]:
        assert set_void(match.code, True)
        assert not set_void(match.code, True)
        ledger.catch_up()
        voided = everything()
        assert voided != original
        assert mismatches() == []
        call_command("rebuild_ratings")
        assert everything() == voided
        set_void(match.code, False)
        ledger.catch_up()
        assert everything() == original


def is_as_rebuilt():
    found, before = mismatches(), everything()
    for model in (Rating, RatingChange, WinCount):
        model.objects.all().delete()
    call_command("rebuild_ratings")
    return (found, everything()) == ([], before)


def test_the_server_finishes_rating_again_after_a_crash_while_more_matches_are_settled(
    time, season, won, ann, bob, cat
):
    set_void(season[0].code, True)
    ledger.step()
    assert Totals.read().stale_from == 5
    won(ann, bob)
    set_void(season[2].code, True)
    set_void(season[8].code, True)
    ledger.step()
    won(cat, ann, bob)
    set_void(season[0].code, False)
    restart(time, seconds=30)
    for _ in range(5):
        time.run_for(seconds=1)
    assert is_as_rebuilt()


@pytest.mark.parametrize("meanwhile", ["void", "settle", "step"])
def test_what_happens_between_a_steps_sums_and_its_lock_is_not_lost(
    season, won, ann, bob, monkeypatch, meanwhile
):
    changes = ledger.changes

    def overtaken(span):
        made = list(changes(span))
        monkeypatch.setattr(ledger, "changes", changes)
        if meanwhile == "settle":
            won(ann, bob)
        else:
            set_void(season[-2].code, True)
        if meanwhile == "step":
            ledger.catch_up()
        return made

    set_void(season[-4].code, True)
    monkeypatch.setattr(ledger, "changes", overtaken)
    ledger.catch_up()
    assert is_as_rebuilt()


def test_a_step_takes_the_same_few_queries_however_many_matches_it_rates(
    season, monkeypatch, django_assert_num_queries
):
    for size in (2, 10):
        monkeypatch.setattr(ledger, "BATCH", size)
        Totals.objects.update(stale_from=1)
        with django_assert_num_queries(12):
            ledger.step()


def test_a_player_whose_only_match_is_voided_is_unrated_again(won, ann, bob, cat):
    first = won(ann, bob)
    won(bob, cat)
    set_void(first.code, True)
    ledger.catch_up()
    assert [points(user) for user in (ann, bob, cat)] == [None, 1509, 1491]
    assert careers.record(ann.pk).played == 0


def test_a_rebuild_keeps_the_order_in_which_matches_were_settled(time, seat, ann, bob):
    first, second = seat(ann, bob, rated=True), seat(ann, bob, rated=True)
    resign(first, ann)
    resign(second, bob)
    settle(second.code)
    settle(first.code)
    before = everything()
    call_command("rebuild_ratings")
    assert everything() == before


def test_a_match_voided_before_it_is_settled_never_counts(seat, ann, bob):
    match = seat(ann, bob, rated=True)
    with pytest.raises(RefusedError, match="Only a finished"):
        set_void(match.code, True)
    resign(match, bob)
    set_void(match.code, True)
    settle(match.code)
    assert (points(ann), mismatches()) == (None, [])
