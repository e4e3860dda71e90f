import json
from collections import defaultdict
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    Color,
    Move,
    Record,
    Resign,
    Roll,
    Rules,
    apply,
    dump_record,
    load_record,
    obstacles,
    places,
    replay,
    start,
)

# Random matches last about a thousand events, so one that reaches this many is stuck.
STUCK = 20_000

any_rules = st.builds(
    Rules,
    capture_bonus=st.booleans(),
    home_bonus=st.booleans(),
    blockades=st.booleans(),
    safe_starts=st.booleans(),
    shared_stars=st.booleans(),
    pawns_out=st.integers(0, 4),
    pawns_to_win=st.integers(1, 4),
)
any_colors = st.sets(st.sampled_from(Color), min_size=2).map(
    lambda chosen: tuple(color for color in Color if color in chosen)
)


def any_match(test):
    drawn = given(any_rules, any_colors, st.integers(0, 2**32))(test)
    return settings(max_examples=60, derandomize=True, deadline=None, database=None)(drawn)


def played(rules, colors, seed):
    """Return a random match's events, and its states from first to last."""
    chance = Random(seed)
    events, states = [], [start(rules, colors)]
    while (state := states[-1]).turn and len(events) < STUCK:
        if chance.random() < 0.001:
            event = Resign(chance.choice([c for c in colors if c not in state.resigned]))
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
def test_colors_share_a_square_only_where_the_options_allow(rules, colors, seed):
    stars = {8, 21, 34, 47} | ({0, 13, 26, 39} if rules.safe_starts else set())
    for state in played(rules, colors, seed)[1]:
        holders = defaultdict(set)
        for color in colors:
            for progress in state.pawns_of(color):
                if 0 <= progress <= 50:
                    holders[(13 * list(Color).index(color) + progress) % 52].add(color)
        shared = {square for square, held in holders.items() if len(held) > 1}
        assert shared <= (stars if rules.shared_stars else set())


@any_match
def test_every_match_ends_with_one_winner(rules, colors, seed):
    last = played(rules, colors, seed)[1][-1]
    assert last.turn is None
    assert list(places(last).values()).count(1) == 1


@any_match
def test_a_pawn_is_movable_exactly_when_it_has_no_obstacle(rules, colors, seed):
    for state in played(rules, colors, seed)[1]:
        if state.die:
            assert sorted([*state.movable, *obstacles(state, state.die)]) == [0, 1, 2, 3]
