"""People who come to a table and go."""

from games.lobby import presence
from games.matches import friendly, timing
from games.notices.models import Notice
from games.upkeep.audit import Audit
from tests.matches.playing import now, play_on


def present(match, time, *users):
    """From now on just these have the table open, and that has been noticed."""
    presence.pages.clear()
    for user in users:
        seat_ids = tuple(p.seat_id for p in now(match).players if p.owner_id == user.pk)
        watched_id = None if seat_ids else match.pk
        presence.pages[user.username] = presence.Page(user.pk, seat_ids, watched_id=watched_id)
    time.run_for(seconds=timing.TO_DISCONNECT.seconds)


def seat_of(match, user):
    return now(match).player(user.pk).seat_id


def until_turn_of(match, user):
    while now(match).on_turn.owner_id != user.pk or now(match).log.state.die:
        play_on(match, 1)


def until_a_choice_is_made(match):
    """Return who has made it."""
    while not (mover := friendly.may_take_back(now(match))):
        play_on(match, 1)
    return mover


def told(user):
    return set(Notice.objects.unread().filter(user=user).values_list("kind", flat=True))


def mismatches():
    return list(Audit().run())
