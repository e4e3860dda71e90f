"""A quicker `gettext`. Django's would be a sixth of a move's drawing."""

from contextvars import ContextVar
from functools import lru_cache

from django.utils import translation

# The active one, for as long as someone knows it. Asking Django is the slow part.
language: ContextVar[str | None] = ContextVar("language", default=None)


def gettext(message: str) -> str:
    return _translated(message, language.get() or translation.get_language())


@lru_cache(maxsize=2048)
def _translated(message: str, active_language: str) -> str:
    return translation.gettext(message)
