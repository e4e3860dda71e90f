from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from runtime import outages


def render(error: BaseException | None) -> str:
    """The notice that a table shows while the database takes no moves. Empty, it takes it back."""
    if error is None:
        notice = ""
    elif outages.failed_disk(error):
        notice = _("Play is paused: the site’s disk is full or broken. Nothing is lost.")
    else:
        notice = _("Play is paused: the site is waiting for its database. Nothing is lost.")
    return render_to_string("live/notice.html", {"notice": notice})
