"""Ending the lasting links that a banned player knows, so that they let nobody into a private site.

A table's and a tournament's run out by themselves. A club's and a big screen's never would.
"""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import Sanction, SiteSettings
from games.clubs import members, owning
from games.clubs.models import Club
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments.models import Screen, Tournament


def end_for(user_ids: Collection[int]) -> None:
    """Call it in the transaction that shuts them out."""
    outside = SiteSettings.read().outsiders(user_ids)
    theirs = Club.objects.live().filter(
        memberships__user__in=outside, memberships__state=members.State.MEMBER
    )
    for code in theirs.order_by("code").distinct().values_list("code", flat=True):
        with members.locked(code) as club:
            owning.replace_link(club, club.key)
            inbox.tell([club.owner_id], Kind.RELINKED, code, title=club.name)
    series = {event.series_code for event in Tournament.objects.filter(organiser__in=outside)}
    Screen.objects.filter(Q(club__owner__in=outside) | Q(series__in=series)).delete()


def end_for_all() -> None:
    """When the site becomes private."""
    end_for(list(Sanction.objects.bans().values_list("user", flat=True)))
