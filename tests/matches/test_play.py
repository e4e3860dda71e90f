import pytest

from games.engine import PRESETS, Rules, places
from games.matches import entries, play, snapshot
from games.matches.actions import Action
from games.matches.choices import Kind
from games.matches.errors import RefusedError, StaleError
from tests.matches.playing import play_on, resign


@pytest.mark.parametrize(
    ("color", "action", "why"),
    [
        ("green", Action(Kind.ROLL, 0), "not your turn"),
        ("red", Action(Kind.MOVE, 0, pawn=0), "Roll first"),
    ],
)
def test_an_illegal_action_is_refused_in_words(match, users, color, action, why):
    with pytest.raises(RefusedError, match=why):
        play.act(match.code, users[color], action)
    assert not match.events.exists()


def test_a_die_in_hand_must_be_played_by_a_pawn_that_can(seat, ann, bob):
    match = seat(ann, bob, rules=Rules(pawns_out=1))
    while (log := snapshot.load(match.code).log).state.die in (None, 6):
        play_on(match, 1)
    on_turn = match.seats.get(color=log.state.turn).user_id
    with pytest.raises(RefusedError, match="Now move a pawn"):
        play.act(match.code, on_turn, Action(Kind.ROLL, log.seq))
    with pytest.raises(RefusedError, match="cannot move"):
        play.act(match.code, on_turn, Action(Kind.MOVE, log.seq, pawn=1))


def test_nobody_acts_before_the_start_or_after_the_end(seat, ann, bob):
    with pytest.raises(RefusedError, match="not started"):
        resign(seat(ann), ann)
    match = seat(ann, bob)
    resign(match, ann)
    with pytest.raises(RefusedError, match="is over"):
        resign(match, bob)


@pytest.fixture
def overtake(monkeypatch):
    """Have another action commit between the next one's read and its write."""

    def overtake(rival):
        changes = entries.changes

        def overtaken(*arguments):
            monkeypatch.setattr(entries, "changes", changes)
            rival()
            return changes(*arguments)

        monkeypatch.setattr(entries, "changes", overtaken)

    return overtake


def test_a_roll_that_loses_a_race_is_stale(match, users, overtake):
    overtake(lambda: play_on(match, 1))
    with pytest.raises(StaleError):
        play.act(match.code, users["red"], Action(Kind.ROLL, 0))
    assert match.events.count() == 1


def test_a_resignation_that_loses_a_race_still_counts_and_only_once(match, ann, overtake):
    overtake(lambda: play_on(match, 1))
    resign(match, ann)
    with pytest.raises(RefusedError, match="have resigned"):
        resign(match, ann)
    assert [entry.kind for entry in match.events.order_by("seq")] == ["roll", "resign"]


def test_only_the_first_seed_of_each_player_is_logged(match):
    play_on(match, 40, player_seed="a" * 32)
    play_on(match, 40, player_seed="b" * 32)
    first_rolls = [match.events.filter(seat=seat).earliest("seq") for seat in match.seats.all()]
    assert set(match.events.exclude(player_seed="")) == set(first_rolls)


def test_a_win_stores_the_places_that_the_log_gives(seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3, rules=PRESETS["quick"])
    play_on(match, 20_000)
    match.refresh_from_db()
    assert (match.status, match.turn, match.seq) == ("finished", "", match.events.count())
    assert match.ended_at == match.events.latest("seq").at
    final = places(snapshot.load(match.code).log.state)
    assert dict(match.seats.values_list("color", "place")) == final


def test_a_failed_write_changes_nothing_and_pushes_nothing(
    match, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr("games.matches.statements.append", lambda entry: 1 / 0)
    with django_capture_on_commit_callbacks() as pushes, pytest.raises(ZeroDivisionError):
        play_on(match, 1)
    assert pushes == []
    assert snapshot.load(match.code).revision == match.revision
