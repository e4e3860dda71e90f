import json
import zlib

import pytest
from allauth.account.models import EmailAddress
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from accounts.models import User
from games.chat import rooms
from games.flows import judge
from games.flows.block import block
from games.flows.close_account import close_account
from games.matches import seating
from games.matches.models import MatchEvent
from games.moderation.models import Exhibit
from tests.matches.playing import now
from tests.moderation.judging import report_message, sanction
from tests.ratings.standings import everything, mismatches
from tests.visitors import PASSWORD

TRACES = ["Zelda", "zelda@example.org", "my own words", "Little Zed"]


@pytest.fixture
def zelda(client, seat, won, mod, bob, cat):
    user = User.objects.create_user("Zelda", "zelda@example.org", PASSWORD)
    address = EmailAddress.objects.create(user=user, email=user.email)
    for row in (user, address):
        LogEntry.objects.log_actions(mod.pk, [row], CHANGE)
    won(user, bob, rolls=10)
    family = seat(user, seats=2)
    seating.add_guest(family.code, user.pk, "Little Zed")
    user.report = report_message(bob, seat(user, bob), user, "my own words")
    rooms.say(user.report.match, bob.pk, text="a reply")
    sanction(mod, user, "rename", new_name="Zelda2")
    block(user.pk, cat.pk)
    client.force_login(user)
    return user


def traces():
    stored = str([list(model.objects.values_list()) for model in apps.get_models()])
    return [trace for trace in TRACES if trace in stored]


def test_closing_erases_the_person_and_keeps_the_matches(client, time, zelda, mod, bob):
    ratings = everything()
    assert "not your password" in client.post("/accounts/close/", {"password": "guess"}).text
    assert traces() == TRACES
    page = client.post("/accounts/close/", {"password": PASSWORD}, follow=True)
    assert "Your account is closed" in page.text
    time.tick()
    assert now(zelda.report.match).status == "finished"
    assert (everything(), mismatches()) == (ratings, [])
    assert f"closed-{zelda.pk}" in client.get("/matches/?player=bob").text
    assert not client.login(username=f"closed-{zelda.pk}", password=PASSWORD)

    assert Exhibit.objects.get().text == "my own words"
    zelda.report.refresh_from_db()
    judge.decide(mod, judge.Case.of(zelda.report), judge.Decision("Gone."))
    assert traces() == []


def test_nobody_can_pose_as_a_closed_account(client, db):
    form = {"username": "Eve", "handle": "Closed-9"}
    assert "for closed accounts" in client.post("/accounts/signup/", form).text
    client.post("/accounts/signup/", {"username": "Closed-9", "password1": PASSWORD})
    assert not User.objects.filter(username__iregex=r"^closed-\d+$")


@async_to_sync
async def gather(response):
    return b"".join([part async for part in response])


def test_my_data_is_one_gzip_stream_of_every_match_newest_first(client, won, ann, bob, monkeypatch):
    monkeypatch.setattr("games.web.history.download_views.BATCH", 2)
    codes = [won(ann, bob).code for _ in range(3)]
    client.force_login(ann)
    sent = gather(client.get("/accounts/data.json", headers={"Accept-Encoding": "gzip"}))
    matches = json.loads(zlib.decompress(sent, wbits=31))["matches"]  # as a browser, only the first
    assert [match["code"] for match in matches] == codes[::-1]
    times = MatchEvent.objects.filter(match__code=codes[-1]).order_by("seq")
    assert [event["at"] for event in matches[0]["events"]] == [
        f"{entry.at:%Y-%m-%dT%H:%M:%S}.{entry.at.microsecond // 1000:03}Z" for entry in times
    ]


def test_my_data_has_what_is_mine_and_nothing_of_others(client, zelda):
    text = gather(client.get("/accounts/data.json")).decode()
    account, [match] = json.loads(text).values()
    assert (account["emails"], account["blocked"]) == (["zelda@example.org"], ["Cat"])
    assert [message["text"] for message in account["messages"]] == ["my own words"]
    assert (account["ratings"][0]["code"], account["reports"]) == (match["code"], [])
    assert account["sanctions"][0]["reason"] == "Rudeness."
    assert not any(other in text for other in ("a reply", "argon2", "Mod"))


def test_open_pages_are_told_in_the_commit_that_ends_their_login(ann, monkeypatch):
    told = []
    monkeypatch.setattr("runtime.sockets.after_commit", lambda group, message: told.append(message))
    monkeypatch.setattr("games.flows.close_account.finish", lambda *args: None)
    close_account(ann)
    assert (ann.is_active, told) == (False, [{"type": "account.closed"}])
