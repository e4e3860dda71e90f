from functools import lru_cache

from django.utils import translation


def gettext(message: str) -> str:
    """Django's own takes three times as long, and a move has two dozen messages."""
    return _translated(message, translation.get_language())


@lru_cache(maxsize=2048)
def _translated(message: str, active_language: str) -> str:
    return translation.gettext(message)
