"""The rankings: by rating in each pool, and by wins in each period."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from games.ratings import wins
from games.ratings.models import ACTIVE_FOR, Pool, Rating, WinCount


class Kind(TextChoices):
    DUEL = Pool.DUEL.value, Pool.DUEL.label
    MULTI = Pool.MULTI.value, Pool.MULTI.label
    TEAMS = Pool.TEAMS.value, Pool.TEAMS.label
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    ALL = "all", _("All time")


class Ranked(NamedTuple):
    rank: int  # equals share one: 1, 2, 2, 4
    row: Rating | WinCount


class Ranking:
    def __init__(self, kind: Kind, *, inactive: bool = False) -> None:
        self.kind = kind
        self.by_rating = kind in Pool.values
        self.score = "mu" if self.by_rating else "wins"
        rows: QuerySet[Any]
        if self.by_rating:
            rows = Rating.objects.filter(pool=kind)
            if not inactive:
                rows = rows.filter(played_at__gt=timezone.now() - ACTIVE_FOR)
        else:
            rows = WinCount.objects.filter(period=wins.periods(timezone.now())[kind])
        rows = rows.exclude(user__in=User.objects.filter(is_active=False))
        banned = Sanction.objects.bans()
        rows = rows.exclude(user__in=banned.values("user"))
        self.rows = rows.select_related("user").order_by(f"-{self.score}", "-pk")

    def search(self, text: str) -> QuerySet[Any]:
        if not text:
            return self.rows
        return self.rows.filter(user__in=User.objects.matching(text))

    def rank(self, rows: Sequence[Any]) -> list[Ranked]:
        """Rank some of this board's rows, given best first, by the scores shown. Two queries."""
        if not (scores := [round(getattr(row, self.score)) for row in rows]):
            return []
        # Rounded here, since a database would round halves another way, and could use no index.
        top, bottom = scores[0] + 0.5, scores[-1] + 0.5
        above = self.rows.filter(**{f"{self.score}__gt": top}).count()
        among = self.rows.filter(**{f"{self.score}__gte": bottom, f"{self.score}__lte": top})
        ties = list(among.order_by(self.score).values_list(self.score).annotate(Count("pk")))
        ranked = []
        for row, score in zip(rows, scores, strict=True):
            while ties and round(ties[-1][0]) > score:
                above += ties.pop()[1]
            ranked.append(Ranked(above + 1, row))
        return ranked

    def place_of(self, user_id: int) -> Ranked | None:
        return next(iter(self.rank(list(self.rows.filter(user=user_id)))), None)

    def rows_before(self, user: User) -> int:
        """How far down the board the user's row is, or 0 if they have none."""
        if not (row := self.rows.filter(user=user).first()):
            return 0
        score = getattr(row, self.score)
        ahead = Q(**{f"{self.score}__gt": score}) | Q(**{self.score: score}, pk__gt=row.pk)
        return self.rows.filter(ahead).count()
