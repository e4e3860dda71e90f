"""Rendering what is pushed with every move. Django's templates would be most of a move's cost."""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, trans_real
from jinja2 import Environment, FileSystemLoader, Template
from markupsafe import Markup

_F = TypeVar("_F", bound=Callable[..., Any])


def remembered(size: int) -> Callable[[_F], _F]:
    """For what is put into words again with each push, though it has not changed."""

    def decorate(function: _F) -> _F:
        @lru_cache(maxsize=size)
        def in_language(language: str, *args: Hashable) -> Any:
            return function(*args)

        return cast(_F, wraps(function)(lambda *args: in_language(get_language(), *args)))

    return decorate


class _Unindented(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return re.sub(r"\n\s+", "\n", source), *rest


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@cache
def _token(color: str) -> SafeString:
    return render_to_string("board/token.svg", {"color": color})


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=_Unindented(settings.BASE_DIR / "templates" / "pushed"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
    )
    catalog = trans_real.translation(language)
    environment.install_gettext_translations(catalog)  # type: ignore[attr-defined]
    environment.globals |= {"url": _url, "token": _token, "part": part, "_": cache(catalog.gettext)}
    return environment


def render(name: str, context: dict[str, Any]) -> SafeString:
    return mark_safe(_template(name, get_language()).render(context))


@lru_cache(maxsize=0 if settings.DEBUG else None)
def _template(name: str, language: str) -> Template:
    template = _environment(language).get_template(f"{name}.jinja")
    template.globals = dict(template.globals)  # each render copies them, and a ChainMap slowly
    return template


@remembered(4096)
def part(name: str, *values: Hashable) -> Markup:
    """A macro of parts.jinja. Most of a push is as in the last, and is not rendered again."""
    return Markup(getattr(_template("parts", get_language()).module, name)(*values))
