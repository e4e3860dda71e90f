from dataclasses import replace
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import zones
from accounts.models.site import new_invitation_code
from games.engine import PRESETS, Rules
from games.matches.choices import Clock, Preset
from games.matches.models import CODE_LENGTH, Match, MatchQuerySet, new_code

NAME_LENGTH = 40


class ClubQuerySet(models.QuerySet["Club"]):
    def live(self) -> Self:
        return self.filter(closed_at=None)

    def joined_by(self, user_id: int, state: str = "member") -> Self:
        theirs = Membership.objects.filter(user=user_id, state=state)
        return self.live().filter(pk__in=theirs.values("club"))

    def with_size(self) -> Self:
        """The largest first."""
        members = models.Q(memberships__state=Membership.State.MEMBER)
        return self.annotate(size=models.Count("memberships", filter=members)).order_by(
            "-size", "name"
        )


class Club(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    # In the link that admits people. Unlike the code, it is a secret, and can be replaced.
    key = models.CharField(max_length=12, unique=True, default=new_invitation_code)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    description = models.TextField(_("description"), blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("owner")
    )
    is_open = models.BooleanField(_("open to anyone"), default=False)
    preset = models.CharField(_("rules"), max_length=16, choices=Preset, default=Preset.OFFICIAL)
    changes = models.JSONField(_("changes to the rules"), default=dict, blank=True)
    clock = models.CharField(_("clock"), max_length=16, choices=Clock, default=Clock.NO_RUSH)
    # Its months go by this. It is blank until its owner's browser has named one.
    zone = models.CharField(
        _("time zone"), max_length=zones.NAME_LENGTH, blank=True, default="", db_default=""
    )
    taken_names = models.JSONField(default=list, db_default=[], blank=True)  # by moderators
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def rules(self) -> Rules:
        return replace(PRESETS[self.preset], **self.changes)

    @property
    def among_strangers(self) -> bool:
        return self.is_open or self.members.filter(came_openly=True).exists()

    @property
    def time_zone(self) -> ZoneInfo:
        return zones.named(self.zone) or zones.UTC

    @property
    def members(self) -> "models.QuerySet[Membership]":
        return self.memberships.filter(state=Membership.State.MEMBER)

    @property
    def matches(self) -> MatchQuerySet:
        """Its tables, their rematches, and its tournaments' matches."""
        return Match.objects.filter(club_id=self.pk)

    def state_of(self, user_id: int | None) -> str | None:
        return self.memberships.filter(user=user_id).values_list("state", flat=True).first()


class Membership(models.Model):
    class State(models.TextChoices):
        INVITED = "invited"
        MEMBER = "member"
        REMOVED = "removed"  # and so the link no longer admits them

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    state = models.CharField(max_length=8, choices=State, default=State.MEMBER)
    # Of one who is invited: declining leaves them removed, as they were.
    was_removed = models.BooleanField(default=False, db_default=False)
    # Of one who was in it while anyone could join. Closing the door makes them no less a stranger.
    came_openly = models.BooleanField(default=False, db_default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.full_name


class ClaimQuerySet(models.QuerySet["Claim"]):
    def waiting(self) -> Self:
        """One lapses if the old account gets a password, or the new one comes to own the club."""
        unanswered = self.filter(refused=False, old__user__name_only=True)
        return unanswered.exclude(new__user=models.F("new__club__owner"))


class Claim(models.Model):
    """A member's word that an earlier, name-only member is the same person."""

    new = models.ForeignKey(Membership, models.CASCADE, related_name="+", db_index=False)
    old = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    refused = models.BooleanField(default=False)  # kept, or asking again would be a way to pester

    objects = ClaimQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["new", "old"], name="one_claim_per_pair")]

    def __str__(self) -> str:
        return f"{self.new} as {self.old}"
