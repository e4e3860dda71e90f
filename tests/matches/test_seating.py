import pytest

from games.matches import seating
from games.matches.errors import RefusedError


def names(match):
    return [seat.user.username for seat in match.seats.order_by("pk")]


@pytest.mark.parametrize(
    "colors", [{"red", "yellow"}, {"red", "green", "yellow"}, {"red", "green", "yellow", "blue"}]
)
def test_a_table_starts_when_it_is_full(seat, ann, bob, cat, dan, colors):
    *early, last = [ann, bob, cat, dan][: len(colors)]
    match = seat(*early, seats=len(colors))
    assert match.status == "waiting"
    seating.join(match.code, last.pk)
    match.refresh_from_db()
    assert (match.status, match.turn) == ("playing", "red")
    assert {seat.color for seat in match.seats.all()} == colors


def test_colors_are_drawn_by_lot(seat, ann, bob):
    assert {seat(ann, bob).seats.get(user=ann).color for _ in range(40)} == {"red", "yellow"}


def test_joining_again_changes_nothing(seat, ann, bob):
    assert names(seat(ann, ann, bob, bob, seats=3)) == ["Ann", "Bob"]
    assert names(seat(ann, bob, bob)) == ["Ann", "Bob"]


def test_a_guest_can_leave_and_the_host_can_remove_one(seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=4)
    seating.leave(match.code, bob.pk)
    assert names(match) == ["Ann", "Cat"]
    seating.remove(match.code, ann.pk, cat.pk)
    assert names(match) == ["Ann"]


def test_only_the_host_removes_or_cancels_and_the_host_cannot_leave(seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=4)
    with pytest.raises(RefusedError, match="Only the host"):
        seating.remove(match.code, bob.pk, cat.pk)
    with pytest.raises(RefusedError, match="Only the host"):
        seating.cancel(match.code, bob.pk)
    with pytest.raises(RefusedError, match="can cancel the table"):
        seating.leave(match.code, ann.pk)


def test_nobody_joins_a_cancelled_table(seat, ann, bob):
    match = seat(ann)
    seating.cancel(match.code, ann.pk)
    with pytest.raises(RefusedError, match="cancelled"):
        seating.join(match.code, bob.pk)


def test_seats_are_fixed_once_the_match_has_started(seat, ann, bob, cat):
    match = seat(ann, bob)
    with pytest.raises(RefusedError, match="Every seat is taken"):
        seating.join(match.code, cat.pk)
    with pytest.raises(RefusedError, match="already started"):
        seating.leave(match.code, bob.pk)
    with pytest.raises(RefusedError, match="already started"):
        seating.remove(match.code, ann.pk, bob.pk)
    with pytest.raises(RefusedError, match="already started"):
        seating.cancel(match.code, ann.pk)
