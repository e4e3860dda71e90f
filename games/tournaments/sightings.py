"""Noting who has an arena in view: its own page, or any of its tables."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from games.matches import timing
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.tournaments import entrants
from games.tournaments.models import Format, Phase, Tournament
from runtime.sql import among


def note(visible: Collection[tuple[int, str]]) -> None:
    """Each is a user's id and the code of what their page shows. To look is to join an evening."""
    running = Tournament.objects.filter(phase=Phase.RUNNING, format=Format.ARENA)
    if not (arenas := {one.code: one for one in running} if visible else {}):
        return
    shown = among({code for _user, code in visible})
    tables = Match.objects.filter(code__in=shown, tournament_code__in=arenas)
    arena_of, here = dict(tables.values_list("code", "tournament_code")), defaultdict(set)
    for user_id, code in visible:
        here[arena_of.get(code, code)].add(user_id)
    now = timezone.now()
    outdated = Q(seen_at=None) | Q(seen_at__lte=now - timing.SIGHTING_LASTS)
    for code in arenas.keys() & here.keys():
        if arenas[code].is_evening:
            _let_in(arenas[code], here[code])
        arenas[code].entrants.filter(outdated, user__in=among(here[code])).update(seen_at=now)


def _let_in(evening: Tournament, user_ids: set[int]) -> None:
    assert evening.club is not None
    new = evening.club.members.filter(user__in=among(user_ids))
    for member in new.exclude(user__in=evening.entrants.values("user")):
        with suppress(RefusedError):
            entrants.join(evening.code, member.user_id)
