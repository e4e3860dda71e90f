"""Drawing once what a crowd will read."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.utils import translation

Function = TypeVar("Function", bound=Callable[..., Any])


def per_language(remembered: int) -> Callable[[Function], Function]:
    """`lru_cache` for whatever holds words, or all would get the first reader's language."""

    def decorate(function: Function) -> Function:
        @cache  # one for each, so that a language which nobody reads costs no memory
        def in_language(language: str) -> Callable[..., object]:
            return lru_cache(0 if settings.DEBUG else remembered)(function)

        @wraps(function)
        def cached(*arguments: object) -> object:
            return in_language(translation.get_language())(*arguments)

        return cast(Function, cached)

    return decorate
