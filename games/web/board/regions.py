"""A region is one element of a page: a template's macro, and the plain values that it draws.

A page that loads has all its regions drawn. A push has those whose values have changed.
"""

from collections import defaultdict
from typing import Any

from django.utils.safestring import SafeString

Region = tuple[Any, ...]  # the macro, and then its arguments
Regions = dict[str, Region]  # by the element's id, in the order of the page


def draw(*groups: Regions) -> dict[str, SafeString]:
    """The HTML by the name of its macro, for a template to put in its place."""
    html: defaultdict[str, SafeString] = defaultdict(SafeString)
    for regions in groups:
        for macro, *values in regions.values():
            html[macro.name] += SafeString(macro(*values))
    return html


def changes(regions: Regions, shown: Regions) -> str:
    """What a page that shows `shown` lacks, as htmx's out-of-band swaps."""
    swaps = [f'<i id="{gone}" hx-swap-oob="delete"></i>' for gone in shown if gone not in regions]
    for name, region in reversed(regions.items()):
        if region != shown.get(name):
            html = str(region[0](*region[1:]))
            # The only regions that come later are a log's entries, and the newest goes on top.
            swaps.append(morph(html) if name in shown else _ON_TOP.format(html))
    return "".join(swaps)


def morph(element: str) -> str:
    """The page keeps its own element, and with it any focus or animation."""
    swap = element.replace(" ", ' hx-swap-oob="morph" ', 1)
    return f"<svg>{swap}</svg>" if swap.startswith("<g ") else swap  # or it would be read as HTML


_ON_TOP = '<ol hx-swap-oob="afterbegin:#entries">{}</ol>'
