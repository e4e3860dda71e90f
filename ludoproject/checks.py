from django.conf import settings
from django.core import checks

from ludoproject import datadir


def data_folder_is_writable(**kwargs: object) -> list[checks.CheckMessage]:
    problem = datadir.problem(settings.DATA_DIR)
    return [checks.Error(problem, id="ludo.E001")] if problem else []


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
