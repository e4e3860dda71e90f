"""A tournament, its limits, and those who have entered it."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Now
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names, zones
from games.clubs.models import Club, Membership
from games.engine import PRESETS, Rules
from games.matches.choices import Clock, Preset, Visibility
from games.matches.models import CODE_LENGTH, new_code
from games.tournaments.models.choices import Cancellation, Departure, Format, Phase

MIN_PLAYERS, MAX_PLAYERS = 3, 128
MAX_IN_AN_ARENA = 256
MAX_ROUNDS = 15
ARENA_MINUTES = range(5, 241)
WARNING = timedelta(seconds=30)  # from a tournament's end until its matches are stopped
NAME_LENGTH = 60
TO_ARRIVE = timedelta(minutes=3)  # it is also the break between rounds
LONGEST_WAIT = timedelta(days=90)  # for the start


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open(self) -> Self:
        return self.filter(phase__in=[Phase.UPCOMING, Phase.RUNNING])

    def listed_for(self, user_id: int | None) -> Self:
        """The public ones, and this user's own. A code is the key to any other."""
        listed = Q(visibility=Visibility.PUBLIC)
        if user_id:
            entered = Entrant.objects.filter(user=user_id).values("tournament")
            listed |= Q(organiser=user_id) | Q(pk__in=entered)
        return self.filter(listed, is_evening=False).exclude(phase=Phase.CANCELLED)

    def entered_by(self, user_id: int) -> Self:
        """As a player or as the organiser."""
        entered = Entrant.objects.filter(user=user_id, departure="").values("tournament")
        return self.filter(Q(organiser=user_id, is_evening=False) | Q(pk__in=entered))

    def with_summary(self) -> Self:
        """Adds `players`, a count, and `winner`, a handle or None, and `winner_name`."""
        own = Entrant.objects.filter(tournament=OuterRef("pk"))
        # One who was removed before the start never played.
        counted = own.exclude(left_in=0).values("tournament").annotate(count=Count("pk"))
        # A knockout that was finished early may have several in first place, and so no winner.
        others = Entrant.objects.filter(tournament=OuterRef("tournament"), place=1)
        alone = own.filter(~Exists(others.exclude(pk=OuterRef("pk"))), place=1)
        return self.select_related("organiser").annotate(
            players=Coalesce(Subquery(counted.values("count")), 0),
            winner=Subquery(alone.values("user__username")[:1]),
            winner_name=Subquery(alone.values("user__display_name")[:1]),
        )

    def won_by(self, user_id: int) -> Self:
        finished = self.filter(phase=Phase.FINISHED, is_evening=False)
        return finished.filter(entrants__user=user_id, entrants__place=1)

    def locked(self, code: str) -> "Tournament":
        return self.select_for_update(no_key=True).get(code=code)

    def touch(self) -> None:
        """Have the runner look at these again, and then their pages."""
        self.update(revision=F("revision") + 1, due_at=timezone.now())


class Tournament(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("organiser")
    )
    format = models.CharField(_("format"), max_length=16, choices=Format)
    rounds = models.PositiveSmallIntegerField(_("rounds of a league"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    # A club's arena that needs no form, and whether it seats nobody while a table plays.
    is_evening = models.BooleanField(default=False, db_default=False)
    waits_for_all = models.BooleanField(default=False, db_default=False)
    seat_count = models.PositiveSmallIntegerField(_("players at a table"))
    preset = models.CharField(_("rules"), max_length=16, choices=Preset)
    changes = models.JSONField(_("changes to the rules"), default=dict, db_default={}, blank=True)
    clock = models.CharField(_("clock"), max_length=16, choices=Clock)
    visibility = models.CharField(_("visibility"), max_length=16, choices=Visibility)
    rated = models.BooleanField(_("rated"))
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)  # None for by hand
    description = models.TextField(_("description"), blank=True, default="", db_default="")
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("club")
    )
    # Both are set if it is weekly. The time is kept apart, since one week's clocks may skip it.
    zone = models.CharField(
        _("time zone"), max_length=zones.NAME_LENGTH, blank=True, default="", db_default=""
    )
    weekly_at = models.TimeField(_("every week at"), null=True, blank=True)
    moved_from = models.DateTimeField(null=True, blank=True)  # if this week alone was moved
    # The code of the first of its weekly series, and how many before it were cancelled in a row.
    series = models.CharField(max_length=CODE_LENGTH, blank=True, default="", db_default="")
    misses = models.PositiveSmallIntegerField(default=0, db_default=0)
    # It rises through a series with each change, so that a calendar knows which file is newer.
    edition = models.PositiveIntegerField(default=0, db_default=0)
    taken_names = models.JSONField(default=list, db_default=[], blank=True)  # by moderators

    phase = models.CharField(
        _("status"), max_length=16, choices=Phase, default=Phase.UPCOMING, db_index=True
    )
    cancellation = models.CharField(max_length=16, choices=Cancellation, blank=True)
    round = models.PositiveSmallIntegerField(_("round"), default=0)
    revision = models.PositiveIntegerField(default=0)
    # The runner looks at it no later than this. Too early does no harm.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    # When an arena's time is up, or when the organiser said to finish.
    ends_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # Each `scoring.Row` as it was announced, so that no change to scoring rewrites a result.
    final_rows = models.JSONField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()
    winner: str
    winner_name: str

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.UPCOMING, Phase.RUNNING)

    @property
    def rules(self) -> Rules:
        return replace(PRESETS[self.preset], **self.changes)

    @property
    def played_preset(self) -> Preset:
        """What the preset and its changes amount to."""
        return Preset.of(self.rules)

    @property
    def admits_name_only(self) -> bool:
        """Those who have no password are not rated, nor bound to come to rounds with strangers."""
        is_open = self.visibility == Visibility.PUBLIC or (self.club and self.club.is_open)
        return not self.rated and (self.is_arena or not is_open)

    @property
    def series_code(self) -> str:
        return self.series or self.code

    @property
    def usual_day(self) -> date:
        """The day of this week on which its series is held."""
        return zones.day(zones.named(self.zone), self.moved_from or self.starts_at)

    @property
    def notice_title(self) -> str:
        """With the day of a weekly one, since this week's and next week's have one name."""
        if self.weekly_at is None or not self.starts_at:
            return self.name
        day = f" {zones.day(zones.named(self.zone), self.starts_at):%d/%m}"
        return self.name[: NAME_LENGTH - len(day)] + day

    def audience(self) -> frozenset[int] | None:
        """A private club's is for its members, and those who have taken part. None means all.

        It is read afresh, since a snapshot outlasts a change to the club.
        """
        if not self.club_id or Club.objects.filter(pk=self.club_id, is_open=True).exists():
            return None
        members = Membership.objects.filter(club=self.club_id, state=Membership.State.MEMBER)
        users = members.values_list("user").union(self.entrants.values_list("user"))
        return frozenset({self.organiser_id, *(user_id for (user_id,) in users)})

    def is_hidden_from(self, user_id: int | None) -> bool:
        return (audience := self.audience()) is not None and user_id not in audience

    @cached_property
    def winner_full_name(self) -> str:
        """Of one that is read `with_summary`, and has a winner."""
        return names.with_handle(self.winner_name or self.winner, self.winner)

    @property
    def is_league(self) -> bool:
        return self.format == Format.LEAGUE

    @property
    def is_arena(self) -> bool:
        return self.format == Format.ARENA

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def max_players(self) -> int:
        return MAX_IN_AN_ARENA if self.is_arena else MAX_PLAYERS

    @property
    def min_players(self) -> int:
        """To start. An arena's can come later."""
        return 0 if self.is_arena else MIN_PLAYERS

    @property
    def is_closing(self) -> bool:
        """Whether it only waits for its last matches to be stopped."""
        return self.phase == Phase.RUNNING and bool(self.ends_at and self.ends_at <= timezone.now())

    @property
    def can_be_joined(self) -> bool:
        has_more = self.is_arena or (self.is_league and self.round != self.rounds)
        is_running = self.phase == Phase.RUNNING and not self.is_closing
        return self.phase == Phase.UPCOMING or (is_running and has_more)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # From 1, by rating at the start, and then as latecomers join.
    # One who was removed before it has none.
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    departure = models.CharField(max_length=16, choices=Departure, blank=True)
    left_in = models.PositiveSmallIntegerField(null=True, blank=True)  # the round
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # known at the end
    joined_in = models.PositiveSmallIntegerField(default=0, db_default=0)  # a latecomer's round

    # In an arena.
    seen_at = models.DateTimeField(null=True, blank=True)
    free_at = models.DateTimeField(default=timezone.now, db_default=Now())  # to be seated
    sits_out = models.BooleanField(default=False, db_default=False)
    left_over = models.BooleanField(default=False, db_default=False)  # with nobody to play

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entrant_per_player")
        ]

    def __str__(self) -> str:
        return self.user.full_name
