"""Filing a report with its evidence, and closing it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.chat import rooms
from games.chat.models import TEAM_ROOMS, Listener, Message, Room
from games.matches import admission
from games.matches.errors import RefusedError
from games.matches.models import FormerHolder, Seat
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
    said = Message.objects.select_related("author").order_by("-pk")
    if report.match:
        talks = _at_the_table(said.filter(match=report.match), report.reporter_id)
    elif report.subject_id and report.kind == Report.Kind.PLAYER:
        talks = _between(said, report.reporter_id, report.subject_id)
    else:
        talks = []
    return {message for talk in talks for message in talk[:LINES_BEFORE]}


def _at_the_table(said: QuerySet[Message], reporter_id: int) -> list[QuerySet[Message]]:
    """The players' latest, and the latest of each room that the reporter was in."""
    heard = said.filter(_in_earshot_of(reporter_id))
    return [
        said.filter(room__in=[Room.PLAYERS, Room.TABLE]),
        *(heard.filter(room=room) for room in Room if room != Room.SPECTATORS),
        _from_the_stands(said, reporter_id),
    ]


def _between(said: QuerySet[Message], reporter_id: int, subject_id: int) -> list[QuerySet[Message]]:
    """In the rooms that they shared. Who was among the spectators is known only if they spoke."""
    shared = said.filter(_in_earshot_of(reporter_id), _in_earshot_of(subject_id))
    watching = _from_the_stands(said, reporter_id)
    spoke_at = watching.filter(author=subject_id).values("match")
    return [
        shared,
        shared.filter(author=subject_id),  # or a crowd's talk could leave nothing of theirs
        watching.filter(match__in=spoke_at, author__in=[reporter_id, subject_id]),
    ]


def _in_earshot_of(user_id: int) -> Q:
    """All that this user could read as a player, a partner or a listener, and little more."""
    theirs = Q(user=user_id) | Q(guest_of=user_id)
    seats, left = Seat.objects.filter(theirs), FormerHolder.objects.filter(theirs)
    left_later = left.filter(seat__match=OuterRef("match"), at__gte=OuterRef("at"))
    heard = Q(room=Room.TABLE)
    heard |= Q(Q(match__in=seats.values("match")) | Exists(left_later), room=Room.PLAYERS)
    for team, room in TEAM_ROOMS.items():
        in_team = Q(match__in=seats.filter(color__in=team).values("match"))
        heard |= Q(in_team | Exists(left_later.filter(seat__color__in=team)), room=room)
    listened = Listener.objects.filter(user=user_id).values("match")
    return Q(
        heard,
        match__in=seats.values("match").union(left.values("seat__match").order_by(), listened),
    )


def _from_the_stands(said: QuerySet[Message], user_id: int) -> QuerySet[Message]:
    """The spectators' own room, at any table where this user did not play throughout."""
    throughout = Seat.objects.filter(user=user_id, since=None)
    return said.filter(room=Room.SPECTATORS).exclude(match__in=throughout.values("match"))


def close(report: Report, *, upheld: bool) -> None:
    report.closed_at, report.upheld = timezone.now(), upheld
    report.save(update_fields=["closed_at", "upheld"])
