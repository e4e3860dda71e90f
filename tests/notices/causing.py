from datetime import timedelta

from django.utils import timezone

from games.engine import Rules
from games.lobby import challenges, presence
from games.matches import tables
from tests.matches.playing import finish_turn, now


def challenge(host, user):
    return challenges.challenge(host.pk, tables.Terms(Rules(), 2), user)


def awaiting(user, seat, other, **terms):
    match = seat(other, user, **terms)
    while now(match).on_turn.user_id != user.pk:
        finish_turn(match)
    return match


def open_page(user, shown, *, looking_for=timedelta(days=30)):
    """Of a match or a tournament. It stays connected after its user has stopped looking."""
    seat = hasattr(shown, "seats") and shown.seats.filter(user=user).first()
    presence.pages[shown.code] = presence.Page(
        user.pk, (seat.pk,) if seat else (), shown.code, timezone.now() + looking_for
    )
