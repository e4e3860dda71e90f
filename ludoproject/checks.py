from django.conf import settings
from django.core import checks

from ludoproject import datadir

# A held click must be answered before the page gives up on its socket.
MAX_PACE = 3


def data_folder_is_writable(**kwargs: object) -> list[checks.CheckMessage]:
    problem = datadir.problem(settings.DATA_DIR)
    return [checks.Error(problem, id="ludo.E001")] if problem else []


def pace_is_a_small_number(**kwargs: object) -> list[checks.CheckMessage]:
    if 0 <= settings.PACE <= MAX_PACE:
        return []
    return [
        checks.Error(
            f"LUDO_PACE must be a number from 0 to {MAX_PACE}.",
            hint="1 is the usual pace, and 2 keeps each roll up twice as long.",
            id="ludo.E002",
        )
    ]


def mailed_links_name_this_site(**kwargs: object) -> list[checks.CheckMessage]:
    if not settings.MAIL_CONFIGURED or "*" not in settings.ALLOWED_HOSTS:
        return []
    return [
        checks.Warning(
            "With any host name allowed, a forged request can point a reset link at another site.",
            hint="Set LUDO_ALLOWED_HOSTS to this site's names.",
            id="ludo.W001",
        )
    ]
