from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.matches import play, snapshot
from games.matches.models import Match, Status
from games.web.forms import read_action
from games.web.presenters import invitation, rulebook, table
from games.web.views.acts import perform


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        match = snapshot.load(code)
    except Match.DoesNotExist:
        raise Http404 from None
    context = {
        "code": code,
        "table": table.render(match, request.user.pk),
        "rules_name": rulebook.name(match.rules),
        "rules": rulebook.in_words(match.rules),
        "invitation": invitation.build(request) if match.status == Status.WAITING else None,
    }
    return render(request, "match/page.html", context)


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    """What the socket does, for a page that has none."""
    return perform(
        request, code, lambda user_id: play.submit(code, user_id, read_action(request.POST))
    )


def tidy_link(request: HttpRequest, code: str) -> HttpResponse:
    return redirect("match", code.lower())
