"""Matches as files that `manage.py replay` reads, and a player's own data."""

import json
from collections.abc import AsyncIterator
from typing import cast

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.browsers import address
from accounts.models import User
from games.flows import personal_data
from games.matches import records
from games.matches.choices import PLAYED
from games.matches.models import Match, MatchQuerySet
from games.web.http import paging
from games.web.http.access import in_browser
from games.web.http.rates import Rate, too_many

BATCH = 50
JSON_LINES = "application/jsonl"


@require_safe
@never_cache
def one_match(request: HttpRequest, code: str) -> HttpResponse:
    if seconds := Rate.DOWNLOAD.wait(address(request)):
        return too_many(request, seconds)
    match = get_object_or_404(Match.objects.with_players(), code=code)
    headers = _saved_as(f"ludo-{code}.json")
    return HttpResponse(_line(match), content_type="application/json", headers=headers)


@require_safe
@never_cache
@login_required
def my_matches(request: HttpRequest) -> HttpResponseBase:
    user = cast(User, request.user)
    # A program can read an empty file, but a person would take it for a fault.
    if in_browser(request, JSON_LINES) and not _played_by(user.pk).exists():
        messages.info(request, _("You have not finished a match yet, so there is no file to save."))
        return redirect("history")
    return _streamed(request, f"ludo-{user.username}.jsonl", JSON_LINES, _lines(user.pk))


@require_safe
@never_cache
@login_required
def my_data(request: HttpRequest) -> HttpResponseBase:
    user = cast(User, request.user)
    return _streamed(request, f"ludo-{user.username}-data.json", "application/json", _all(user))


def _streamed(
    request: HttpRequest, name: str, content_type: str, parts: AsyncIterator[str]
) -> HttpResponseBase:
    if seconds := Rate.EXPORT.wait(request.user.pk):
        return too_many(request, seconds)
    headers = _saved_as(name)
    # Django would gzip each part of the stream apart, and browsers read only the first of those.
    headers["Content-Encoding"] = "identity"
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)


async def _all(user: User) -> AsyncIterator[str]:
    account = await sync_to_async(personal_data.collect)(user)
    yield f'{{"account": {json.dumps(account, cls=DjangoJSONEncoder, indent=1)},\n"matches": [\n'
    comma = ""
    async for line in _lines(user.pk):
        yield comma + line
        comma = ","
    yield "]}\n"


async def _lines(user_id: int) -> AsyncIterator[str]:
    """Newest first. It is asynchronous, or Django would gather it all before sending any."""
    mine = _played_by(user_id).with_players()
    cursor = None
    while True:
        page = await sync_to_async(paging.cut)(mine, "ended_at", cursor, BATCH)
        for match in page.rows:
            yield await sync_to_async(_line)(match)
        if not (cursor := page.next):
            return


def _played_by(user_id: int) -> MatchQuerySet:
    return Match.objects.filter(status__in=PLAYED).played_by(user_id)


def _line(match: Match) -> str:
    return json.dumps(records.export(match), separators=(",", ":")) + "\n"


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
