from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models.sanctions import Sanction

CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # no look-alike characters


class SiteSettings(models.Model):
    """One row, with what a superuser can change while the site runs."""

    class Audience(models.TextChoices):
        MY_PEOPLE = "my_people", _("Just my people")
        ANYONE = "anyone", _("Anyone")

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to anyone")
        INVITATION = "invitation", _("By invitation")
        CLOSED = "closed", _("Closed")

    name = models.CharField(
        _("name"),
        max_length=24,
        blank=True,
        default="Ludo",
        db_default="Ludo",
        help_text=_("In the header, in tabs’ titles, in alerts and in mail."),
    )
    audience = models.CharField(
        _("who it is for"),
        max_length=16,
        choices=Audience,
        default=Audience.ANYONE,
        db_default=Audience.ANYONE,
        help_text=_("With “Just my people”, nothing can be seen without an account."),
    )
    about = models.TextField(
        _("about page"),
        max_length=10_000,
        blank=True,
        default="",
        db_default="",
        help_text=_("Plain text. Leave it empty for a few words about the game."),
    )
    privacy = models.TextField(
        _("privacy page"),
        max_length=20_000,
        blank=True,
        default="",
        db_default="",
        help_text=_("Plain text. Leave it empty for a page that lists what the site stores."),
    )
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        default="",
        db_default="",
        help_text=_("A mail address, a link or a few words. Both pages show it."),
    )
    notice = models.CharField(
        _("notice"),
        max_length=200,
        blank=True,
        help_text=_("Shown on every page, and at once on those that are open. Clear it to end it."),
    )
    sign_up = models.CharField(_("sign-up"), max_length=16, choices=SignUp, default=SignUp.OPEN)
    name_only = models.BooleanField(
        _("let people join with a name only"),
        default=True,
        db_default=True,
        help_text=_("They can add a password later. The sign-up mode applies to them too."),
    )

    class Meta:
        default_permissions = ()
        verbose_name = verbose_name_plural = _("this site")

    def __str__(self) -> str:
        return str(_("This site"))

    def clean(self) -> None:
        self.name = self.name or "Ludo"

    @property
    def is_private(self) -> bool:
        return self.audience == self.Audience.MY_PEOPLE

    def outsiders(self, user_ids: Collection[int | None]) -> set[int | None]:
        """Those who may see and hear nothing of it: if it is private, the banned, and None.

        None is a visitor. games/web/private keeps them out.
        """
        if not self.is_private:
            return set()
        banned = Sanction.objects.bans().filter(user__in=user_ids).values_list("user", flat=True)
        return {None, *banned}.intersection(user_ids)

    @property
    def is_closed(self) -> bool:
        """To new players. No page offers sign-up then."""
        return self.sign_up == self.SignUp.CLOSED

    @property
    def admits_names(self) -> bool:
        return self.name_only and not self.is_closed

    @classmethod
    def read(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)


class FirstRunLink(models.Model):
    """One that `serve` has printed. Making an admin, in any way, deletes them all."""

    digest = models.CharField(max_length=64, unique=True)  # so that a backup holds no link

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


def new_invitation_code() -> str:
    return get_random_string(12, CODE_ALPHABET)


def in_a_week() -> datetime:
    return timezone.now() + timedelta(days=7)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        return self.filter(uses_left__gt=0, expires_at__gt=timezone.now())

    def use(self) -> bool:
        """Someone may have taken its last use since the form checked."""
        return bool(self.usable().update(uses_left=models.F("uses_left") - 1))


class Invitation(models.Model):
    code = models.CharField(
        _("code"), max_length=12, unique=True, default=new_invitation_code, editable=False
    )
    note = models.CharField(_("who it is for"), max_length=100, blank=True)
    uses_left = models.PositiveSmallIntegerField(_("sign-ups left"), default=1)
    expires_at = models.DateTimeField(_("expires"), default=in_a_week)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or self.code
