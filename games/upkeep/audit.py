"""Checking all that is derived against the logs. It writes nothing, and a site may be running."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import isclose
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine import Color, LudoError, load_record, replay
from games.engine.sides import partner_of
from games.engine.standing import places_so_far
from games.matches import proof, records, stakes, tally
from games.matches.choices import OPEN, PLAYED, Actor, Kind, Preset, Stakes, Status
from games.matches.dice import Dice
from games.matches.models import DiceSecret, Match, Seat
from games.ratings import ledger, wins
from games.ratings.models import Pool, Rating, RatingChange, Totals, WinCount, no_rolls
from games.reviews.models import Review
from games.reviews.stored import findings_of
from games.tournaments.models import Tournament
from games.upkeep import audit_people, audit_tournaments

BATCH = 200


class Audit:
    """Memory stays constant: each match and each player is checked alone, and then let go."""

    def __init__(self) -> None:
        self.totals = Totals.read()
        self.faces = no_rolls()
        self.replayed: list[tally.Tally] = []

    def run(self, progress: Callable[[], object]) -> Iterator[str]:
        """Yield a line for each mismatch."""
        for match_id, code in _walk(Match.objects.values_list("pk", "code")):
            found = _confirmed(self._match, match_id)
            yield from (f"match {code}: {mismatch}" for mismatch in found)
            self.faces = tally.add_faces(self.faces, self.replayed)
            progress()
        for user_id, name in _walk(User.objects.values_list("pk", "username")):
            yield from (f"player {name}: {found}" for found in _confirmed(_player, user_id))
            progress()
        for tournament_id, code in _walk(Tournament.objects.values_list("pk", "code")):
            found = _confirmed(audit_tournaments.check, tournament_id)
            yield from (f"tournament {code}: {mismatch}" for mismatch in found)
            progress()
        yield from _confirmed(lambda _pk: audit_people.check(), 0)
        settled = Match.objects.filter(settled_as__lte=self.totals.settled).count()
        yield from _differ("site: the number of settled matches", self.totals.settled, settled)
        yield from _differ("site: the count of each face", self.totals.faces, self.faces)

    def _match(self, match_id: int) -> Iterator[str]:
        self.replayed = []
        if not (match := Match.objects.with_players().filter(pk=match_id).first()):
            return  # pruned meanwhile
        seats = list(match.seats.all())
        try:
            data = records.export(match)
            record = load_record(data)
            dice = Dice(DiceSecret.objects.get(match=match).seed)
            proven = data | {"dice": {"commitment": match.commitment, "secret": dice.secret}}
            try:
                proof.check(record, proven)
            except LudoError as error:
                yield f"dice{_where(error)}: {error}"
            state = replay(record)
        except LudoError as error:
            yield f"log{_where(error)}: {error}"
            return
        except (DiceSecret.DoesNotExist, KeyError, TypeError, ValueError) as error:
            yield f"its rows cannot be read: {error}"
            return

        numbers = list(match.events.order_by("seq").values_list("seq", flat=True))
        if numbers != list(range(1, match.seq + 1)):
            yield f"seq is {match.seq}, and the log's {len(numbers)} entries are not numbered so"
        if (match.status == Status.FINISHED) != (state.turn is None):
            yield f"status is {match.status}, but the log has {'not ' * bool(state.turn)}ended"
        if (match.status in OPEN) != (match.ended_at is None):
            yield f"status is {match.status}, but ended_at is {match.ended_at}"
        if match.status in PLAYED and not (match.settled_as or match.due_at):
            yield "it is not settled, and not due to be"
        if match.stakes == Stakes.RATED and not stakes.can_be_rated(match, seats):
            yield "it is rated, but has custom rules, a bot or a guest"
        yield from _differ("preset", match.preset, Preset.of(match.rules).value)
        yield from _differ("teams", match.teams, match.rules.teams)
        on_turn = state.turn if match.status == Status.PLAYING else None
        yield from _differ("turn", match.turn or None, on_turn)

        tallies = tally.count(record)
        if match.settled_as and match.settled_as <= self.totals.settled:
            self.replayed = list(tallies.values())
        places = places_so_far(state)
        for seat in seats:
            if seat.color:
                color = Color(seat.color)
                own = tallies[color] if match.settled_as else tally.Tally()
                yield from _differ(f"{color}'s place", seat.place, places.get(color))
                yield from _differ(f"{color}'s captures", seat.captures, own.captures)
                yield from _differ(f"{color}'s pawns_lost", seat.pawns_lost, own.pawns_lost)
                if seat.spared and seat.place == 1:
                    if not stakes.was_given_away(record):
                        yield f"{color}'s win earns nothing, but there was real play"
                elif seat.spared and not _was_let_down(match, color):
                    yield f"{color} is spared, but its partner neither forfeited nor was taken out"
        yield from _rating_changes(match, seats)
        yield from _accuracies(match, seats)


def _accuracies(match: Match, seats: list[Seat]) -> Iterator[str]:
    """Against the stored review. The bot's estimates in that are not worked out again."""
    if match.coach and (match.binding or sum(not seat.bot for seat in seats) > 1):
        yield "it had a coach, but is not one person's casual match"
    if match.assessed and (review := Review.objects.filter(match=match).first()):
        right = findings_of(review).accuracy
        for seat in seats:
            yield from _differ(f"{seat.color}'s accuracy", seat.accuracy, right[Color(seat.color)])


def _was_let_down(match: Match, color: Color) -> bool:
    forced = match.events.filter(kind=Kind.RESIGN).exclude(actor=Actor.PLAYER)
    return forced.filter(seat__color=partner_of(match.rules, color) or "").exists()


def _rating_changes(match: Match, seats: list[Seat]) -> Iterator[str]:
    """Each must follow from its player's last. With the first right, so are all."""
    stored = RatingChange.objects.in_bulk([seat.pk for seat in seats])
    if len(stored) != (due := len(seats) if match.counts else 0):
        yield f"it has {len(stored)} rating changes, and should have {due}"
        return
    if not (stored and match.ended_at) or not all(seat.place for seat in seats):
        return
    pool = Pool.of(match.seat_count, match.teams)
    wanted = Q()
    for change in stored.values():
        wanted |= Q(user=change.user_id, pool=pool, matches=change.matches - 1)
    earlier = RatingChange.objects.filter(wanted, seat__match__settled_as__lt=match.settled_as)
    before: ledger.Standings = {(one.user_id, one.pool): one for one in earlier}
    names = {seat.pk: seat.name for seat in seats}
    for right in ledger.changes(match, seats, before):
        for field in ("user_id", "pool", "mu_before", *right.FIELDS):
            what = f"{field} in {names[right.pk]}'s rating change"
            yield from _differ(what, getattr(stored[right.pk], field), getattr(right, field))


def _player(user_id: int) -> Iterator[str]:
    for pool in Pool.values:
        rating = Rating.objects.filter(user=user_id, pool=pool).first()
        latest = RatingChange.objects.filter(user=user_id, pool=pool).order_by("matches").last()
        for field in Rating.FIELDS:
            values = (getattr(standing, field, None) for standing in (rating, latest))
            yield from _differ(f"{field} of the {pool} rating", *values)
    stored = Counter(dict(WinCount.objects.filter(user=user_id).values_list("period", "wins")))
    right = wins.from_matches(user_id)
    for period in sorted(stored | right):
        yield from _differ(f"the count of wins ({period})", stored[period], right[period])


def _confirmed(check: Callable[[int], Iterator[str]], pk: int) -> list[str]:
    """A move made between two reads looks like a mismatch, but not twice in the same words."""
    first = list(check(pk))
    return [mismatch for mismatch in check(pk) if mismatch in first] if first else []


def _differ(what: str, stored: object, right: object) -> Iterator[str]:
    # Another machine's `exp` may round the last digit otherwise.
    close = isinstance(stored, float) and isinstance(right, float) and isclose(stored, right)
    if stored != right and not close:
        yield f"{what} is {stored}, and should be {right}"


def _where(error: LudoError) -> str:
    return f", entry {error.event}" if error.event else ""


def _walk(rows: "QuerySet[Any, tuple[int, str]]") -> Iterator[tuple[int, str]]:
    """In short reads: one long one would see the site as it was, and let SQLite's journal grow."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1][0]
