import json
from pathlib import Path

import pytest

from games.engine import (
    IllegalError,
    Move,
    Roll,
    apply,
    load_record,
    obstacles,
    places,
    replay,
    start,
)

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text())


def each(group):
    return pytest.mark.parametrize("case", CASES[group], ids=lambda case: case["name"])


@each("cases")
def test_each_position_has_its_known_outcome(case):
    record, expected = load_record(case["record"]), case["expect"]
    if "illegal_event" in expected:
        with pytest.raises(IllegalError) as raised:
            replay(record)
        assert raised.value.event == expected["illegal_event"]
        return

    state = replay(record)
    found = {
        "turn": state.turn,
        "die": state.die,
        "movable": list(state.movable),
        "places": places(state),
        "pawns": {color: list(state.pawns_of(color)) for color in expected.get("pawns", ())},
    }
    if "refused" in expected:
        reasons = obstacles(
            replay(record._replace(events=record.events[:-1])), record.events[-1].die
        )
        found["refused"] = {pawn: reasons[int(pawn)] for pawn in expected["refused"]}
    assert {key: found[key] for key in expected} == expected


def successors(state):
    if state.turn is None:
        yield state
        return
    for die in range(1, 7):
        rolled = apply(state, Roll(state.turn, die)).state
        if not rolled.movable:
            yield rolled
        for pawn in rolled.movable:
            yield apply(rolled, Move(state.turn, pawn)).state


def root(record):
    """Build the position without the check on setups.

    The two crowded boards put a green pawn and a blue pair on square 50, which no record may.
    """
    state = start(record.rules, record.colors)
    if record.setup is None:
        return state
    pawns = tuple(record.setup.pawns[color] for color in record.colors)
    return state._replace(turn=record.setup.turn, pawns=pawns)


@each("perft")
def test_move_counts_match_the_perft_table(case):
    level = [root(load_record(case["record"]))]
    for leaves in case["leaves"]:
        level = [after for state in level for after in successors(state)]
        assert len(level) == leaves
