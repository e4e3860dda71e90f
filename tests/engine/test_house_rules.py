import pytest

from games.engine import (
    PRESETS,
    Effect,
    MalformedError,
    Record,
    Roll,
    Rules,
    Setup,
    apply,
    dump_record,
    load_record,
    sides,
    start,
    winners,
)
from tests.engine.positions import BLUE, GREEN, RED, YELLOW, play, position

TEAMS, LOCKS = Rules(teams=True), Rules(capture_first=True)
YARDS = dict.fromkeys(Rules().board.colors, (-1, -1, -1, -1))


@pytest.mark.parametrize(
    ("rules", "pawns", "unlocked", "why"),
    [
        (Rules(), {RED: (-2, -1, -1, -1)}, (), "from -1 to 56"),
        (Rules(), {}, (RED,), "needs the option capture_first"),
        (LOCKS, {RED: (51, -1, -1, -1)}, (YELLOW,), "red is locked"),
        (LOCKS, {RED: (-2, -1, -1, -1), GREEN: (38, -1, -1, -1)}, (), "cannot share square 51"),
        (TEAMS, {RED: (56,) * 4, YELLOW: (56,) * 4}, (), "red with yellow has already won"),
        (TEAMS, {RED: (14, -1, -1, -1), GREEN: (1, -1, -1, -1)}, (), "cannot share square 14"),
        (Rules(play_on=True), {BLUE: (56,) * 4}, (), "blue has already won"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(rules, pawns, unlocked, why):
    with pytest.raises(MalformedError, match=why):
        start(rules, Rules().board.colors, Setup(RED, YARDS | pawns, unlocked))


def test_teams_need_four_colors_and_only_seated_colors_can_be_unlocked():
    with pytest.raises(MalformedError, match="teams needs four colors, not 2"):
        start(TEAMS, [RED, YELLOW])
    with pytest.raises(MalformedError, match="unlocks blue, who is not playing"):
        start(LOCKS, [RED, GREEN], Setup(RED, {RED: YARDS[RED], GREEN: YARDS[RED]}, (BLUE,)))


def test_a_record_names_a_newer_option_only_when_it_is_changed():
    def written(rules):
        return list(dump_record(Record(rules, Rules().board.colors))["rules"])[7:]

    assert written(PRESETS["relaxed"]) == []
    assert written(Rules(teams=True, three_sixes=False)) == ["teams", "three_sixes"]


def test_a_setups_unlocked_colors_survive_its_record():
    record = Record(LOCKS, Rules().board.colors, (), Setup(RED, YARDS, (GREEN,)))
    assert load_record(dump_record(record)) == record


def test_sides_are_teams_or_single_colors():
    assert sides(TEAMS, Rules().board.colors) == ((RED, YELLOW), (GREEN, BLUE))
    assert sides(Rules(), [RED, BLUE]) == ((RED,), (BLUE,))


def test_the_winner_is_known_while_the_others_play_on():
    step = play(position(Rules(play_on=True), green=[55, 56, 56, 56], red=[], yellow=[]), 1)
    assert step.effects == (Effect.HOME, Effect.FINISHED)
    assert (winners(step.state), step.state.turn) == ((GREEN,), YELLOW)


@pytest.mark.parametrize(
    ("state", "effects"),
    [
        (position(LOCKS, red=[49], yellow=[]), ["lapped"]),
        (position(LOCKS, red=[47], yellow=[]), []),
        (position(LOCKS, red=[49], yellow=[26]), ["lapped", "capture", "unlocked", "extra_roll"]),
        (position(TEAMS, red=[9], green=[], yellow=[38], blue=[]), ["blockade"]),
    ],
)
def test_a_move_says_what_a_house_rule_did(state, effects):
    assert list(play(state, 3).effects) == effects


def test_a_try_earns_another_roll_unless_it_is_the_third():
    state, seen = position(Rules(three_tries=True), red=[], yellow=[]), []
    for _ in range(3):
        state, effects, _captured = apply(state, Roll(RED, 2))
        seen.append(effects[1:])
    assert seen == [("try", "extra_roll"), ("try", "extra_roll"), ("try",)]
