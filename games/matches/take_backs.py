"""The host's switch for taking moves back. `friendly.may_take_back` has the rule itself."""

from django.utils.translation import gettext as _

from games.matches import friendly, revisions
from games.matches.errors import RefusedError


def allow(code: str, user_id: int, on: bool) -> None:
    with revisions.held(code) as (seen, match):
        if not friendly.applies(seen):
            raise RefusedError(_("That cannot be done in this match."))
        if user_id != friendly.acting_host(seen):
            raise RefusedError(_("Only the host can do that."))
        match.take_backs = on
        revisions.publish(match)
