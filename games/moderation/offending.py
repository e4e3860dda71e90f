"""The names that a moderator could take away, each with whether to suggest it.

What was reported is suggested. What has been chosen since is only offered: it may be innocent.
"""

from accounts.models import User
from accounts.names import handle_from
from games.clubs.models import Club
from games.moderation.models import Report
from games.tournaments.models import Tournament

REPORTS_READ = 20


def of_player(user: User, report: Report | None) -> dict[str, bool]:
    present = [user.plain_name, user.username]
    if not (report and (handle := report.subject_name)):
        return dict.fromkeys(present, True)
    name = report.subject_display_name or handle
    # Whoever has changed their display name since has shown which of the two offended.
    spelling = handle_from(name).casefold()
    is_spelled_so = bool(spelling) and handle.casefold().startswith(spelling)
    reported = {handle: is_spelled_so or name == user.plain_name, name: True}
    return {one: reported.get(one, False) for one in [name, handle, *present]}


def of_club_or_tournament(named: Club | Tournament) -> dict[str, bool]:
    """With its descriptions, which can offend as well."""
    reports = Report.objects.filter(**{str(named._meta.model_name): named})
    latest = list(reports.order_by("-pk")[:REPORTS_READ])
    present = [named.name, named.description]
    waiting = [words for one in latest if not one.closed_at for words in one.words]
    offered = [*waiting, *present, *(words for one in latest for words in one.words)]
    return {
        words: words in (waiting or present)
        for words in offered
        if words and words not in named.taken_names
    }


def suggested(names: dict[str, bool]) -> list[str]:
    return [name for name, is_suggested in names.items() if is_suggested]
