from random import Random

import pytest
from django.core.management import call_command

from games.flows.settle import settle
from games.flows.void import set_void
from games.matches.errors import RefusedError
from games.ratings import careers, ledger
from games.ratings.models import Rating, WinCount
from tests.matches.playing import resign
from tests.ratings.standings import everything, mismatches, points


@pytest.fixture
def season(time, won, ann, bob, cat, dan, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH", 3)
    chance, matches = Random(1), []
    for _ in range(12):
        time.stop_for(days=3)
        matches.append(won(*chance.sample([ann, bob, cat, dan], chance.choice([2, 2, 3, 4]))))
    return matches


def test_ratings_are_rebuilt_exactly_from_the_matches(season):
    before = everything()
    Rating.objects.update(mu=1)
    WinCount.objects.update(wins=99)
    call_command("rebuild_ratings")
    assert everything() == before


def test_voiding_any_match_gives_what_a_rebuild_without_it_does_and_can_be_undone(season):
    original = everything()
    for match in season[::3] + season[-1:]:
        assert set_void(match.code, True)
        assert not set_void(match.code, True)
        voided = everything()
        assert voided != original
        assert mismatches() == []
        call_command("rebuild_ratings")
        assert everything() == voided
        set_void(match.code, False)
        assert everything() == original


def test_a_player_whose_only_match_is_voided_is_unrated_again(won, ann, bob, cat):
    first = won(ann, bob)
    won(bob, cat)
    set_void(first.code, True)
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
