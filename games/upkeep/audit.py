"""Checking all that is derived against the logs. It writes nothing, and a site may be running."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from django.db.models import Count

from accounts.models import User
from games.engine import Color, LudoError, Record
from games.engine.sides import partner_of
from games.engine.standing import places_so_far
from games.matches import proof, records, stakes, tally
from games.matches.choices import OPEN, PLAYED, Actor, Kind, Preset, Stakes, Status
from games.matches.dice import stated
from games.matches.log import Entry
from games.matches.models import Match, MatchEvent
from games.ratings import ledger
from games.ratings.models import RatingChange, Totals, no_rolls
from games.reviews import assessment, findings, stored
from games.reviews.models import Review
from games.tournaments.models import Tournament
from games.upkeep import audit_friendly, audit_people, audit_ratings, audit_tournaments
from games.upkeep.audit_ratings import differ
from games.upkeep.batches import in_batches

T = TypeVar("T")


class Audit:
    """Memory stays constant: matches and players are checked a batch at a time, and then let go."""

    def __init__(self) -> None:
        self.totals = Totals.read()
        self.replayed: list[tally.Tally] = []  # of the latest batch

    def run(self, progress: Callable[[int], object] = int) -> Iterator[str]:
        """Yield a line for each mismatch. `progress` gets the size of each batch."""
        faces = no_rolls()
        for match_ids in in_batches(Match.objects.all()):
            yield from _confirmed(self._matches, match_ids)
            faces = tally.add_faces(faces, self.replayed)
            progress(len(match_ids))
        first = 0
        while span := ledger.Span.starting_at(first):
            yield from _confirmed(audit_ratings.check_changes, span)
            first = span.last + 1
        for user_ids in in_batches(User.objects.all()):
            yield from _confirmed(audit_ratings.check_players, user_ids)
            progress(len(user_ids))
        for tournament_id, code in Tournament.objects.order_by("pk").values_list("pk", "code"):
            found = _confirmed(audit_tournaments.check, tournament_id)
            yield from (f"tournament {code}: {mismatch}" for mismatch in found)
            progress(1)
        yield from _confirmed(lambda _: audit_people.check(), None)
        settled = Match.objects.filter(settled_as__lte=self.totals.settled).count()
        yield from differ("site: the number of settled matches", self.totals.settled, settled)
        yield from differ("site: the count of each face", self.totals.faces, faces)
        if Totals.read().stale_from is not None:
            yield "site: ratings are still to be put right, by the server or by rebuild_ratings"

    def _matches(self, match_ids: list[int]) -> Iterator[str]:
        self.replayed = []
        matches = list(
            Match.objects.filter(pk__in=match_ids).order_by("pk").prefetch_related("seats")
        )
        events = MatchEvent.objects.filter(match__in=match_ids)
        lengths = dict(events.values_list("match").annotate(n=Count("*")))
        changes = RatingChange.objects.filter(seat__match__in=match_ids)
        changed = dict(changes.values_list("seat__match").annotate(n=Count("*")))
        for match in matches:
            found = self._match(match, lengths.get(match.pk, 0), changed.get(match.pk, 0))
            yield from (f"match {match.code}: {mismatch}" for mismatch in found)

    def _match(self, match: Match, length: int, changes: int) -> Iterator[str]:
        seats = list(match.seats.all())
        try:
            record, entries = records.read(match)
            dice = stated(match.retired_dice, match.commitment, records.secret(match))
            seeds = [{"seed": entry.player_seed} for entry in entries]
            try:
                proof.check(record, {"dice": dice, "events": seeds})
            except LudoError as error:
                yield f"dice{_where(error)}: {error}"
            state, tallies = tally.replay_and_count(record)
        except LudoError as error:
            yield f"log{_where(error)}: {error}"
            return
        except (LookupError, TypeError, ValueError) as error:
            yield f"its rows cannot be read: {error}"
            return

        if not match.seq == length == len(entries) + 2 * match.taken_back:
            yield f"seq is {match.seq}, and the log's {length} entries are not numbered so"
        if (match.status == Status.FINISHED) != (state.turn is None):
            yield f"status is {match.status}, but the log has {'not ' * bool(state.turn)}ended"
        if (match.status in OPEN) != (match.ended_at is None):
            yield f"status is {match.status}, but ended_at is {match.ended_at}"
        if match.status in PLAYED and not (match.settled_as or match.due_at):
            yield "it is not settled, and not due to be"
        if match.stakes == Stakes.RATED and not stakes.can_be_rated(match, seats):
            yield "it is rated, but has custom rules, a bot or a guest"
        yield from differ("preset", match.preset, Preset.of(match.rules).value)
        yield from differ("teams", match.teams, match.rules.teams)
        on_turn = state.turn if match.status == Status.PLAYING else None
        yield from differ("turn", match.turn or None, on_turn)

        if match.settled_as and match.settled_as <= self.totals.settled:
            self.replayed += tallies.values()
        places = places_so_far(state)
        for seat in seats:
            if seat.color:
                color = Color(seat.color)
                own = tallies[color] if match.settled_as else tally.Tally()
                yield from differ(f"{color}'s place", seat.place, places.get(color))
                for name, right in own.columns.items():
                    yield from differ(f"{color}'s {name}", getattr(seat, name), right)
                if not seat.spared or seat in stakes.spared(record, entries, seats, rated=True):
                    continue
                if seat.place == 1:
                    yield f"{color}'s win earns nothing, but there was real play"
                elif not _was_let_down(match, color):
                    yield f"{color} is spared, but its partner neither forfeited nor was taken out"
        if changes != (due := len(seats) if match.counts else 0):
            yield f"it has {changes} rating changes, and should have {due}"
        yield from audit_friendly.check(match, seats)
        yield from _accuracies(match, record, entries)


def _accuracies(match: Match, record: Record, entries: list[Entry]) -> Iterator[str]:
    """Against the stored review. The bot's estimates in that are not worked out again."""
    seats = match.seats.all()
    from_the_start = sum(not seat.bot and seat.since is None for seat in seats)
    if match.coach and (match.binding or from_the_start > 1):
        yield "it had a coach, but is not one person's casual match"
    if match.assessed and (review := Review.objects.filter(match=match).first()):
        choices = findings.choices_in(record, stored.hands_in(match, entries), review.estimates)
        right = {} if match.coach else findings.accuracies(record, choices, review.estimates)
        lowest = assessment.lowest_chances(record.colors, review.estimates)
        for seat in seats:
            color = Color(seat.color)
            yield from differ(f"{color}'s accuracy", seat.accuracy, right.get(color))
            yield from differ(f"{color}'s lowest_chance", seat.lowest_chance, lowest[color])


def _was_let_down(match: Match, color: Color) -> bool:
    forced = match.events.filter(kind=Kind.RESIGN).exclude(actor=Actor.PLAYER)
    return forced.filter(seat__color=partner_of(match.rules, color) or "").exists()


def _confirmed(check: Callable[[T], Iterator[str]], what: T) -> list[str]:
    """A move made between two reads looks like a mismatch, but not twice in the same words."""
    first = set(check(what))
    return [mismatch for mismatch in check(what) if mismatch in first] if first else []


def _where(error: LudoError) -> str:
    return f", entry {error.event}" if error.event else ""
