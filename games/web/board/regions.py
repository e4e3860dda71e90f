"""A region is one element of a page: a template's macro, and the plain values that it draws.

A page that loads has all its regions drawn. A push has those whose values have changed.
"""

from collections import defaultdict
from typing import Any

from django.utils.safestring import SafeString

Region = tuple[Any, ...]  # the macro, and then its arguments
Regions = dict[str, Region]  # by the element's id, in the order of the page

_ON_TOP = '<ol hx-swap-oob="afterbegin:#entries">{}</ol>'
_DELETE = '<i id="{}" hx-swap-oob="delete"></i>'


def draw(*groups: Regions) -> dict[str, SafeString]:
    """For a template to put in place: each region by its id, and all of a macro's by its name."""
    html: defaultdict[str, SafeString] = defaultdict(SafeString)
    for regions in groups:
        for name, (macro, *values) in regions.items():
            drawn = SafeString(macro(*values))
            for key in {name, macro.name}:
                html[key] += drawn
    return html


class Changes:
    """What pages lack, as htmx's out-of-band swaps. Pages that are in step share an answer."""

    def __init__(self) -> None:
        # By identity. What is asked about is kept, so that nothing else can come to have its id.
        self._answers: dict[tuple[int, int], tuple[str, Regions, Regions]] = {}
        self._morphs: dict[int, str] = {}

    def between(self, shown: Regions, regions: Regions) -> str:
        if (key := (id(shown), id(regions))) not in self._answers:
            changed = [one for one in regions.items() if one[1] != shown.get(one[0])]
            swaps = [self._swap(region, name in shown) for name, region in reversed(changed)]
            swaps += map(_DELETE.format, shown.keys() - regions.keys())
            self._answers[key] = "".join(swaps), shown, regions
        return self._answers[key][0]

    def _swap(self, region: Region, is_shown: bool) -> str:
        if not is_shown:  # only a log's entries come later, and the newest goes on top
            return _ON_TOP.format(region[0](*region[1:]))
        if id(region) not in self._morphs:
            self._morphs[id(region)] = morph(str(region[0](*region[1:])))
        return self._morphs[id(region)]


def morph(element: str) -> str:
    """The page keeps its own element, and with it any focus or animation."""
    swap = element.replace(" ", ' hx-swap-oob="morph" ', 1)
    return f"<svg>{swap}</svg>" if swap.startswith("<g ") else swap  # or it would be read as HTML
