import re

import pytest

from games.engine import replay
from games.matches import records
from games.matches.models import MatchEvent
from games.web.history.replay import STRIDE
from games.web.http.rates import Rate
from tests.visitors import PASSWORD, pawns_in


def pawns(html):
    found = re.findall(r'<g id="(\w+-\d)".*?data-progress="(-?\d+)"', html)
    return {pawn: int(progress) for pawn, progress in found}


def test_any_position_has_a_link_and_is_the_replay_of_the_log_up_to_it(client, played):
    [match] = played(1)
    record, _ = records.read(match)
    for at in (0, 1, 77, STRIDE, STRIDE + 1, match.seq - 1, match.seq):
        wanted = pawns_in(replay(record._replace(events=record.events[:at])))
        for headers in ({}, {"HX-Request": "true"}):
            assert (
                pawns(client.get(f"/matches/{match.code}/?at={at}", headers=headers).text) == wanted
            )
    assert pawns(client.get(f"/matches/{match.code}/").text) == wanted


@pytest.mark.parametrize("at", ["-1", "2", "x", "1e9", "%00"])
def test_a_position_that_the_match_does_not_have_is_named(client, won, ann, bob, at):
    match = won(ann, bob, rated=False)
    assert "the positions 0 to 1 only" in client.get(f"/matches/{match.code}/?at={at}").text


def test_a_link_in_capitals_keeps_its_position(client, won, ann, bob):
    code = won(ann, bob).code
    assert client.get(f"/matches/{code.upper()}/?at=0").url == f"/matches/{code}/?at=0"


def test_the_page_lists_every_capture_and_counts_each_players_faces(client, played):
    match = played(2)[1]
    page = client.get(f"/matches/{match.code}/").context
    assert len(page["captures"]) == sum(seat.captures for seat in match.seats.all())
    for own in page["dice"]:
        dice = list(match.events.filter(seat=own.player.seat_id).values_list("die", flat=True))
        assert own.faces == [dice.count(face) for face in range(1, 7)]
        assert own.expected == pytest.approx(sum(own.faces) / 6)


def test_the_dice_page_counts_the_rolls_of_matches_that_have_ended(client, seat, won, ann, bob):
    assert "No rolls yet" in client.get("/dice/").text
    won(ann, bob, rolls=70, visibility="private")
    rolls = MatchEvent.objects.filter(kind="roll").count()
    assert f"{rolls} rolls in all, from the 1 match" in client.get("/dice/").text


def test_logging_in_leads_back_to_the_same_position(client, won, ann, bob):
    here = f"/matches/{won(ann, bob).code}/?at=0"
    [link] = re.findall(r'href="(/accounts/login/[^"]*)"', client.get(here).text)
    assert client.post(link, {"login": "Ann", "password": PASSWORD}).url == here


def test_a_class_behind_one_address_can_all_check_their_dice(client, won, ann, bob):
    record = f"/matches/{won(ann, bob).code}/record.json"
    while not Rate.DOWNLOAD.wait("127.0.0.1"):
        pass
    assert client.get(record).status_code == 429
    client.force_login(ann)
    assert client.get(record).status_code == 200
