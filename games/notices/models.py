from typing import Self

from django.conf import settings
from django.db import models

from accounts import names
from games.notices.kinds import AGAINST, BY_MODERATORS, URGENT, Kind


class Message(models.Model):
    """A kind and its values, which become words only when they are read."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(
        max_length=24
    )  # a `Kind`. Without choices, a new one needs no migration
    # What it is about. Not a foreign key, since those point the other way.
    key = models.CharField(max_length=20, db_index=True)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    title = models.CharField(max_length=60, blank=True)

    class Meta:
        abstract = True
        default_permissions = ()

    def __str__(self) -> str:
        values = {"name": self.by and self.by.full_name, "title": names.isolate(self.title)}
        kind = Kind(self.kind)
        return str(AGAINST.get(kind, kind.label) if self.by else kind.label) % values

    def get_absolute_url(self) -> str:
        return Kind(self.kind).url(self.key)


class NoticeQuerySet(models.QuerySet["Notice"]):
    def unread(self) -> Self:
        return self.filter(is_read=False)


class Notice(Message):
    at = models.DateTimeField(db_index=True)
    is_read = models.BooleanField(default=False)
    on_banner = models.BooleanField(default=True)  # until it is read, or put off

    objects = NoticeQuerySet.as_manager()

    class Meta(Message.Meta):
        indexes = [models.Index(fields=["user"], condition=models.Q(is_read=False), name="unread")]

    @property
    def face(self) -> str:
        pictures = {"notices": "🛡️", "match": "🎲", "tournament": "🏆"}
        return self.by.face if self.by else pictures.get(Kind(self.kind).page, "🏠")

    @property
    def by_moderator(self) -> bool:
        return self.kind in BY_MODERATORS

    @property
    def is_urgent(self) -> bool:
        return self.kind in URGENT


class Subscription(models.Model):
    """One browser's address at its push service. It lasts as long as that browser's login."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    not_before = models.DateTimeField(null=True, blank=True)  # by its service's Retry-After

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A browser of user {self.user_id}"


class Alert(Message):
    """One that has yet to be sent: to a browser, or with no subscription by mail."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, blank=True)
    # The code of the page that makes it needless. A newer alert with the same one replaces it.
    topic = models.CharField(max_length=20)
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)


class Preferences(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    switched_off = models.JSONField(default=list)  # values of `Switch`
    by_mail = models.BooleanField(default=False)
    # What only a request can tell, kept for when there is none.
    site_url = models.CharField(max_length=300, blank=True)
    # Their browser's, for as long as the account has none.
    language = models.CharField(max_length=16, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Alerts of user {self.user_id}"


class Reminder(models.Model):
    """That a player has been reminded of one turn, so that no process does it again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=24)
    key = models.CharField(max_length=20)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["key", "seq", "kind"], name="one_reminder_per_turn")
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.seq}"


class Look(models.Model):
    """That a player has just been looking at a table, so that no process reminds them of it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=20)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_look_per_page")]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.key}"


class SiteKey(models.Model):
    """The one pair of keys by which push services know this site. Every process shares it."""

    private = models.TextField()
    public = models.TextField()
    for_browsers = models.CharField(max_length=100)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.for_browsers
