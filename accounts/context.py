import re
from typing import cast

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import SiteSettings


def site_of(request: HttpRequest) -> SiteSettings:
    """Read once for each request, however many ask."""
    if "site_settings" not in vars(request):
        vars(request)["site_settings"] = SiteSettings.read()
    return cast(SiteSettings, vars(request)["site_settings"])


def note_link(request: HttpRequest) -> None:
    """That this visitor holds a link which lets people into a private site."""
    vars(request)["has_link"] = True


def is_outside(request: HttpRequest) -> bool:
    """Asked once for each request, unless it logs someone in or out."""
    known, user_id = vars(request).setdefault("is_outside", {}), request.user.pk
    if user_id not in known:
        known[user_id] = bool(site_of(request).outsiders([user_id]))
    return bool(known[user_id])


def lacks_link(request: HttpRequest) -> bool:
    """Whether only an admin's invitation could get them an account."""
    return site_of(request).is_private and "has_link" not in vars(request)


def for_page(request: HttpRequest) -> dict[str, object]:
    came_from = re.sub(r"^\w+://[^/]*", "", request.headers.get("Referer", ""))
    return {
        # Lazy, so that only a whole page pays for the query.
        "site_settings": SimpleLazyObject(lambda: site_of(request)),
        "is_outside": lambda: hasattr(request, "user") and is_outside(request),
        "is_inside": lambda: (
            hasattr(request, "user") and request.user.is_authenticated and not is_outside(request)
        ),
        "lacks_link": lambda: lacks_link(request),
        # Where to see this page again. If it answers a form, that is the form's own page.
        "page_address": request.get_full_path() if request.method == "GET" else came_from,
    }
