import pytest

from games.chat import rooms
from games.lobby import presence
from games.matches import handovers, questions
from games.matches.choices import Question
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.notices.models import Notice
from games.tournaments import entrants, evenings, organising, screens, snapshot
from games.tournaments.models import Tournament
from games.web.chat.consumer import TALKS
from games.web.chat.presenter import Talk
from tests.matches.evening import mismatches, told
from tests.matches.playing import now, play_for_real, play_on
from tests.people.test_sight import club_of
from tests.tournaments.arenas import look_at
from tests.tournaments.holding import TERMS, crowd


class Evening:
    def __init__(self, time, count):
        self.time, self.people = time, crowd(count)
        self.club = club_of(*self.people)
        self.club.preset = "quick"
        self.club.save()
        self.code = evenings.begin(self.club.code, self.people[-1].pk).code

    def gather(self, *people):
        """They look at it, and keep any seat of theirs."""
        look_at(self.code, *people)
        for _step in range(2):
            for name, page in presence.pages.items():
                seats = [p.seat_id for m in self.live() for p in now(m).hand(page.user_id)]
                presence.pages[name] = page._replace(seat_ids=tuple(seats))
            self.time.run_for(seconds=19)
        return self.live()

    def finish(self):
        [table] = self.gather(*self.people)
        play_for_real(table)
        with organising.own(self.code, self.people[0].pk) as locked:
            organising.finish(locked)
        self.time.run_for(seconds=40)

    def live(self):
        return list(Match.objects.open().filter(tournament_code=self.code).order_by("pk"))

    @property
    def now(self):
        return Tournament.objects.get(code=self.code)


def test_one_tap_calls_the_members_and_seats_those_who_look_at_one_table(time, ann):
    evening = Evening(time, 7)
    *here, elsewhere, caller = evening.people
    assert evenings.begin(evening.club.code, here[1].pk).code == evening.code
    with pytest.raises(RefusedError):
        evenings.begin(evening.club.code, ann.pk)
    [table] = evening.gather(*here, caller, ann)
    assert (table.seat_count, table.binding, table.club_id) == (6, False, evening.club.pk)
    assert told(elsewhere) == {"tournament.evening"}


@pytest.mark.parametrize("waits", [True, False])
def test_it_waits_for_every_table_unless_told_not_to(time, waits):
    evening = Evening(time, 8)
    first, second = evening.gather(*evening.people)
    evenings.choose_waiting(evening.code, evening.people[0].pk, waits_for_all=waits)
    play_on(first, 10_000)
    assert len(evening.gather(*evening.people)) == (1 if waits else 2)
    play_on(second, 10_000)
    assert [match.seat_count for match in evening.gather(*evening.people)] == [4, 4]
    assert mismatches() == []


@pytest.mark.parametrize(
    ("goes_on", "words"), [(True, "Play together"), (False, "See the results")]
)
def test_a_result_offers_more_play_only_while_it_goes_on(client, time, goes_on, words):
    evening = Evening(time, 2)
    [table] = evening.gather(*evening.people)
    if goes_on:
        play_on(table, 10_000)
    else:
        with organising.own(evening.code, evening.people[0].pk) as event:
            organising.finish(event)
        evening.gather(*evening.people)
    client.force_login(evening.people[0])
    page = client.get(table.get_absolute_url()).text
    assert f'href="/tournaments/{evening.code}/">{words}<' in page
    assert goes_on or "streamers" not in page


def test_a_seat_that_changes_hands_scores_for_its_longest_holder(time):
    evening = Evening(time, 3)
    late, leaver, stays = evening.people
    [table] = evening.gather(*evening.people[1:])
    evening.gather(*evening.people)
    handovers.ask(table.code, late.pk)
    handovers.give_to_spectator(
        table.code, leaver.pk, now(table).player(leaver.pk).seat_id, late.pk
    )
    time.run_for(seconds=3)
    [listed] = snapshot.load(evening.code).fixtures
    assert {slot.entrant.user for slot in listed.slots.all()} == {late, stays}
    play_on(table, 10_000)
    time.run_for(seconds=3)
    played = {e.user: row.rounds for e, row in snapshot.read(evening.now).standings}
    assert (played[late], played[leaver], mismatches()) == (1, 0, [])


def test_its_tables_share_one_chat_which_its_own_page_shows_too(time, client, seat, ann):
    evening = Evening(time, 8)
    first, second = evening.gather(*evening.people)
    speaker, reader = (match.seats.first().user for match in (first, second))
    known = TALKS.changes({second.code: None})
    said = rooms.say(first, speaker.pk, text="Who is winning there?")
    assert "winning" in TALKS.changes(known)[second.code].render(reader.pk, set()).room
    assert "winning" not in Talk.at([second.code])[second.code].render(ann.pk, set()).room
    client.force_login(reader)
    assert "winning" in client.get(evening.now.get_absolute_url()).text
    assert client.get(f"/matches/{second.code}/report/{said.pk}/").status_code == 200
    assert client.get(f"/matches/{seat(reader, ann).code}/report/{said.pk}/").status_code == 404


def test_its_chat_is_open_to_a_late_member_and_shut_to_a_stranger_with_a_link(time, client, ann):
    evening = Evening(time, 3)
    late, *early = evening.people
    [table] = evening.gather(*early)
    rooms.say(table, early[0].pk, text="Dinner at eight")
    with pytest.raises(RefusedError, match="cannot join"):
        rooms.say(table, ann.pk, phrase="hello")
    for user, reads in [(late, True), (ann, False)]:
        client.force_login(user)
        assert ("Dinner" in client.get(table.get_absolute_url()).text) == reads


def test_one_alone_with_a_bot_earns_nothing_by_finishing_early(time):
    evening = Evening(time, 1)
    [alone] = evening.people
    evening.gather(alone)
    entrants.play_a_bot(evening.code, alone.pk)
    play_for_real(table := evening.live()[0])
    questions.ask(table.code, alone.pk, Question.FINISH)
    questions.answer(table.code, alone.pk, now(table).asked_at, agrees=True)
    time.run_for(seconds=3)
    [(_entrant, row)] = snapshot.read(evening.now).standings
    assert (now(table).status, row.rounds, row.points, mismatches()) == ("finished", 0, 0, [])


def test_it_ends_when_all_have_gone_and_leaves_a_paused_table_as_it_is(time):
    evening = Evening(time, 2)
    play_on(evening.gather(*evening.people)[0], 10_000)
    [table] = evening.gather(*evening.people)
    for person in evening.people:
        questions.ask(table.code, person.pk, Question.PAUSE)
    look_at(evening.code)
    time.run_for(seconds=21 * 60)
    assert (evening.now.phase, bool(now(table).paused_at), mismatches()) == ("finished", True, [])


def test_the_screen_needs_no_login_follows_the_evening_and_can_be_replaced(time, client):
    evening = Evening(time, 2)
    owner, address = evening.people[0], screens.of(evening.club).get_absolute_url()
    page = client.get(address).text
    assert evening.club.key in page
    assert "side gathering" in page
    assert "site-header" not in page
    [table] = evening.gather(*evening.people)
    page = client.get(address).text
    assert "side playing tables-1" in page
    assert table.code not in page
    client.force_login(owner)
    for _tap in range(2):
        client.post(f"/clubs/{evening.club.code}/screen/", {"key": address.split("/")[2]})
    assert client.get(address).status_code == 404
    assert client.get(screens.of(evening.club).get_absolute_url()).status_code == 200


def test_its_podium_leaves_the_screen_when_the_club_makes_a_tournament(time):
    evening = Evening(time, 2)
    owner, screen = evening.people[0], screens.of(evening.club)
    evening.finish()
    assert (screens.shown_on(screen), evening.now.phase) == (evening.now, "finished")
    terms = TERMS | {"club": evening.club, "visibility": "private"}
    following = organising.create(owner.pk, terms, plays=False)
    assert screens.shown_on(screen) == following


def news_of(evening):
    notices = Notice.objects.filter(key=evening.code).exclude(kind="tournament.evening")
    return {str(notice).replace(evening.club.name, "5B") for notice in notices}


def test_its_end_is_not_told_as_the_end_of_its_club(time):
    evening = Evening(time, 2)
    play_on(evening.gather(*evening.people)[0], 10_000)
    look_at(evening.code)
    time.run_for(seconds=21 * 60)
    assert news_of(evening) == {
        "You came first when 5B played together",
        "5B has played together. See the results",
    }


def test_nor_is_its_cancelling_or_a_removal_from_it(time):
    evening = Evening(time, 3)
    owner, removed, _caller = evening.people
    entrants.join(evening.code, removed.pk)
    with organising.own(evening.code, owner.pk) as locked:
        organising.remove(locked, removed)
        organising.cancel(locked)
    assert news_of(evening) == {
        "You cannot play together with 5B this time",
        "Playing together in 5B was called off",
    }


def test_the_club_does_not_call_a_full_table_open(time, client):
    evening = Evening(time, 2)
    evening.gather(*evening.people)
    client.force_login(evening.people[0])
    page = client.get(evening.club.get_absolute_url()).text
    assert ("<h2>Playing now" in page, "Open tables" in page) == (True, False)
