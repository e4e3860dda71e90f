from datetime import timedelta
from itertools import chain
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> Self:
        """Longest first. Nothing ends a sanction when its time is up: it just stops matching."""
        running = self.filter(Q(until=None) | Q(until__gt=timezone.now()), lifted_at=None)
        return running.order_by(F("until").desc(nulls_first=True))

    def barring(self) -> Self:
        """From play, chat and reports. The player can still log in, to read why and to appeal."""
        return self.in_force().filter(kind__in=Sanction.BARRING)

    def bans(self) -> Self:
        return self.in_force().filter(kind=Sanction.Kind.BAN)

    def silencing(self) -> Self:
        return self.in_force().exclude(kind__in=[Sanction.Kind.WARN, Sanction.Kind.RENAME])

    def took_name(self, name: str) -> Self:
        return self.in_force().filter(kind=Sanction.Kind.RENAME, old_name__iexact=name)

    def forbid(self, name: str) -> bool:
        taken = self.in_force().values_list("taken_names", flat=True)
        return any(names.read_alike(name, one) for one in chain.from_iterable(taken))


class Sanction(models.Model):
    """What its player may read. Who imposed it, and on what report, is in the moderators' log."""

    class Kind(models.TextChoices):
        WARN = "warn", _("Warning")
        MUTE = "mute", _("Mute")
        SUSPEND = "suspend", _("Suspension")
        BAN = "ban", _("Ban")
        RENAME = "rename", _("Change of name")

    BARRING = (Kind.SUSPEND, Kind.BAN)

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="sanctions")
    kind = models.CharField(max_length=8, choices=Kind, db_index=True)
    reason = models.TextField()
    imposed_at = models.DateTimeField()
    until = models.DateTimeField(null=True, blank=True)
    # A change of name gives these two back when it is lifted.
    old_name = models.CharField(max_length=20, blank=True)
    old_display_name = models.CharField(
        max_length=names.NAME_LENGTH, blank=True, default="", db_default=""
    )
    # What it forbids. A player who was reported may have changed to an innocent name since.
    taken_names = models.JSONField(default=list, db_default=[], blank=True)
    appeal = models.TextField(blank=True)
    appealed_at = models.DateTimeField(null=True, blank=True)
    # Why it was lifted, or why the appeal was refused.
    answer = models.TextField(blank=True)
    lifted_at = models.DateTimeField(null=True, blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.user}"

    @property
    def is_in_force(self) -> bool:
        return not self.lifted_at and (not self.until or self.until > timezone.now())

    @property
    def awaits_answer(self) -> bool:
        return bool(self.appealed_at and not self.answer)

    @property
    def old_full_name(self) -> str:
        return names.with_handle(self.old_display_name or self.old_name, self.old_name)

    @property
    def effect(self) -> str:
        sentences: dict[str, str] = {
            self.Kind.WARN: gettext("You have been warned."),
            self.Kind.MUTE: gettext("You are muted, and cannot chat. That ends in %(span)s."),
            self.Kind.SUSPEND: gettext(
                "You are suspended, and cannot play or chat. That ends in %(span)s."
            ),
            self.Kind.BAN: gettext("You are banned, with no end date, and cannot play or chat."),
            self.Kind.RENAME: gettext("Your name was %(old)s. You can log in as you did before."),
        }
        # A span needs no time zone. It is rounded up, or the last minute would be "0 minutes".
        span = self.until and timeuntil(self.until + timedelta(seconds=59), timezone.now())
        old = " / ".join(map(names.isolate, self.taken_names))
        return sentences[self.kind] % {"span": span, "old": old}

    @property
    def explanation(self) -> str:
        why = gettext("The reason: %(reason)s") % {"reason": names.isolate(self.reason)}
        return f"{self.effect} {why}"
