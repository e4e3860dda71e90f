"""What an organiser does. The acts on a locked tournament are a moderator's too."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.clubs import members, naming
from games.clubs.owning import RESENT_WITHIN
from games.matches import admission
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import entrants, progress, weekly
from games.tournaments.models import Cancellation, Departure, Phase, Tournament
from games.tournaments.weekly import Scope

MAX_OPEN = 5
NEEDS_PASSWORD = gettext_lazy("To organise, first keep your account by adding a password.")


@transaction.atomic
def create(organiser_id: int, terms: Mapping[str, Any], *, plays: bool) -> Tournament:
    User.objects.locked(organiser_id)
    naming.require_allowed(organiser_id, terms)
    admission.require_password(organiser_id, str(NEEDS_PASSWORD))
    if (
        Tournament.objects.open().filter(organiser=organiser_id, is_evening=False).count()
        >= MAX_OPEN
    ):
        full = _("You organise %(limit)d open tournaments, which is the limit. Cancel one first.")
        raise RefusedError(full % {"limit": MAX_OPEN})
    if club := terms.get("club"):
        members.require_member(club, organiser_id)
    tournament = Tournament.objects.create(
        organiser_id=organiser_id, due_at=timezone.now(), **terms
    )
    if plays:
        tournament.entrants.create(user_id=organiser_id)
    weekly.announce(tournament)
    return tournament


@transaction.atomic
def create_once(organiser_id: int, terms: Mapping[str, Any], *, plays: bool) -> Tournament:
    """For a form, which may be sent twice."""
    User.objects.locked(organiser_id)
    lately = Tournament.objects.filter(created_at__gt=timezone.now() - RESENT_WITHIN)
    same = lately.filter(organiser=organiser_id, phase=Phase.UPCOMING, **terms).first()
    return same or create(organiser_id, terms, plays=plays)


@contextmanager
def own(code: str, user_id: int) -> Iterator[Tournament]:
    with progress.changing(code) as tournament:
        if tournament.organiser_id != user_id:
            raise RefusedError(_("Only the organiser can do that."))
        admission.require_unbarred(user_id)
        yield tournament


def edit(tournament: Tournament, terms: Mapping[str, Any]) -> None:
    if tournament.phase != Phase.UPCOMING:
        raise RefusedError(_("A tournament can be changed only before it starts."))
    changed = {name for name, value in terms.items() if getattr(tournament, name) != value}
    if terms.get("name", tournament.name) != tournament.name:
        inbox.retitle(terms["name"], [tournament.code])
    for name, value in terms.items():
        setattr(tournament, name, value)
    if not tournament.admits_name_only and entrants.still_in(tournament).filter(
        user__name_only=True
    ):
        raise RefusedError(_("A player in it has no password, so it must stay casual and by link."))
    if changed:
        tournament.edition += 1
        others = entrants.still_in(tournament).exclude(user=tournament.organiser_id)
        kind = Kind.MOVED if "starts_at" in changed else Kind.CHANGED
        progress.tell(tournament, others.values_list("user", flat=True), kind)
    if "zone" in changed and not tournament.zone:
        weekly.discontinue(tournament)


def edit_as_organiser(tournament: Tournament, terms: Mapping[str, Any]) -> None:
    naming.require_allowed(tournament.organiser_id, terms, tournament)
    edit(tournament, terms)


def reword(tournament: Tournament, words: Mapping[str, str]) -> None:
    """A moderator's, at any time. The coming week of its series had the same words."""
    if following := weekly.following(tournament):
        with progress.changing(following.code) as locked:
            reword(locked, words)
    inbox.retitle(words["name"], [tournament.code])
    tournament.name = words["name"]
    tournament.description = words.get("description", tournament.description)
    tournament.edition += 1


def start(tournament: Tournament) -> None:
    if tournament.phase == Phase.CANCELLED:
        raise RefusedError(_("This tournament was cancelled."))
    if tournament.phase == Phase.UPCOMING:
        if not progress.has_enough_players(tournament):
            raise RefusedError(_("A tournament needs at least three players."))
        progress.start(tournament)


def finish(tournament: Tournament) -> None:
    """Its matches get a short warning, and then everyone is placed as they stand."""
    if tournament.phase == Phase.UPCOMING:
        raise RefusedError(_("It has not started yet."))
    if tournament.rated and has_a_stake(tournament):  # who could pick the moment of a rated win
        raise RefusedError(_("You cannot finish a rated tournament in which you play."))
    if tournament.is_open and not tournament.is_closing:
        tournament.ends_at = timezone.now()


def remove(tournament: Tournament, user: User) -> None:
    """`progress.attend` sees to a match that they are in."""
    if not (entrant := entrants.still_in(tournament).filter(user=user).first()):
        raise RefusedError(
            _("%(name)s is not, or no longer, in this tournament.") % {"name": user.name}
        )
    entrants.depart(entrant, Departure.REMOVED)
    progress.tell(tournament, [user.pk], Kind.REMOVED)


def has_a_stake(tournament: Tournament) -> bool:
    """Whether the organiser could win it by removing others."""
    return bool(
        tournament.round and entrants.still_in(tournament).filter(user=tournament.organiser_id)
    )


def remove_as_organiser(tournament: Tournament, user: User) -> None:
    if user.pk == tournament.organiser_id:
        raise RefusedError(_("You cannot remove yourself. You can leave the tournament instead."))
    if has_a_stake(tournament):
        raise RefusedError(_("While you are playing, only a moderator can remove a player."))
    remove(tournament, user)


def cancel(tournament: Tournament, scope: str | None = None) -> None:
    if tournament.phase == Phase.FINISHED:
        raise RefusedError(_("This tournament has finished."))
    if tournament.zone and scope not in Scope.values:
        raise RefusedError(str(weekly.WHICH_WEEKS))
    if tournament.is_open:
        progress.cancel(tournament, Cancellation.ORGANISER, scope)
    elif scope == Scope.SERIES:  # from a page that was drawn before this week was called off
        progress.cancel_following(tournament, Cancellation.ORGANISER)
