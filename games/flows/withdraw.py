"""Taking a player out of queues, tournaments and tables. Call these outside any transaction."""

from contextlib import suppress

from games.lobby import pairing
from games.matches import play, seating
from games.matches.choices import Actor
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.tournaments import entrants, organising, progress
from games.tournaments.models import Cancellation, Phase, Tournament
from runtime.database import with_rests


def from_everything(user_id: int, actor: Actor) -> None:
    """Their guests go with them. A match in play is resigned, so that the others get a result."""
    pairing.leave(user_id)
    for tournament in Tournament.objects.open().filter(entrants__user=user_id):
        entrants.withdraw(tournament.code, user_id)
    for tournament in Tournament.objects.filter(organiser=user_id, phase=Phase.UPCOMING):
        with progress.changing(tournament.code) as locked:
            if locked.phase == Phase.UPCOMING:  # one that has started needs no organiser
                progress.cancel(locked, Cancellation.ORPHANED)
    for match in with_rests(Match.objects.open_for(user_id)):
        seating.take_out(match.code, user_id)
        play.resign_for(match.code, user_id, actor)


def from_tournament(code: str, user_id: int) -> None:
    entrants.withdraw(code, user_id)
    for match in Match.objects.open_for(user_id).filter(tournament_code=code):
        play.resign_for(match.code, user_id, Actor.PLAYER)


def from_each_others_tournaments(blocker_id: int, blocked_id: int) -> None:
    """Only before the start, or an organiser could be rid of a rival by blocking them."""
    for tournament in Tournament.objects.filter(organiser=blocker_id, phase=Phase.UPCOMING):
        with progress.changing(tournament.code) as locked:
            entrant = entrants.still_in(locked).filter(user=blocked_id).first()
            if entrant and locked.phase == Phase.UPCOMING:
                organising.remove(locked, entrant.user)  # like any removal, so it betrays nothing
    for tournament in Tournament.objects.filter(organiser=blocked_id, phase=Phase.UPCOMING):
        with suppress(RefusedError):  # it has just started
            entrants.leave(tournament.code, blocker_id)
