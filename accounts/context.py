from django.http import HttpRequest

from accounts.models import SiteSettings


def site(request: HttpRequest) -> dict[str, object]:
    """Uncalled, so that only a whole page pays for the query."""
    return {"site_settings": SiteSettings.read}
