import re

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import SiteSettings


def for_page(request: HttpRequest) -> dict[str, object]:
    came_from = re.sub(r"^\w+://[^/]*", "", request.headers.get("Referer", ""))
    return {
        # Lazy, so that only a whole page pays for the query.
        "site_settings": SimpleLazyObject(SiteSettings.read),
        # Where to see this page again. If it answers a form, that is the form's own page.
        "page_address": request.get_full_path() if request.method == "GET" else came_from,
    }
