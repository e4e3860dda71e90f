"""Keeping a private site private through a restore, by a mark outside the database.

A backup from before the site was private would otherwise open it to all.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from accounts.models import SiteSettings
from games.flows import old_links


def note() -> None:
    with suppress(OSError):
        if SiteSettings.read().is_private:
            _mark().touch()
        else:
            _mark().unlink(missing_ok=True)


def put_back() -> None:
    if _mark().exists() and not (site := SiteSettings.read()).is_private:
        site.audience = SiteSettings.Audience.MY_PEOPLE
        site.save()
        old_links.end_for_all()


def _mark() -> Path:
    return Path(settings.DATA_DIR, "private")
