import json
from collections import defaultdict
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    Color,
    MalformedError,
    Move,
    Record,
    Resign,
    Roll,
    Rules,
    Setup,
    apply,
    dump_record,
    load_record,
    obstacles,
    places,
    replay,
    side_of,
    sides,
    start,
    winners,
)
from games.engine.rules import COUNT_RANGES, OPTIONS
from games.engine.standing import places_so_far

# Random matches last about a thousand events, so one that reaches this many is stuck.
STUCK = 20_000

SWITCHES = [name for name in OPTIONS if name not in COUNT_RANGES]

any_rules = (
    st.fixed_dictionaries(
        dict.fromkeys(SWITCHES, st.booleans())
        | {name: st.sampled_from(counts) for name, counts in COUNT_RANGES.items()}
    )
    .filter(lambda options: not clash(options))
    .map(lambda options: Rules(**options))
)


def clash(options):
    return options["teams"] and (options["play_on"] or options["six_arms"])


@st.composite
def tables(draw):
    rules = draw(any_rules)
    on_board = list(Color)[: 6 if rules.six_arms else 4]
    count = 4 if rules.teams else draw(st.integers(2, len(on_board)))
    chosen = draw(st.permutations(on_board))[:count]
    return rules, tuple(color for color in on_board if color in chosen)


def measures(rules):
    """The number of squares, the squares from start to start, and those from there to a star."""
    return (54, 9, 4) if rules.six_arms else (52, 13, 8)


any_table = tables()
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def any_match(test):
    @seeded
    @given(any_table, st.integers(0, 2**32))
    def drawn(table, seed):
        test(*table, seed)

    return drawn


def played(rules, colors, seed):
    """Return a random match's events, and its states from first to last."""
    chance = Random(seed)
    events, states = [], [start(rules, colors)]
    while (state := states[-1]).turn and len(events) < STUCK:
        if chance.random() < 0.001:
            event = Resign(chance.choice(state.in_play))
        elif state.die:
            event = Move(state.turn, chance.choice(state.movable))
        else:
            event = Roll(state.turn, chance.randint(1, 6))
        events.append(event)
        states.append(apply(state, event).state)
    return tuple(events), states


@any_match
def test_replaying_a_written_record_equals_play(rules, colors, seed):
    events, states = played(rules, colors, seed)
    for length in (len(events) // 2, len(events)):
        text = json.dumps(dump_record(Record(rules, colors, events[:length])))
        assert replay(load_record(json.loads(text))) == states[length]


@any_match
def test_sides_share_a_square_only_where_the_options_allow(rules, colors, seed):
    squares, stretch, star = measures(rules)
    stars = {*range(star, squares, stretch), *range(0, squares * rules.safe_starts, stretch)}
    for state in played(rules, colors, seed)[1]:
        holders = defaultdict(set)
        for color in colors:
            for progress in state.pawns_of(color):
                if 0 <= progress <= squares - 2 or progress == -2:
                    square = (stretch * list(Color).index(color) + max(progress, -1)) % squares
                    holders[square].add(side_of(rules, color))
        shared = {square for square, held in holders.items() if len(held) > 1}
        assert shared <= (stars if rules.shared_stars else set())


@any_match
def test_every_match_ends_with_one_side_in_first_place(rules, colors, seed):
    last = played(rules, colors, seed)[1][-1]
    assert last.turn is None
    assert winners(last) in sides(rules, colors)
    assert [color for color, place in places(last).items() if place == 1] == list(winners(last))


@any_match
def test_a_pawn_is_movable_exactly_when_it_has_no_obstacle(rules, colors, seed):
    for state in played(rules, colors, seed)[1]:
        if state.die:
            assert sorted([*state.movable, *obstacles(state, state.die)]) == [0, 1, 2, 3]


@any_match
def test_a_place_once_taken_is_kept_and_a_lock_once_opened_stays_open(rules, colors, seed):
    for before, after in pairwise(played(rules, colors, seed)[1]):
        assert places_so_far(before).items() <= places_so_far(after).items()
        assert set(after.locked) <= set(before.locked)
        assert all(max(after.pawns_of(color)) <= measures(rules)[0] - 2 for color in after.locked)
        assert after.turn is None or after.turn in after.in_play


def test_every_mix_of_switches_plays_from_a_crowded_board_and_survives_its_record():
    cross = [(49, 47, 5, -1), (35, 40, 40, -1), (24, 29, -1, -1), (-1,) * 4]
    star = [(51, 49, 5, -1), (41, 46, 46, -1), (38, 42, -1, -1), (-1,) * 4, (16, 21, -1, -1)]
    chance = Random(1)
    for values in product((False, True), repeat=len(SWITCHES)):
        options = dict(zip(SWITCHES, values, strict=True))
        if clash(options):
            with pytest.raises(MalformedError, match=r"teams and \w+ cannot be combined"):
                Rules(**options)
            continue
        pawns = dict(zip(Color, star if options["six_arms"] else cross, strict=False))
        setup = Setup(Color.RED, pawns)
        state, events = start(Rules(**options), tuple(pawns), setup), []
        for _ in range(16):
            pawn = state.die and chance.choice(state.movable)
            events.append(
                Move(state.turn, pawn) if state.die else Roll(state.turn, chance.randint(1, 6))
            )
            state = apply(state, events[-1]).state
        record = Record(state.rules, state.colors, tuple(events), setup)
        assert replay(load_record(json.loads(json.dumps(dump_record(record))))) == state


@settings(seeded, max_examples=300)
@given(any_table, st.data())
def test_any_setup_is_either_refused_as_malformed_or_playable(table, data):
    rules, colors = table
    progress = st.sampled_from([-3, -2, *[-1] * 20, 0, 8, 13, 24, 26, 50, 51, 53, 56, 56, 56, 57])
    pawns = {color: data.draw(st.tuples(*[progress] * 4)) for color in colors}
    unlocked = data.draw(st.sampled_from([(), (), colors, (Color.BLUE,)]))
    try:
        state = start(rules, colors, Setup(colors[0], pawns, unlocked))
    except MalformedError:
        return
    assert not winners(state)
    for die in range(1, 7):
        rolled = apply(state, Roll(state.turn, die)).state
        assert sorted([*rolled.movable, *obstacles(state, die)]) == [0, 1, 2, 3]
        assert all(apply(rolled, Move(state.turn, pawn)).state != state for pawn in rolled.movable)
