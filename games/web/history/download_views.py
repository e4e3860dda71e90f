"""Matches as files that `manage.py replay` reads, and a player's own data."""

import json
import zlib
from collections.abc import AsyncIterator
from io import StringIO
from typing import cast

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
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
from games.web.http.access import in_browser
from games.web.http.rates import Rate, too_many

BATCH = 50
GZIP_LEVEL = 1  # a ninth of the size. Level 6 saves a fifth more, in three times as long
JSON_LINES = "application/jsonl"


@require_safe
@never_cache
def one_match(request: HttpRequest, code: str) -> HttpResponse:
    # Each result fetches one to check its dice, and a whole class may share an address.
    if seconds := Rate.DOWNLOAD.wait(request.user.pk or address(request)):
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
    headers = _saved_as(name) | {"Vary": "Accept-Encoding"}
    if not re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        return StreamingHttpResponse(parts, content_type=content_type, headers=headers)
    headers["Content-Encoding"] = "gzip"
    return StreamingHttpResponse(_gzipped(parts), content_type=content_type, headers=headers)


async def _gzipped(parts: AsyncIterator[str]) -> AsyncIterator[bytes]:
    """Django would gzip each part apart, and browsers read only the first of those."""
    packer = zlib.compressobj(GZIP_LEVEL, wbits=zlib.MAX_WBITS + 16)  # with gzip's header
    async for part in parts:
        yield await sync_to_async(packer.compress)(part.encode())
    yield packer.flush()


async def _all(user: User) -> AsyncIterator[str]:
    yield f'{{"account": {await sync_to_async(_account)(user)},\n"matches": [\n'
    async for part in _lines(user.pk, between=","):
        yield part
    yield "]}\n"


def _account(user: User) -> str:
    # `dumps` would first list every comma, at ten times the memory.
    json.dump(personal_data.collect(user), text := StringIO(), cls=DjangoJSONEncoder, indent=1)
    return text.getvalue()


async def _lines(user_id: int, between: str = "") -> AsyncIterator[str]:
    """Newest first. It is asynchronous, or Django would gather it all before sending any."""
    mine = _played_by(user_id).order_by("-ended_at", "-pk").values_list("pk", flat=True)
    match_ids = [pk async for pk in mine]
    for first in range(0, len(match_ids), BATCH):
        lines = await sync_to_async(_some_lines)(match_ids[first : first + BATCH])
        yield (between if first else "") + between.join(lines)


def _some_lines(match_ids: list[int]) -> list[str]:
    matches = Match.objects.with_players().in_bulk(match_ids)
    return [_line(matches[pk]) for pk in match_ids]


def _played_by(user_id: int) -> MatchQuerySet:
    return Match.objects.filter(status__in=PLAYED).played_by(user_id)


def _line(match: Match) -> str:
    return records.as_json(match) + "\n"


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
