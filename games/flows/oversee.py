"""What a moderator does to a tournament or a club: checked against their authority, and logged."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import read_alike
from games.clubs import members, naming, owning
from games.clubs.models import Club
from games.flows import clubs
from games.matches.errors import RefusedError
from games.moderation import authority, log
from games.moderation.models import Act
from games.tournaments import organising, progress
from games.tournaments.models import Cancellation, Phase, Tournament


def edit(
    judge: User, code: str, reason: str, terms: Mapping[str, Any], taken: Iterable[str] = ()
) -> None:
    """Its words alone can be changed at any time, since they may be the offence."""
    with _logged(judge, code, Act.Kind.EDIT, reason) as tournament:
        if set(terms) <= set(naming.WORDS):
            organising.reword(tournament, terms)
        else:
            organising.edit(tournament, terms)
        _take_away(tournament, tournament.organiser_id, taken)


def remove(judge: User, code: str, reason: str, user: User) -> None:
    with _logged(judge, code, Act.Kind.REMOVE, reason, user) as tournament:
        organising.remove(tournament, user)


def cancel(judge: User, code: str, reason: str, scope: str | None = None) -> None:
    """A finished one too, which takes its podium away."""
    with _logged(judge, code, Act.Kind.CANCEL, reason) as tournament:
        if tournament.phase == Phase.CANCELLED:
            raise RefusedError(_("This tournament was cancelled."))
        progress.cancel(tournament, Cancellation.MODERATOR, scope)


def reword_club(
    judge: User, code: str, reason: str, words: Mapping[str, str], taken: Iterable[str] = ()
) -> None:
    with members.locked(code) as club:
        authority.require(judge, club=club)
        owning.edit(club, words)
        _take_away(club, club.owner_id, taken)
        log.record(judge, Act.Kind.REWORD, reason, club=club)


def close_club(judge: User, code: str, reason: str) -> None:
    with members.locked(code) as club:
        authority.require(judge, club=club)
        clubs.close(club)
        log.record(judge, Act.Kind.DISSOLVE, reason, club=club)


def _take_away(named: Club | Tournament, owner_id: int, taken: Iterable[str]) -> None:
    """But for what the moderator has left in place: a report is often about the other words."""
    kept = [named.name, named.description]
    gone = [words for words in taken if not any(read_alike(words, one) for one in kept)]
    naming.take_names(named, owner_id, gone)


@contextmanager
def _logged(
    judge: User, code: str, kind: Act.Kind, reason: str, user: User | None = None
) -> Iterator[Tournament]:
    with progress.changing(code) as tournament:
        authority.require(judge, tournament=tournament)
        yield tournament
        log.record(judge, kind, reason, user=user, tournament=tournament)
