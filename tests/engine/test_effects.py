import pytest

from games.engine import (
    PRESETS,
    Effect,
    IllegalError,
    MalformedError,
    Move,
    Resign,
    Roll,
    Rules,
    apply,
    obstacles,
)
from tests.engine.positions import GREEN, RED, YELLOW, play, position


@pytest.mark.parametrize(
    ("state", "die", "effects"),
    [
        (position(red=[3], yellow=[]), 2, []),
        (position(red=[], yellow=[]), 6, ["entered", "extra_roll"]),
        (position(red=[10], yellow=[38]), 2, ["capture", "extra_roll"]),
        (position(PRESETS["traditional"], red=[10], yellow=[38]), 2, ["capture"]),
        (position(red=[], yellow=[26]), 6, ["entered", "capture", "extra_roll"]),
        (position(red=[3, 5], yellow=[]), 2, ["blockade"]),
        (position(Rules(blockades=False), red=[3, 5], yellow=[]), 2, []),
        (position(red=[6, 8], yellow=[]), 2, ["star"]),
        (position(red=[50, 52], yellow=[]), 2, []),
        (position(red=[54], yellow=[]), 2, ["home"]),
        (position(PRESETS["relaxed"], red=[54], yellow=[]), 2, ["home", "extra_roll"]),
        (position(PRESETS["quick"], red=[50], yellow=[]), 6, ["home", "ended"]),
    ],
)
def test_a_move_says_what_it_did(state, die, effects):
    assert list(play(state, die).effects) == effects


def test_a_capture_names_the_color_that_lost_a_pawn():
    step = play(position(red=[10], green=[5], yellow=[-1, 38]), 2)
    assert step.captured == YELLOW


def test_a_lost_roll_is_reported_and_a_lost_six_rolls_again():
    state = position(red=[55, 56, 56, 56], yellow=[])
    assert apply(state, Roll(RED, 2)).effects == (Effect.ROLL_LOST,)
    assert apply(state, Roll(RED, 6)).effects == (Effect.ROLL_LOST, Effect.EXTRA_ROLL)


def test_a_third_six_is_reported():
    twice = play(play(position(red=[1], yellow=[]), 6).state, 6).state
    assert apply(twice, Roll(RED, 6)).effects == (Effect.THIRD_SIX,)


def test_a_resignation_ends_the_match_only_when_one_player_is_left():
    first = apply(position(red=[], green=[], yellow=[]), Resign(GREEN))
    assert first.effects == ()
    assert apply(first.state, Resign(RED)).effects == (Effect.ENDED,)


def test_every_pawn_that_cannot_move_has_a_reason():
    state = position(red=[-1, 5, 10, 55], yellow=[34, 38, 38])
    assert obstacles(state, 3) == {0: "needs_six", 1: "star_taken", 2: "blockade", 3: "overshoots"}


@pytest.mark.parametrize("event", [Roll(RED, True), Roll(RED, 2.0), Move(RED, "0"), (RED, 2), None])
def test_an_event_of_the_wrong_type_is_malformed(event):
    with pytest.raises(MalformedError):
        apply(position(red=[3], yellow=[]), event)


@pytest.mark.parametrize("event", [Move(RED, -1), Move(RED, 4), Move(YELLOW, 0), Resign(GREEN)])
def test_an_event_that_the_rules_forbid_is_illegal(event):
    rolled = apply(position(red=[3, 3, 3, 3], yellow=[]), Roll(RED, 2)).state
    with pytest.raises(IllegalError):
        apply(rolled, event)


def test_a_roll_never_equals_a_move():
    assert Roll(RED, 2) != Move(RED, 2)
