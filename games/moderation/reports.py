"""Filing a report with its evidence, and closing it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.chat import rooms
from games.chat.models import TEAM_ROOMS, Message, Room
from games.matches import admission
from games.matches.errors import RefusedError
from games.matches.models import Seat
from games.moderation.models import Exhibit, Report

LINES_BEFORE = 20
LINES_AFTER = 5
_WHAT_IT_IS_ABOUT = (
    "reporter",
    "kind",
    "subject",
    "subject_display_name",
    "match",
    "message",
    "tournament",
    "tournament_name",
    "club",
    "quoted",
)


@transaction.atomic
def file(report: Report) -> bool:
    """Save it and say so. If its reporter has the same one open, add what is new to that."""
    User.objects.locked(report.reporter_id)
    admission.require_unbarred(report.reporter_id)
    if report.subject_id == report.reporter_id:
        raise RefusedError(_("You cannot report yourself."))
    report.tournament_name = report.tournament.name if report.tournament else ""
    if report.club:
        report.quoted = f"{report.club.name}\n{report.club.description}".strip()
    elif report.tournament:
        report.quoted = report.tournament.description
    # A part of what it is about, since its owner can change it at will.
    report.subject_display_name = report.subject.display_name if report.subject else ""
    same = {name: getattr(report, name) for name in _WHAT_IT_IS_ABOUT}
    if earlier := Report.objects.open().select_for_update().filter(**same).first():
        if report.comment not in earlier.comment:
            earlier.comment = f"{earlier.comment}\n\n{report.comment}".strip()
            earlier.save(update_fields=["comment"])
    else:
        report.subject_name = report.subject.username if report.subject else ""
        report.position = report.match.length if report.match else None
        report.filed_at = timezone.now()
        report.save()
    _copy_evidence(earlier or report)
    return earlier is None


def _copy_evidence(report: Report) -> None:
    copied = set(report.exhibits.values_list("author", "at", "text"))
    Exhibit.objects.bulk_create(
        Exhibit(
            report=report,
            author=message.author,
            name=message.author.username,
            display_name=message.author.display_name,
            match_id=message.match_id,
            room=message.room,
            text=str(message),
            at=message.at,
            reported=message == report.message,
        )
        for message in sorted(_evidence(report), key=lambda message: message.pk)
        if (message.author_id, message.at, str(message)) not in copied
    )


def _evidence(report: Report) -> Iterable[Message]:
    """Both sides of the talk, so that a judge sees what provoked it."""
    if message := report.message:
        talk = rooms.said_in(message.match, message.room)
        after = talk.filter(pk__gt=message.pk).reverse()[:LINES_AFTER]
        return [*talk.filter(pk__lte=message.pk)[: LINES_BEFORE + 1], *after]
    if report.match:
        me = rooms.Company.at(report.match).member(report.reporter_id, set())
        heard = filter(None, {Room.PLAYERS, me.room, me.team_room})
        talks = [rooms.said_in(report.match, room) for room in heard]
    else:
        talks = (
            _between(report.reporter, report.subject) if report.kind == Report.Kind.PLAYER else []
        )
    return [message for talk in talks for message in talk[:LINES_BEFORE]]


def _between(reporter: User, subject: User | None) -> list[QuerySet[Message]]:
    """As players, partners and spectators. Who has watched is not known, unless they spoke."""
    said = Message.objects.select_related("author").order_by("-pk")
    seats = Seat.objects.filter(user=reporter)
    shared = seats.filter(match__in=Seat.objects.filter(user=subject).values("match"))
    watching = said.filter(room=Room.SPECTATORS).exclude(match__in=seats.values("match"))
    spoke_at = watching.filter(author=subject).values("match")
    heard = Q(match__in=shared.values("match"), room=Room.PLAYERS)
    for team, room in TEAM_ROOMS.items():
        theirs = Seat.objects.filter(user=subject, color__in=team).values("match")
        heard |= Q(
            match__in=seats.filter(color__in=team, match__in=theirs).values("match"), room=room
        )
    return [
        said.filter(heard),
        watching.filter(match__in=spoke_at, author__in=[reporter, subject]),
    ]


def close(report: Report, *, upheld: bool) -> None:
    report.closed_at, report.upheld = timezone.now(), upheld
    report.save(update_fields=["closed_at", "upheld"])
