from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from games.bots import BOTS
from games.engine import PRESETS, Roll, Rules, apply, start
from games.matches import absence, seating, timing
from games.matches.errors import EarlyError
from games.matches.log import Log
from tests.engine.positions import RED, position
from tests.matches.playing import actors, finish_turn, now, play_on, resign


@pytest.fixture
def usual_pace(settings):
    settings.PACE = 1


@pytest.mark.parametrize(
    ("red", "die", "choices"),
    [
        ([], 6, (0,)),
        ([4, 4], 3, (0,)),
        ([4, 9, 4], 3, (0, 1)),
        ([-1, 4, 4], 6, (0, 1)),
        ([55, 7], 3, (1,)),
    ],
)
def test_a_stack_is_one_choice(red, die, choices):
    assert Log(apply(position(red=red, yellow=[]), Roll(RED, die)).state).choices == choices


def test_a_forced_move_plays_itself_once_its_roll_has_been_shown(usual_pace, time, seat, ann, bob):
    match = seat(ann, bob, rules=Rules(pawns_out=4))
    play_on(match, 1)
    time.run_for(seconds=0.69)
    assert actors(match) == ["player"]
    time.run_for(seconds=0.01)
    assert actors(match) == ["player", "auto"]


def test_a_real_choice_waits_for_its_player(time, seat, ann, bob):
    match = seat(ann, bob, rules=PRESETS["quick"])
    while len(now(match).log.choices) < 2:
        play_on(match, 1)
    seq = now(match).log.seq
    time.run_for(hours=1)
    assert now(match).log.seq == seq


def test_a_roll_that_comes_while_the_last_is_on_show_is_told_to_wait(usual_pace, fast, time):
    play_on(fast, 1)
    time.stop_for(seconds=0.2)
    if now(fast).log.state.die:
        play_on(fast, 1)
    with pytest.raises(EarlyError) as early:
        play_on(fast, 1)
    assert early.value.seconds == 0.5
    time.stop_for(seconds=0.5)
    play_on(fast, 1)


def test_auto_roll_is_off_by_default_and_leaves_the_first_roll_to_the_player(time, seat, ann, bob):
    match = seat(ann, bob)
    red = match.seats.get(color="red")
    assert not red.user.auto_roll
    absence.set_auto_roll(red.user_id, True)
    time.run_for(minutes=1)
    assert actors(match) == []

    finish_turn(match)
    finish_turn(match)
    seq = now(match).log.seq
    time.tick()
    entry = match.events.get(seq=seq + 1)
    assert (entry.seat, entry.kind, entry.actor) == (red, "roll", "auto")


@pytest.fixture
def against_bots(usual_pace, time, seat, ann):
    match = seat(ann, seats=4, rules=PRESETS["quick"])
    for level in ("greedy", "greedy", "random"):
        seating.add_bot(match.code, ann.pk, level)
    return match


def test_bots_play_by_their_level_bring_no_seed_and_show_every_roll(against_bots, time):
    match = against_bots
    while (seen := now(match)).status == "playing":
        if seen.on_turn.bot:
            time.skip_to(max(seen.ready_at, time.now))
            time.tick()
        else:
            time.skip_to(seen.ready_at)
            play_on(match, 1)

    entries = list(match.events.select_related("seat").order_by("seq"))
    state = start(PRESETS["quick"], Rules().board.colors)
    for entry in entries:
        if entry.seat.bot:
            assert (entry.actor, entry.player_seed) == ("bot", "")
        if entry.seat.bot == "greedy" and entry.kind == "move":
            assert entry.pawn == BOTS["greedy"](state, Random())
        state = apply(state, entry.as_event(state.turn)).state
    rolls = [entry.at for entry in entries if entry.kind == "roll"]
    gaps = [later - earlier for earlier, later in pairwise(rolls)]
    assert timing.ROLL_SHOWN <= min(gaps) <= max(gaps) <= timedelta(seconds=1.05)


def test_bots_finish_at_once_when_the_last_person_has_resigned(against_bots, time, ann):
    resign(against_bots, ann)
    time.run_for(seconds=1)
    assert now(against_bots).status == "finished"
