from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from ludoproject import network


class Invitation(NamedTuple):
    url: str
    qr_code: SafeString
    this_computer_only: bool


def build(request: HttpRequest) -> Invitation:
    """Invite to the requested page, by an address that a friend can reach if there is one."""
    local = network.is_local(split_domain_port(request.get_host())[0])
    if local and settings.NETWORK_URL:
        url, local = settings.NETWORK_URL + request.path, False
    else:
        url = request.build_absolute_uri(request.path)
    qr_code = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff")
    return Invitation(url, mark_safe(qr_code), local)
