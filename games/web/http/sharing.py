from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from runtime import network


class Link(NamedTuple):
    url: str
    words: str  # to go before it in a chat
    code: str  # in two halves, for reading aloud
    qr_code: SafeString
    this_computer_only: bool

    @property
    def is_on_home_network(self) -> bool:
        """There nobody knows the site's address, so it has to be read out."""
        return self.url.startswith("http:") and not self.this_computer_only


class Preview(NamedTuple):
    """What a chat app shows for a link."""

    title: str
    description: str
    outcome: str = ""  # it takes the title's place, where there is one


def build(request: HttpRequest, words: str = "", code: str = "", path: str = "") -> Link:
    url = network.shareable(request, path or request.path)
    qr_code = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff")
    halves = f"{code[:5]} {code[5:]}".strip().upper()
    is_local = network.is_local(urlsplit(url).hostname or "")
    return Link(url, words, halves, mark_safe(qr_code), is_local)
