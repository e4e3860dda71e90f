"""One table of a tournament: calling its players, starting its match, and taking its result."""

from collections.abc import Mapping, Sequence

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.matches import push, revisions, stakes, tables
from games.matches.choices import BotLevel, Clock, Status, Visibility
from games.matches.models import Seat
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments.models import TO_ARRIVE, WARNING, Entrant, Fixture, Slot, Tournament
from runtime import lateness


def call(tournament: Tournament, groups: Sequence[Sequence[Entrant]]) -> None:
    """Open the round's tables. Byes come last, so that the numbers of real tables have no gaps."""
    shared = {"round": tournament.round, "arrive_by": timezone.now() + TO_ARRIVE}
    in_order = sorted(groups, key=lambda group: len(group) == 1)
    opened = Fixture.objects.bulk_create(
        Fixture(tournament=tournament, number=n + 1, **shared) for n in range(len(groups))
    )
    Slot.objects.bulk_create(
        Slot(fixture=fixture, entrant=entrant)
        for fixture, entrants in zip(opened, in_order, strict=True)
        for entrant in entrants
    )
    _tell(tournament, [entrant for entrants in groups for entrant in entrants], Kind.CALLED)


def may_move_on() -> Q:
    """Spares `attend` the tables that only wait, which are most of them in a large round."""
    awaited = Slot.objects.filter(fixture=OuterRef("pk"), arrived=False, entrant__departure="")
    calling = Q(~Exists(awaited) | Q(arrive_by__lte=timezone.now()), match=None)
    ended = Q(match__ended_at__isnull=False)
    undecided = Q(calling | ended | has_a_leaver_in_play(), decided=False)
    return undecided | Q(ended, match__voided_at__isnull=False)


def has_a_leaver_in_play() -> Q:
    left = Slot.objects.filter(fixture=OuterRef("pk"), arrived=True).exclude(entrant__departure="")
    return Q(Exists(left), match__status=Status.PLAYING)


def attend(fixture: Fixture) -> None:
    """Move a fixture of this round on as far as it can go. Its tournament must be locked."""
    if (match := fixture.match) and match.status == Status.FINISHED and match.voided_at:
        fixture.voided.add(match)
        _call_again(fixture)
    elif match and match.status == Status.ABORTED:
        _call_again(fixture)
    elif match and stakes.was_stopped_unplayed(match):
        _drop(fixture)
        return
    elif match:
        places = {seat.user_id: seat.place for seat in match.seats.all()}
        staying = {
            slot.entrant.user_id for slot in fixture.slots.all() if not slot.entrant.departure
        }
        # Nobody waits for those who have left the tournament to finish among themselves.
        if all(place for user_id, place in places.items() if user_id in staying):
            _decide(fixture, places)
        return
    expected = [slot for slot in fixture.slots.all() if not slot.entrant.departure]
    here = [slot for slot in expected if slot.arrived]
    if here == expected or timezone.now() >= fixture.arrive_by + lateness.owed():
        _tell(fixture.tournament, [s.entrant for s in expected if not s.arrived], Kind.MISSED)
        if len(here) < 2:  # a bye or a walkover, which must be answered like any other call
            _decide(fixture, {slot.entrant.user_id: 1 for slot in here})
        else:
            start(fixture, [slot.entrant.user_id for slot in here])


def start(fixture: Fixture, user_ids: list[int]) -> None:
    tournament = fixture.tournament
    seats = [Seat(user_id=pk) for pk in user_ids]
    if len(seats) == 1:  # who is left over in an arena, and has asked for it
        seats.append(Seat(bot=BotLevel.MEDIUM))
    terms = tables.Terms(
        tournament.rules,
        len(seats),
        Visibility(tournament.visibility),
        Clock(tournament.clock),
        rated=tournament.rated,
        tournament_code=tournament.code,
        club_id=tournament.club_id,
        by_name=bool(tournament.club and tournament.club.among_strangers),
        bends=tournament.is_evening,
    )
    fixture.match = tables.create(user_ids[0], terms, seats)
    fixture.save(update_fields=["match"])
    push.calls(slot.entrant.user_id for slot in fixture.slots.all())


def wind_up(tournament: Tournament) -> None:
    """Once its time is up: tables that have not begun go, and the rest are told when they stop."""
    undecided = tournament.fixtures.filter(decided=False)
    for fixture in undecided.filter(match=None):
        _drop(fixture)
    unwarned = undecided.filter(match__status=Status.PLAYING, match__stops_at=None)
    for code in unwarned.values_list("match__code", flat=True):
        match = revisions.locked(code)
        match.stops_at = timezone.now() + WARNING
        revisions.publish(match)


def _drop(fixture: Fixture) -> None:
    called = list(fixture.slots.values_list("entrant__user", flat=True))
    inbox.lapse(fixture.tournament.code, [Kind.CALLED], called)
    push.calls(called)
    fixture.delete()


def _call_again(fixture: Fixture) -> None:
    fixture.match, fixture.arrive_by = None, timezone.now() + TO_ARRIVE
    fixture.decided = False
    for slot in fixture.slots.all():
        slot.arrived, slot.place = False, None
    _save(fixture)
    called = [slot.entrant for slot in fixture.slots.all() if not slot.entrant.departure]
    _tell(fixture.tournament, called, Kind.CALLED)


def _decide(fixture: Fixture, places: Mapping[int | None, int | None]) -> None:
    fixture.decided = True
    for slot in fixture.slots.all():
        slot.place = places.get(slot.entrant.user_id)
    _save(fixture)


def _save(fixture: Fixture) -> None:
    fixture.save()
    for slot in fixture.slots.all():
        slot.save()
    push.calls(slot.entrant.user_id for slot in fixture.slots.all())


def _tell(tournament: Tournament, entrants: Sequence[Entrant], kind: Kind) -> None:
    user_ids = [entrant.user_id for entrant in entrants]
    if user_ids and kind == Kind.MISSED:
        inbox.lapse(tournament.code, [Kind.CALLED], user_ids)
    inbox.tell(user_ids, kind, tournament.code, title=tournament.notice_title)
