"""The switch that every page has."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import languages
from games.web.http.access import next_page


# So that it works from an error page and from an old tab, neither of which has a good token.
# Another site's form comes without the login's cookie, and so cannot reach the account.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    response = HttpResponseRedirect(next_page(request))
    if language := languages.offered(request.POST.get("language")):
        languages.choose(request, response, language)
    else:
        messages.error(request, _("This site does not have that language."))
    return response
