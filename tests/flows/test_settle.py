import pytest

from games.engine import apply, start
from games.flows.settle import settle
from games.lobby import pairing
from games.matches import records, tally
from games.matches.models import Match, MatchEvent
from games.ratings.models import Totals
from games.web.table import presenter as table
from tests.matches.playing import now, play_for_real, resign
from tests.ratings.standings import everything, mismatches, points
from tests.runner.time import restart


def test_the_loop_settles_a_resignation_as_a_loss_and_the_table_shows_it(time, seat, ann, bob):
    play_for_real(match := seat(ann, bob, rated=True))
    resign(match, ann)
    time.tick()
    assert (points(ann), points(bob)) == (1491, 1509)
    assert ">+9<" in table.render(now(match), ann.pk, table.rating_changes(now(match)))
    assert Match.objects.get().due_at is None


def test_three_and_four_players_share_a_pool_in_which_only_the_winner_gains(
    won, ann, bob, cat, dan
):
    won(ann, bob, cat)
    won(dan, bob, cat, ann)
    assert [points(user, "multi") for user in (ann, bob, cat, dan)] == [1509, 1482, 1482, 1528]
    assert points(ann) is None


def test_pairing_is_rated(time, ann, bob):
    for user in (ann, bob):
        pairing.enter(user.pk, pairing.POOLS[0], user.username)
    time.run_for(seconds=1)
    assert Match.objects.get().stakes == "rated"


def test_a_casual_match_moves_no_rating_and_its_rolls_are_counted(won, ann, bob):
    won(ann, bob, rated=False, rolls=30)
    assert everything() == (set(), set(), set())
    dice = list(MatchEvent.objects.values_list("die", flat=True))
    assert Totals.read().faces == [dice.count(face) for face in range(1, 7)]


def test_settling_again_changes_nothing(won, ann, bob):
    match = won(ann, bob, rolls=4)
    before = everything(), Totals.read().faces
    settle(match.code)
    assert (everything(), Totals.read().faces) == before


def test_of_two_who_settle_at_once_only_one_counts(seat, ann, bob, monkeypatch):
    play_for_real(match := seat(ann, bob, rated=True))
    resign(match, bob)

    def overtaken(record):
        monkeypatch.undo()
        settle(match.code)
        return tally.count(record)

    monkeypatch.setattr(tally, "count", overtaken)
    settle(match.code)
    assert (points(ann), Totals.read().settled) == (1509, 1)


@pytest.mark.parametrize("step", ["ratings.ledger.enter", "matches.revisions.publish"])
def test_a_crash_while_settling_leaves_nothing_and_the_next_server_settles(
    time, seat, ann, bob, step
):
    match = seat(ann, bob, rated=True)
    play_for_real(match)
    resign(match, bob)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(f"games.{step}", lambda *args: 1 / 0)
        time.tick()
    assert (everything(), Totals.read().settled) == ((set(), set(), set()), 0)
    restart(time, seconds=30)
    assert (points(ann), mismatches()) == (1509, [])


def test_captures_are_counted_for_both_sides(played):
    for match in played(2):
        record, _ = records.read(match)
        sent_back = dict.fromkeys(record.colors, 0)
        state = start(record.rules, record.colors)
        for event in record.events:
            before, state = state, apply(state, event).state
            for color in record.colors:
                sent_back[color] += state.pawns_of(color).count(-1) > before.pawns_of(color).count(
                    -1
                )
        assert dict(match.seats.values_list("color", "pawns_lost")) == sent_back
        assert sum(seat.captures for seat in match.seats.all()) == sum(sent_back.values())
