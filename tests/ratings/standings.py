from games.ratings.models import Rating, RatingChange, WinCount
from games.upkeep.audit import Audit


def points(user, pool="1v1"):
    rating = Rating.objects.filter(user=user, pool=pool).first()
    return rating and rating.points


def everything():
    """All that is derived from rated results, without the keys that a rebuild draws anew."""
    return (
        set(Rating.objects.values_list("user", "pool", *Rating.FIELDS)),
        set(RatingChange.objects.values_list("seat", "mu_before", *Rating.FIELDS)),
        set(WinCount.objects.values_list("user", "period", "wins")),
    )


def mismatches():
    return list(Audit().run())
