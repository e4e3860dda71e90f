"""Noting who has a table open, and publishing who has come or gone."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.matches import admission, revisions, tables, timing
from games.matches.choices import Status
from games.matches.models import Match, Seat, Spectator
from runtime.sql import among

# When a network fails for hundreds, telling their tables must not hold up every clock and bot.
TABLES_AT_ONCE = 20
MAX_SPECTATORS = 40  # whom one table shows. Any number can watch


def note_players(seat_ids: Collection[int]) -> None:
    now = timezone.now()
    outdated = (
        Q(seen_at__lte=now - timing.SIGHTING_LASTS)
        | Q(seen_at__lt=F("match__started_at"))
        | Q(match__status=Status.WAITING, seen_at__lt=F("match__ready_at"))
    )
    Seat.objects.filter(outdated, pk__in=among(seat_ids)).update(seen_at=now)
    here = Q(seen_at__gt=now - timing.TO_DISCONNECT)
    changed = Seat.objects.filter(
        Q(here, connected=False) | Q(~here, connected=True),
        Q(match__status=Status.PLAYING)
        | Q(match__status=Status.WAITING, match__paired=True, invited=False),
        match__ended_at=None,
        bot="",
    )
    for code in set(changed.values_list("match__code", flat=True)[:TABLES_AT_ONCE]):
        with transaction.atomic():
            match = revisions.locked(code)
            if changed.filter(match=match, connected=False).exists():
                match.arrival_at = now
            if met_at := tables.last_together(match.seats.filter(connected=True)):
                match.together_at = max(met_at, match.together_at or met_at)
            changed.filter(match=match).update(connected=~F("connected"))
            revisions.publish(match)


def note_spectators(watching: Collection[tuple[int, int]]) -> None:
    """Each is a match's id and a user's. A table that welcomes none knows only those who ask."""
    now, known, outdated = timezone.now(), defaultdict(set), []
    watching = {*watching, *_at_the_next_tables(watching)}
    rows = Spectator.objects.filter(match__in=among({match_id for match_id, _user in watching}))
    for pk, match_id, user_id, seen_at in (
        rows.values_list("pk", "match", "user", "seen_at") if watching else ()
    ):
        known[match_id].add(user_id)
        if (match_id, user_id) in watching and seen_at <= now - timing.SIGHTING_LASTS:
            outdated.append(pk)
    if outdated:
        Spectator.objects.filter(pk__in=among(outdated)).update(seen_at=now)
    gone = Spectator.objects.filter(
        Q(wish="", seen_at__lte=now - timing.TO_DISCONNECT)
        | Q(seen_at__lte=now - timing.WISH_LASTS)
    )
    for code in set(gone.values_list("match__code", flat=True)[:TABLES_AT_ONCE]):
        with transaction.atomic():
            match = revisions.locked(code)
            gone.filter(match=match).delete()
            revisions.publish(match)
    arriving = defaultdict(list)
    for match_id, user_id in watching:
        if user_id not in known[match_id] and len(known[match_id]) < MAX_SPECTATORS:
            arriving[match_id].append(user_id)
    tables_of = Match.objects.filter(pk__in=among(arriving)) if arriving else []
    for match in [one for one in tables_of if one.welcomes_spectators][:TABLES_AT_ONCE]:
        _welcome(match, arriving[match.pk][: MAX_SPECTATORS - len(known[match.pk])])


def _at_the_next_tables(watching: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
    """Whoever is still on a result can be given a seat at its rematch."""
    watched = among({match_id for match_id, _user in watching})
    waiting = Match.objects.filter(rematch_of__in=watched, status=Status.WAITING)
    following = dict(waiting.values_list("rematch_of", "pk"))
    return [(following[pk], user_id) for pk, user_id in watching if pk in following]


def _welcome(match: Match, user_ids: list[int]) -> None:
    """Not one who could not sit with these players, nor one who has sat down meanwhile."""
    owners = {seat.owner_id for seat in match.seats.all()}
    if fit := [pk for pk in user_ids if pk not in owners and admission.may_join(pk, owners)]:
        with transaction.atomic():
            match, now = revisions.locked(match.code), timezone.now()
            seated = set(match.seats.values_list("user", flat=True))
            new = [
                Spectator(match=match, user_id=pk, seen_at=now) for pk in fit if pk not in seated
            ]
            Spectator.objects.bulk_create(new, ignore_conflicts=True)
            revisions.publish(match)


def start_attended_rematches() -> None:
    """Start the paired rematches that all have accepted, and at which all have been seen since."""
    missing = Seat.objects.filter(
        Q(invited=True) | Q(seen_at__lt=OuterRef("ready_at")), match=OuterRef("pk")
    )
    waiting = Match.objects.open().filter(status=Status.WAITING, paired=True)
    attended = waiting.filter(~Exists(missing), rematch_of__isnull=False)
    for code in attended.values_list("code", flat=True)[:TABLES_AT_ONCE]:
        with transaction.atomic():
            match = revisions.locked(code)
            if match.status == Status.WAITING:
                tables.start_if_ready(match)
