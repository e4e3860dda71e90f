from html import unescape

import pytest

from accounts.models import Block
from games.chat import rooms
from games.chat.models import Message
from games.engine import PRESETS
from games.matches import seating
from games.matches.errors import RefusedError
from tests.matches.playing import resign
from tests.moderation.judging import read, sanction


@pytest.fixture
def say(client, seat, ann, bob):
    """Post as Ann at a private table, and return the refusal if there is one."""
    match = seat(ann, bob)
    client.force_login(ann)

    def say(**form):
        answer = client.post(f"/matches/{match.code}/say/", form, headers={"HX-Request": "true"})
        assert ("chat-sent" in answer.get("HX-Trigger", "")) == (answer.status_code == 204)
        return unescape(answer.text)

    say.match = match
    return say


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  well\r\n\tplayed ", "well played"),
        ("लूडो 好 مرحبا 👨\u200d👩\u200d👧 🇮🇳", "लूडो 好 مرحبا 👨\u200d👩\u200d👧 🇮🇳"),
        ("a\x00b\u202ec", "abc"),
        ("🎲" * 200, "🎲" * 200),
        ("e\u0301" * 200, "é" * 200),
    ],
    ids=["spaces", "scripts", "controls", "emoji", "accents"],
)
def test_any_script_is_kept_and_what_would_garble_a_page_is_not(say, bob, typed, kept):
    assert say(text=typed) == ""
    assert read(say.match, bob) == [kept]


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"text": "x" * 201}, "That has 201 characters, and the limit is 200."),
        ({"text": "x" * 100_000}, "the limit is 200"),
        ({"text": " \u200b\u3164\u2800 "}, "Write something first."),
        ({}, "Write something first."),
        ({"phrase": "you lose"}, "no such phrase"),
    ],
)
def test_a_bad_message_is_refused_by_its_cause(say, form, refusal):
    assert refusal in say(**form)
    assert not Message.objects.exists()


def test_the_seventh_message_in_a_burst_is_refused(say):
    assert [say(phrase="hello") for _ in range(6)] == [""] * 6
    assert "too fast" in say(text="more")


def test_text_stays_text_on_the_table_the_replay_and_the_report_form(say, client, bob):
    say(text="<img src=x> {{ 7 }}")
    client.force_login(bob)
    path = say.match.get_absolute_url()
    pages = [client.get(path), client.get(f"{path}report/{Message.objects.get().pk}/")]
    resign(say.match, bob)
    for page in [*pages, client.get(path)]:
        assert "&lt;img src=x&gt; {{ 7 }}" in page.text


@pytest.mark.parametrize("table", [{"visibility": "public"}, {"paired": True}])
def test_among_strangers_text_passes_only_between_those_who_chose_it(seat, ann, bob, cat, table):
    match = seat(ann, bob, cat, seats=3, **table)
    rooms.say(match, ann.pk, phrase="luck")
    for chooser in (ann, bob):
        with pytest.raises(RefusedError, match="Only phrases"):
            rooms.say(match, ann.pk, text="hi")
        rooms.choose_text(match, chooser.pk, True)
    rooms.say(match, ann.pk, text="hi")
    assert (read(match, bob), read(match, cat)) == (["Good luck!", "hi"], ["Good luck!"])
    with pytest.raises(RefusedError, match="Only phrases"):
        rooms.say(match, cat.pk, text="hi")


def test_a_friend_can_switch_typing_off(say, bob):
    rooms.choose_text(say.match, bob.pk, False)
    assert "Only phrases" in say(text="hi")


@pytest.mark.parametrize(
    "table", [{"visibility": "public"}, {"rated": True, "rules": PRESETS["official"]}]
)
def test_the_rooms_are_apart_and_a_visitor_is_in_neither(client, seat, ann, bob, cat, dan, table):
    match = seat(ann, bob, seats=4, **table)
    for user in (ann, bob, cat, dan):
        rooms.choose_text(match, user.pk, True)
    seating.invite(match.code, ann.pk, dan)
    rooms.say(match, ann.pk, text="among players")
    advice = rooms.say(match, cat.pk, text="move pawn 2")
    assert (read(match, bob), read(match, cat)) == (["among players"], ["move pawn 2"])
    assert 'id="chat"' not in client.get(match.get_absolute_url()).text
    assert read(match, dan) == ["among players"]  # though he has yet to accept
    client.force_login(dan)
    assert client.get(f"/matches/{match.code}/report/{advice.pk}/").status_code == 404


def test_chat_closes_an_hour_after_the_match(time, say, bob):
    resign(say.match, bob)
    time.stop_for(minutes=59)
    assert say(phrase="good_game") == ""
    time.stop_for(minutes=1)
    assert "closed an hour after" in say(phrase="hello")


def test_a_match_against_bots_loads_no_chat(client, seat, ann):
    match = seat(ann)
    seating.add_bot(match.code, ann.pk, "random")
    client.force_login(ann)
    page = client.get(match.get_absolute_url()).text
    assert ('id="chat"' in page, "static/chat/" in page) == (False, False)


def test_a_reaction_is_under_the_limits_blocks_and_mutes_of_chat(say, ann, bob, mod):
    assert say(phrase="clap") == ""
    assert read(say.match, bob) == ["👏"]
    Block.objects.create(blocker=bob, blocked=ann)
    assert read(say.match, bob) == []
    sanction(mod, ann, "mute")
    assert "muted" in say(phrase="clap")
    assert "too fast" in [say(phrase="fire") for _ in range(5)][-1]
