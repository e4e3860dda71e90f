"""Rendering what is pushed with every move. Django's templates would be most of a move's cost."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.template import engines
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import Environment, Template
from jinja2.ext import Extension

from games.matches.snapshot import TEAM_BADGES

Function = TypeVar("Function", bound=Callable[..., Any])

_language: ContextVar[str | None] = ContextVar("language", default=None)


def in_one_language(draw: Function) -> Function:
    """Asks Django for the language once. Asking for each part would be a tenth of the work."""

    @wraps(draw)
    def pinned(*arguments: object) -> object:
        token = _language.set(translation.get_language())
        try:
            return draw(*arguments)
        finally:
            _language.reset(token)

    return cast(Function, pinned)


def per_language(remembered: int) -> Callable[[Function], Function]:
    """`lru_cache` for whatever holds words, or all would get the first reader's language."""

    def decorate(function: Function) -> Function:
        @cache  # one for each, so that a language which nobody reads costs no memory
        def in_language(language: str) -> Callable[..., object]:
            return lru_cache(0 if settings.DEBUG else remembered)(function)

        @wraps(function)
        def cached(*arguments: object) -> object:
            return in_language(_language.get() or translation.get_language())(*arguments)

        return cast(Function, cached)

    return decorate


gettext = per_language(1024)(translation.gettext)


class _Unindented(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s+", "\n", source)


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@cache
def _token(color: str) -> SafeString:
    return render_to_string("board/token.svg", {"color": color})


def _one_line(html: str) -> SafeString:
    """For an element with `data-line`, which a page skips while it stays the same."""
    return SafeString("\n" + html.strip().replace("\n", " ") + "\n")


def environment(**options: Any) -> Environment:
    """For Django's Jinja backend, which the settings point here."""
    jinja = Environment(extensions=["jinja2.ext.i18n", _Unindented], trim_blocks=True, **options)
    jinja.install_gettext_callables(gettext, translation.ngettext)  # type: ignore[attr-defined]
    jinja.globals |= {"url": _url, "token": _token, "team_badges": TEAM_BADGES, "_": gettext}
    jinja.filters["one_line"] = _one_line
    return jinja


def render(name: str, context: dict[str, Any]) -> SafeString:
    return SafeString(_template(name).render(context))


@lru_cache(maxsize=0 if settings.DEBUG else None)
def _template(name: str) -> Template:
    template: Template = engines["jinja2"].get_template(f"{name}.jinja").template  # type: ignore[attr-defined]
    template.globals = dict(template.globals)  # each render copies them, and a ChainMap slowly
    return template


def part(
    template: str, macro: str, remembered: int = 512, *, words: bool = True
) -> Callable[..., SafeString]:
    """A macro whose results are kept. Most of a push is as in the last, or as in a neighbor's."""

    def draw(*values: object) -> SafeString:
        return SafeString(getattr(_template(template).module, macro)(*values))

    kept = per_language(remembered) if words or settings.DEBUG else lru_cache(remembered)
    return kept(draw)


def frame(name: str) -> Callable[[Mapping[str, str]], tuple[str, ...]]:
    """A template that is rendered once. Filling it puts a part at each `gap("name")`.

    The result stays in pieces, so that a push costs nothing for those that are as in the last.
    """

    @per_language(16)
    def split() -> list[str]:
        return render(name, {"gap": "\0{}\0".format}).split("\0")

    def fill(parts: Mapping[str, str]) -> tuple[str, ...]:
        pieces = split().copy()
        pieces[1::2] = map(parts.__getitem__, pieces[1::2])
        return tuple(pieces)

    return fill


def joined(html: Iterable[str]) -> SafeString:
    return SafeString("".join(html))
