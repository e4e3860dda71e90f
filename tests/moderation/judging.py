import re

from games.chat import rooms
from games.flows import judge
from games.moderation import reports
from games.moderation.models import Report
from games.web.chat.presenter import Talk


def sanction(moderator, user, kind, reason="Rudeness.", **terms):
    return judge.decide(moderator, judge.Case(user), judge.Decision(reason, kind, **terms))


def report_message(reporter, match, author, text="you stink"):
    said = rooms.say(match, author.pk, text=text)
    report = Report(kind="message", reporter=reporter, subject=author, match=match, message=said)
    reports.file(report)
    return report


def case_url(report):
    return f"/admin/moderation/report/{report.pk}/change/"


def read(match, user):
    return [
        str(message)
        for message in Talk.at([match.code])[match.code].shown_to(rooms.enter(match, user.pk))
    ]


def ticked(page):
    """The names that a form offers to take away, unless the moderator chooses otherwise."""
    return re.findall(r'name="names" value="([^"]*)"[^>]* checked', page.text)
