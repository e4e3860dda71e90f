"""The templates of what is pushed with every move. Django's own would be most of its cost."""

import re
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.template import engines
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.safestring import SafeString
from jinja2 import Environment
from jinja2.ext import Extension

from games.matches import timing
from games.matches.choices import Preset
from games.web.board import hints, narration, position
from games.web.board.geometry import PLANS
from games.web.board.words import gettext


@lru_cache(maxsize=0 if settings.DEBUG else None)
def macros(template: str) -> Any:
    """The macros of one `.jinja` file, as attributes."""
    return engines["jinja2"].get_template(f"{template}.jinja").template.module  # type: ignore[attr-defined]


def environment(**options: Any) -> Environment:
    """For Django's Jinja backend, which the settings point here."""
    # The board is numbers and the engine's own names, and escaping those is much of a move's cost.
    options["autoescape"] = lambda template: template != "board/board.jinja"
    jinja = Environment(extensions=["jinja2.ext.i18n", _Unindented], trim_blocks=True, **options)
    jinja.install_gettext_callables(gettext, translation.ngettext)  # type: ignore[attr-defined]
    jinja.globals |= {
        "_": gettext,
        "pgettext": translation.pgettext,
        "now": lambda: round(timezone.now().timestamp() * 1000),
        "nudge_after": round(timing.TO_NUDGE.total_seconds() * 1000),
        "stand_in_after": round(timing.TO_STAND_IN.total_seconds() * 1000),
        "preset_of": Preset.of,
        "plans": PLANS,
        "url": _url,
        "token": _token,
        # A region's values are compared first, and put into words only if they have changed.
        "tell": narration.tell,
        "explain": hints.explain,
        "in_words": position.in_words,
        "numbering": position.numbering,
    }
    return jinja


class _Unindented(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s+", "\n", source)


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@cache
def _token(color: str) -> SafeString:
    return render_to_string("board/token.svg", {"color": color})
