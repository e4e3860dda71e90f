from datetime import timedelta

import pytest

from games.engine import Rules, load_record, replay
from games.matches import friendly, play, proof, records, schedule, seating, snapshot, take_backs
from games.matches.actions import Action
from games.matches.choices import Kind
from games.matches.errors import RefusedError, StaleError
from games.matches.models import Match
from games.reviews import stored
from games.web.table import presenter
from tests.matches.evening import mismatches, until_a_choice_is_made
from tests.matches.playing import change, log_until, now, play_on, resign, write_log
from tests.reviews.reviewing import store_review

RULES = Rules(pawns_out=4)


@pytest.fixture
def match(time, seat, ann, bob):
    return seat(ann, bob, rules=RULES)


def take_back(match, mover, seq=None):
    play.act(match.code, mover.owner_id, Action(Kind.TAKE_BACK, seq or now(match).log.seq))


def move(match, pawn):
    seen = now(match)
    play.act(match.code, seen.on_turn.owner_id, Action(Kind.MOVE, seen.log.seq, pawn))


def test_the_player_chooses_again_with_the_same_die_and_the_log_only_grows(match):
    mover = until_a_choice_is_made(match)
    chosen, rows = now(match).log, list(match.events.values())
    assert "Take back" in presenter.render(now(match), mover.owner_id)
    take_back(match, mover)
    assert now(match).log.state == chosen.recent[-1].before
    assert list(match.events.values())[:-1] == rows
    [other] = [p for p in now(match).players if p.seat_id != mover.seat_id]
    assert "took a move back" in presenter.render(now(match), other.user_id)
    in_memory = now(match).log
    snapshot._cache.clear()
    assert now(match).log == in_memory


def test_a_record_shows_the_match_as_it_stood_and_its_dice_check(match, time, client, ann):
    for _ in range(3):
        take_back(match, until_a_choice_is_made(match))
        move(match, now(match).log.choices[0])
        play_on(match, 1)
    resign(match, ann)
    time.tick()
    data = records.export(Match.objects.get())
    record = load_record(data)
    assert len(record.events) == now(match).log.seq - 6
    assert replay(record) == now(match).log.state
    assert proof.check(record, data)["rolls"] == now(match).log.rolls
    assert client.get(match.get_absolute_url()).context["end"] == len(record.events)
    assert mismatches() == []


def test_nobody_learns_a_roll_by_it(match):
    mover = until_a_choice_is_made(match)
    seq = now(match).log.seq
    play_on(match, 1)
    with pytest.raises(RefusedError, match="Too late"):
        take_back(match, mover, seq)
    with pytest.raises(RefusedError, match="no move that you can take back"):
        take_back(match, mover)


def test_a_second_tap_and_a_roll_that_crosses_it_change_nothing(match):
    mover = until_a_choice_is_made(match)
    seen = now(match)
    take_back(match, mover)
    with pytest.raises(StaleError):
        take_back(match, mover, seen.log.seq)
    with pytest.raises(StaleError):
        play.act(match.code, seen.on_turn.user_id, Action(Kind.ROLL, seen.log.seq))


def test_only_the_mover_can_and_only_a_few_times_with_one_die(match):
    mover = until_a_choice_is_made(match)
    with pytest.raises(RefusedError):
        take_back(match, next(p for p in now(match).players if p.seat_id != mover.seat_id))
    for _ in range(friendly.MAX_RETRIES):
        take_back(match, mover)
        play_on(match, 1)
    with pytest.raises(RefusedError):
        take_back(match, mover)


def test_a_move_that_finishes_stands(time, seat, ann, bob, cat):
    rules = Rules(pawns_out=4, pawns_to_win=1, play_on=True)
    match = seat(ann, bob, cat, seats=3, rules=rules)
    write_log(match, log_until(rules, 3, lambda state: state.finished))
    assert friendly.may_take_back(now(match)) is None


@pytest.mark.parametrize(
    ("table", "is_on"),
    [
        ({}, True),
        ({"visibility": "public"}, False),
        ({"rated": True}, False),
        ({"paired": True}, False),
    ],
)
def test_it_is_on_at_a_private_table_of_several(seat, ann, bob, table, is_on):
    assert now(seat(ann, bob, **table)).allows_taking_back == is_on


def test_the_host_switches_it_but_never_on_in_a_rated_match(match, seat, ann, bob):
    with pytest.raises(RefusedError, match="Only the host"):
        take_backs.allow(match.code, bob.pk, False)
    mover = until_a_choice_is_made(match)
    take_backs.allow(match.code, ann.pk, False)
    with pytest.raises(RefusedError):
        take_back(match, mover)
    with pytest.raises(RefusedError):
        take_backs.allow(seat(ann, bob, rated=True).code, ann.pk, True)


def test_a_bot_waits_for_it_but_alone_against_the_computer_it_is_off(time, seat, ann, settings):
    match = seat(ann, rules=RULES)
    seating.add_bot(match.code, ann.pk, "greedy")
    assert not now(match).allows_taking_back
    take_backs.allow(match.code, ann.pk, True)
    while not (friendly.may_take_back(now(match)) and now(match).on_turn.bot):
        play_on(match, 1)
    settings.PACE = 1
    assert schedule.next_duty(now(match)).at == now(match).ready_at + timedelta(seconds=2)
    take_backs.allow(match.code, ann.pk, False)
    assert schedule.next_duty(now(match)).at == now(match).ready_at


def test_accuracy_judges_the_first_choice(match, time, ann):
    while len(now(match).log.choices) < 2:
        play_on(match, 1)
    at, (first, second, *_), mover = (
        now(match).log.length,
        now(match).log.choices,
        now(match).on_turn,
    )
    for pawn in (first, second):
        move(match, pawn)
        take_back(match, mover)
    move(match, second)
    resign(match, ann)
    time.tick()
    review = store_review(Match.objects.get())
    [choice] = stored.findings_of(review).choices
    assert (choice.at, choice.pawn) == (at, first)
    assert choice.loss == pytest.approx(max(choice.options.values()) - choice.options[first])


def test_the_audit_sees_a_take_back_that_was_not_allowed(match):
    take_back(match, until_a_choice_is_made(match))
    match.events.filter(seq=now(match).log.seq - 1).update(actor="bot")
    change(match, paired=True)
    assert [("binds" in line, "not just chosen" in line) for line in mismatches()] == [
        (True, False),
        (False, True),
    ]
