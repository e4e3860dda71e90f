"""Telling players what has happened, and noting what they have read."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import SiteSettings, User
from games.notices import outbox
from games.notices.kinds import (
    ALERTS,
    BY_MODERATORS,
    CALLS,
    SEEN_AT_THE_TABLE,
    SHOWN_BY_THEIR_PAGE,
    Kind,
)
from games.notices.models import Alert, Notice, NoticeQuerySet
from runtime import sockets
from runtime.sql import among

# A page that is in view this soon after a notice was so when it happened, or as good as.
WITNESSED_WITHIN = timedelta(seconds=5)


def tell(
    user_ids: Iterable[int | None],
    kind: Kind,
    key: str,
    *,
    by: int | None = None,
    title: str = "",
    topic: str = "",
) -> None:
    """Call it in the transaction that causes it. It takes the place of an older one of its like."""
    others = set(filter(None, user_ids)) - {by}
    if others and kind not in BY_MODERATORS:  # its key is a link, which would let an outsider in
        others -= SiteSettings.read().outsiders(others)
    if not (told := sorted(others)):
        return
    values = {"kind": kind, "key": key, "by_id": by, "title": title}
    Notice.objects.filter(user__in=told, kind=kind, key=key).delete()
    Notice.objects.bulk_create(
        Notice(user_id=user_id, at=timezone.now(), on_banner=kind not in CALLS, **values)
        for user_id in told
    )
    if kind in ALERTS:
        outbox.add(told, Alert(topic=topic or key, **values))
    announce(told)


def mark_read(user_id: int, key: str) -> None:
    retire(Notice.objects.filter(user=user_id, key=key))


def mark_kinds_read(user_id: int, kinds: Collection[Kind]) -> None:
    retire(Notice.objects.filter(user=user_id, kind__in=kinds))


def put_off(user_id: int, up_to: int) -> None:
    """Take them off the banner. They stay unread."""
    if Notice.objects.unread().filter(user=user_id, pk__lte=up_to).update(on_banner=False):
        announce([user_id])


def lapse(key: str, kinds: Collection[Kind], user_ids: Collection[int] | None = None) -> None:
    """What these offered is gone, so they must ask for no more attention."""
    theirs = Q() if user_ids is None else Q(user__in=user_ids)
    retire(Notice.objects.filter(theirs, key=key, kind__in=kinds))


def withdraw(key: str, kinds: Collection[Kind]) -> None:
    """The page that these lead to is gone."""
    lapse(key, kinds)
    Notice.objects.filter(key=key, kind__in=kinds).delete()


def witness(in_view: Collection[tuple[int, str]]) -> None:
    """Spare users the news of what they are looking at. Each page is a user's id and a code."""
    if not in_view:
        return
    unread = Notice.objects.unread().filter(
        user__in=among({user_id for user_id, _code in in_view}),
        key__in=among({code for _user_id, code in in_view}),
        kind__in=SHOWN_BY_THEIR_PAGE,
    )
    if seen := [pk for pk, *at in unread.values_list("pk", "user", "key") if (*at,) in in_view]:
        retire(Notice.objects.filter(pk__in=seen))
        fresh = Notice.objects.filter(pk__in=seen, at__gt=timezone.now() - WITNESSED_WITHIN)
        fresh.filter(kind__in=SEEN_AT_THE_TABLE).delete()
    waiting = Alert.objects.values_list("pk", "user", "topic")
    if needless := [pk for pk, *at in waiting if (*at,) in in_view]:
        Alert.objects.filter(pk__in=needless).delete()


def retitle(new: str, keys: Iterable[str]) -> None:
    """A name that a moderator has taken away must not live on here."""
    Notice.objects.filter(key__in=keys).exclude(title="").update(title=new)


def part(one_id: int, other_id: int) -> None:
    """After a block."""
    between = Q(user=one_id, by=other_id) | Q(user=other_id, by=one_id)
    for model in (Notice, Alert):
        model.objects.filter(between).delete()


def forget(user: User) -> None:
    for model in (Notice, Alert):
        model.objects.filter(Q(user=user) | Q(by=user)).delete()


def retire(notices: NoticeQuerySet) -> None:
    """Mark them as read, and send no alert of them that is still waiting."""
    if unread := list(notices.unread().values_list("pk", "user", "key", "kind")):
        pks, user_ids, keys, kinds = map(set, zip(*unread, strict=True))
        Notice.objects.filter(pk__in=pks).update(is_read=True)
        if not kinds.isdisjoint(ALERTS):
            Alert.objects.filter(user__in=user_ids, key__in=keys, kind__in=kinds).delete()
        announce(user_ids)


def announce(user_ids: Iterable[int]) -> None:
    """Have their pages read their notices, calls and blocks again."""
    for user_id in user_ids:
        sockets.after_commit(sockets.group(user_id), sockets.CHANGED)
