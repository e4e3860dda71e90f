from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Sanction, User
from games.chat.models import Message, Room
from games.clubs.models import Club
from games.matches.models import Match, Seat
from games.tournaments.models import NAME_LENGTH, Tournament

MODERATE = "moderation.moderate"


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def for_judge(self, judge: User) -> Self:
        """Those that do not involve them. A superuser is exempt, or some would have no judge."""
        if judge.is_superuser:
            return self
        their_matches = Seat.objects.ever_held_by(judge.pk).values("match")
        return self.exclude(Q(reporter=judge) | Q(subject=judge) | Q(match__in=their_matches))


class Report(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player", _("Conduct")
        NAME = "name", _("Name")
        MESSAGE = "message", _("Message")
        MATCH = "match", _("Match")
        TOURNAMENT = "tournament", _("Tournament")
        CLUB = "club", _("Club")

    kind = models.CharField(_("about"), max_length=16, choices=Kind)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("reporter")
    )
    subject = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("reported player"),
    )
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("match")
    )
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    comment = models.TextField(_("comment"), blank=True)
    # As they were when it was filed. So are the exhibits.
    subject_name = models.CharField(max_length=20, blank=True)
    subject_display_name = models.CharField(
        max_length=names.NAME_LENGTH, blank=True, default="", db_default=""
    )
    tournament_name = models.CharField(max_length=NAME_LENGTH, blank=True, db_default="")
    # A tournament's description, or a club's name and description.
    quoted = models.TextField(blank=True, default="", db_default="")
    position = models.PositiveIntegerField(null=True, blank=True)

    filed_at = models.DateTimeField(_("filed"))
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True, db_index=True)
    upheld = models.BooleanField(_("led to action"), default=False)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ("view",)
        permissions = [("moderate", "Can judge reports and sanction players")]

    def __str__(self) -> str:
        return _("Report %(number)d") % {"number": self.pk}

    def people(self) -> set[int]:
        authors = self.exhibits.values_list("author", flat=True)
        return set(filter(None, [self.reporter_id, self.subject_id, *authors]))

    @property
    def subject_as_reported(self) -> str:
        handle = self.subject_name or str(self.subject)
        return names.with_handle(self.subject_display_name or handle, handle)

    @property
    def words(self) -> list[str]:
        """The name and the description that its club or tournament had."""
        return self.quoted.split("\n", 1) if self.club_id else [self.tournament_name, self.quoted]

    @property
    def outcome(self) -> str:
        if not self.closed_at:
            return str(_("Open"))
        return str(_("Acted on") if self.upheld else _("Dismissed"))

    @property
    def size(self) -> int:
        """It grows when its reporter adds to it."""
        return len(self.comment) + self.exhibits.count()


class Exhibit(models.Model):
    """A copy of a chat message, which outlasts its hiding and its author's renaming."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="exhibits")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=20)
    display_name = models.CharField(
        max_length=names.NAME_LENGTH, blank=True, default="", db_default=""
    )
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    room = models.CharField(max_length=16, choices=Room, blank=True, db_default="")
    text = models.TextField()
    at = models.DateTimeField()
    reported = models.BooleanField()

    class Meta:
        default_permissions = ()
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"

    @property
    def full_name(self) -> str:
        return names.with_handle(self.display_name or self.name, self.name)


class ActQuerySet(models.QuerySet["Act"]):
    def appealed(self) -> Self:
        return self.filter(sanction__appealed_at__isnull=False, sanction__answer="")

    def noticed_by(self, user: User) -> Self:
        """Those that the player may read as they are. A sanction or a report speaks for its own."""
        aside = Q(kind__in=[Act.Kind.CLOSE, Act.Kind.UPHOLD]) | Q(lifts__sanction__isnull=False)
        return self.filter(told=user, sanction=None).exclude(aside)

    def answering(self, report: Report) -> Self:
        """Those that stand, and deal with what the report is about, wherever they were done."""
        since = Q(at__gte=report.filed_at)
        about = since & Q(sanction__isnull=False, user=report.subject_id)
        if report.message_id:
            about |= Q(kind=Act.Kind.HIDE, message=report.message_id)
        elif report.match_id:
            about |= Q(kind__in=[Act.Kind.ABORT, Act.Kind.VOID], match=report.match_id)
        elif report.tournament_id:
            about |= Q(since | Q(kind=Act.Kind.CANCEL), tournament=report.tournament_id)
        elif report.club_id:
            about |= Q(since | Q(kind=Act.Kind.DISSOLVE), club=report.club_id)
        return self.filter(about, lifted_by=None)

    def for_judge(self, judge: User) -> Self:
        if judge.is_superuser:
            return self
        theirs = Report.objects.exclude(pk__in=Report.objects.for_judge(judge).values("pk"))
        return self.exclude(report__in=theirs)


class Act(models.Model):
    """One entry of the moderators' log. It is never changed: lifting it is another entry."""

    class Kind(models.TextChoices):
        WARN = "warn", _("Warned")
        MUTE = "mute", _("Muted")
        SUSPEND = "suspend", _("Suspended")
        BAN = "ban", _("Banned")
        RENAME = "rename", _("Renamed")
        HIDE = "hide", _("Hid a message")
        ABORT = "abort", _("Aborted a match")
        VOID = "void", _("Voided a match")
        CLOSE = "close", _("Closed a report")
        LIFT = "lift", _("Lifted an action")
        UPHOLD = "uphold", _("Refused an appeal")
        EDIT = "edit", _("Changed a tournament")
        REMOVE = "remove", _("Removed from a tournament")
        CANCEL = "cancel", _("Cancelled a tournament")
        REWORD = "reword", _("Changed a club")
        DISSOLVE = "dissolve", _("Closed a club")
        RECOVER = "recover", _("Issued a recovery link")

    kind = models.CharField(_("action"), max_length=8, choices=Kind)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("moderator")
    )
    reason = models.TextField(_("reason"))
    at = models.DateTimeField(_("time"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("player"),
    )
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="+")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="+")
    report = models.ForeignKey(Report, models.PROTECT, null=True, blank=True, related_name="acts")
    sanction = models.OneToOneField(
        Sanction, models.PROTECT, null=True, blank=True, related_name="+"
    )
    lifts = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="lifted_by"
    )
    # As they were at the time. A player can change their name, and messages are not kept for long.
    user_name = models.TextField(blank=True, default="", db_default="")
    quoted = models.TextField(blank=True, default="", db_default="")
    told = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)

    objects = ActQuerySet.as_manager()

    class Meta:
        verbose_name = _("action")
        verbose_name_plural = _("actions and appeals")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_lifted(self) -> bool:
        return hasattr(self, "lifted_by")

    @property
    def state(self) -> str:
        if self.is_lifted:
            return str(_("Lifted"))
        if not self.sanction:
            return ""
        if self.sanction.awaits_answer:
            return str(_("Appealed"))
        return str(_("In force") if self.sanction.is_in_force else _("Over"))

    @property
    def can_be_lifted(self) -> bool:
        """An aborted match cannot go on, since its dice secret is out."""
        hides = self.kind == self.Kind.HIDE and self.message_id
        return bool(self.sanction_id or hides or self.kind == self.Kind.VOID) and not self.is_lifted
