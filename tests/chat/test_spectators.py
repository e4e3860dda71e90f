"""At a friends' table, spectators share the players' chat."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.chat import company, rooms
from games.chat.models import Listener, Message, Room
from games.engine import Rules
from games.flows.block import block
from games.flows.close_account import close_account
from games.flows.rename import choose_name
from games.matches import handovers, seating
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation import reports
from games.moderation.models import Report
from games.people import sight
from games.web.chat.consumer import TALKS
from games.web.chat.presenter import Talk
from tests.matches.evening import present, seat_of
from tests.matches.playing import resign
from tests.moderation.judging import read, sanction


@pytest.fixture
def match(time, seat, ann, bob, cat):
    """Ann hosts Bob. Cat watches."""
    match = seat(ann, bob)
    present(match, time, ann, bob, cat)
    return match


def drawn(match, user):
    return Talk.at([match.code])[match.code].render(user.pk, rooms.enter(match, user.pk).apart)


def give(match, time, giver, taker):
    time.stop_for(seconds=1)
    handovers.ask(match.code, taker.pk)
    handovers.give_to_spectator(match.code, giver.pk, seat_of(match, giver), taker.pk)
    time.stop_for(seconds=1)


def evidence(reporter, **about):
    kind = "match" if "match" in about else "player"
    reports.file(report := Report(kind=kind, reporter=reporter, **about))
    return set(report.exhibits.values_list("text", flat=True))


def test_players_and_spectators_read_each_other_and_are_told_so(match, ann, bob, cat):
    rooms.say(match, ann.pk, text="welcome")
    rooms.say(match, cat.pk, phrase="clap")
    for user in (ann, bob, cat):
        assert read(match, user) == ["welcome", "👏"]
        room, watchers = drawn(match, user)
        assert "Players and spectators can read this" in room
        assert "cannot read" not in room
        assert f'id="watcher-{cat.pk}"' in watchers


def test_the_link_alone_reads_nothing_and_whoever_has_read_stays_named(
    match, time, client, ann, dan
):
    said = rooms.say(match, ann.pk, text="family news")
    assert "family news" not in client.get(match.get_absolute_url()).text
    client.force_login(dan)
    page = client.get(match.get_absolute_url()).text
    assert ("family news" in page, "/players/Cat/" in page) == (False, False)
    assert client.get(f"/matches/{match.code}/report/{said.pk}/").status_code == 404
    present(match, time, ann, dan)
    assert read(match, dan) == ["family news"]
    present(match, time, ann)
    room, watchers = drawn(match, ann)
    assert ("Dan" in room, "Dan" in watchers) == (True, False)


def test_speaking_lets_one_in_and_a_refused_message_does_not(match, ann, dan, mod):
    sanction(mod, dan, "mute")
    with pytest.raises(RefusedError, match="muted"):
        rooms.say(match, dan.pk, phrase="hello")
    rooms.say(match, mod.pk, phrase="hello")
    assert ("Dan" in drawn(match, ann).room, read(match, mod)) == (False, ["Hello!"])


def test_nobody_new_comes_in_after_the_end_and_those_who_watched_talk_on(
    match, time, ann, bob, cat, dan
):
    resign(match, bob)
    match.refresh_from_db()
    present(match, time, dan)
    rooms.say(match, cat.pk, text="well done")
    assert (read(match, ann), read(match, dan)) == (["well done"], [])
    with pytest.raises(RefusedError, match="cannot join"):
        rooms.say(match, dan.pk, phrase="hello")


def test_a_full_room_takes_nobody_more(match, time, monkeypatch, ann, cat, dan):
    monkeypatch.setattr(company, "MAX_LISTENERS", 1)
    present(match, time, ann, cat, dan)
    rooms.say(match, cat.pk, text="hi")
    assert (read(match, ann), read(match, dan)) == (["hi"], [])


def test_what_was_said_in_separate_rooms_gains_no_reader_as_seats_change(
    match, time, ann, bob, cat
):
    before = timezone.now() - timedelta(seconds=1)
    for author, room in ((ann, Room.PLAYERS), (cat, Room.SPECTATORS)):
        Message.objects.create(match=match, room=room, author=author, text=room, at=before)
    assert (read(match, bob), read(match, cat)) == (["players"], ["spectators"])
    give(match, time, bob, cat)
    assert (read(match, bob), read(match, cat)) == (["players"], [])


def test_a_table_that_turns_casual_keeps_its_past_and_refuses_a_stale_page(
    client, time, seat, ann, bob, cat
):
    match = seat(ann, bob, seats=3, rated=True)
    rooms.say(match, ann.pk, text="between us")
    rooms.say(match, cat.pk, text="from the stands")
    seating.add_bot(match.code, ann.pk, "random")
    match.refresh_from_db()
    present(match, time, ann, bob, cat)
    client.force_login(ann)
    for room in ("players", "table"):
        answer = client.post(
            f"/matches/{match.code}/say/", {"text": room, "room": room}, follow=True
        )
        assert ("Other people can read" in answer.text) == (room == "players")
    assert read(match, bob) == ["between us", "table"]
    assert read(match, cat) == ["from the stands", "table"]


def test_at_a_public_table_each_reads_the_room_that_they_were_in(time, seat, ann, bob, cat, dan):
    match = seat(ann, bob, visibility="public")
    rooms.say(match, ann.pk, phrase="luck")
    rooms.say(match, dan.pk, phrase="ouch")
    give(match, time, bob, cat)
    rooms.say(match, cat.pk, phrase="thanks")
    rooms.say(match, bob.pk, phrase="hello")
    assert read(match, cat) == ["Thanks!"]
    assert read(match, bob) == ["Good luck!", "Hello!"]
    assert evidence(bob, subject=ann) == {"Good luck!"}
    assert evidence(cat, subject=dan) == {"Ouch!"}
    assert (drawn(match, ann).watchers.count("avatar"), Listener.objects.count()) == (0, 0)


def test_a_partners_line_is_read_by_whoever_had_the_seat_then(
    client, time, seat, ann, bob, cat, dan, mod
):
    match = seat(ann, mod, cat, dan, seats=4, rules=Rules(teams=True))
    rooms.say(match, ann.pk, text="first", to_partner=True)
    give(match, time, mod, bob)
    rooms.say(match, ann.pk, text="second", to_partner=True)
    rooms.say(match, cat.pk, text="their plan", to_partner=True)
    assert (read(match, mod), read(match, bob)) == (["first"], ["second"])
    assert evidence(mod, subject=ann) == evidence(mod, match=match) == {"first"}
    client.force_login(mod)
    assert "their plan" not in client.get("/admin/chat/message/").text


def test_one_who_holds_only_a_guests_seat_is_a_player(time, seat, ann, bob, cat):
    match = seat(ann, bob, visibility="public")
    handovers.give_to_guest(match.code, bob.pk, seat_of(match, bob), "Tot")
    rooms.say(match, cat.pk, phrase="ouch")
    rooms.say(match, bob.pk, phrase="nice")
    assert read(match, ann) == read(match, bob) == ["Nice move!"]


def test_a_players_block_shuts_a_spectator_out_of_everyones_talk(match, ann, bob, cat):
    block(ann.pk, cat.pk)
    rooms.say(match, bob.pk, text="hi")
    assert read(match, cat) == []
    assert "Cat" not in "".join(drawn(match, ann))
    with pytest.raises(RefusedError, match="cannot join"):
        rooms.say(match, cat.pk, phrase="hello")


def test_a_block_between_spectators_parts_only_them(match, time, ann, cat, dan):
    block(cat.pk, dan.pk)
    present(match, time, ann, cat, dan)
    rooms.say(match, dan.pk, text="hi")
    assert (read(match, ann), read(match, cat)) == (["hi"], [])


def test_a_name_only_spectator_types_among_friends_and_not_among_strangers(match, ann, bob, kid):
    Match.objects.update(by_name=True)
    open_club = Match.objects.get()
    for user in (ann, bob):
        rooms.choose_text(open_club, user.pk, True)
    for _before_and_after_coming_in in range(2):
        with pytest.raises(RefusedError, match="adding a password"):
            rooms.choose_text(open_club, kid.pk, True)
        rooms.say(open_club, kid.pk, phrase="hello")
    rooms.say(open_club, ann.pk, text="typed")
    assert read(open_club, kid) == ["Hello!", "Hello!"]
    assert "Little Mia" in drawn(open_club, ann).room
    Match.objects.update(by_name=False)
    assert rooms.say(match, kid.pk, text="hi")


def test_a_spectator_cannot_pass_for_anyone_else(match, time, ann, cat, dan):
    present(match, time, ann, cat, dan)
    choose_name(cat.pk, "Nani")
    assert "@Cat" not in drawn(match, ann).room
    for name in ("Bob", "Nani"):
        choose_name(dan.pk, name)
        assert "@Dan" in drawn(match, ann).room
    assert "@Cat" in drawn(match, ann).room


def test_open_pages_learn_of_each_coming_going_and_change_of_seat(match, time, ann, bob, cat, dan):
    shown = TALKS.changes({match.code: None})
    for change in (
        lambda: present(match, time, ann, bob, cat, dan),
        lambda: present(match, time, ann, bob, cat),
        lambda: handovers.give_to_guest(match.code, bob.pk, seat_of(match, bob), "Tot"),
        lambda: give(match, time, ann, cat),
        lambda: close_account(dan),
    ):
        assert TALKS.changes(shown) == {}
        change()
        assert (shown := TALKS.changes(shown))


def test_a_silent_spectator_can_report_and_be_reported_after_going(match, time, client, ann, cat):
    rooms.say(match, ann.pk, text="you stink")
    present(match, time)
    assert evidence(cat, subject=ann) == evidence(cat, match=match) == {"you stink"}
    client.force_login(ann)
    client.post(f"/matches/{match.code}/report/", {"comment": "Who?", "subject": "Cat"})
    assert Report.objects.get(reporter=ann).subject == cat


def test_a_crowds_talk_does_not_push_the_reported_words_out_of_the_evidence(match, ann, bob, cat):
    rooms.say(match, cat.pk, text="you stink")
    for _ in range(reports.LINES_BEFORE):
        rooms.say(match, bob.pk, phrase="nice")
    assert "you stink" in evidence(ann, subject=cat)


def test_spectators_and_former_holders_have_met_the_table(match, time, ann, bob, cat, dan, kid):
    present(match, time, ann, bob, kid)
    assert [bool(sight.seen_by(one, [kid])) for one in (ann, cat, dan)] == [True, True, False]
    give(match, time, bob, kid)
    handovers.give_to_bot(match.code, kid.pk, seat_of(match, kid))
    Listener.objects.all().delete()
    assert [bool(sight.seen_by(one, [kid])) for one in (ann, bob, cat)] == [True, True, False]
