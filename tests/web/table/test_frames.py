"""A page that is pushed to must end up like one that is loaded."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import Resign, Rules
from games.matches import seating
from games.matches.choices import Actor, Status
from games.web.board import regions
from games.web.table import presenter, sequel
from games.web.table.frame import Frame
from games.web.table.sequel import Sequel
from tests.matches.playing import now, play_on
from tests.screen import Screen


def steps(match, chance):
    """The snapshots of a bots' match at this table, while its people drift away and back."""
    result = next(simulate([BOTS["random"]] * match.seat_count, match.rules, 3))
    for event in result.record.events[:150]:
        log = match.log.then(event, chance.choice([Actor.PLAYER] * 9 + [Actor.CLOCK]))
        players = list(match.players)
        if chance.random() < 0.2:
            one = chance.randrange(len(players))
            players[one] = players[one]._replace(
                missed_turns=chance.randrange(2),
                away_since=chance.choice([None, None, match.ready_at]),
                offline_since=chance.choice([None, match.ready_at]),
            )
        if log.state.turn:
            match = replace(match, log=log, players=tuple(players), revision=match.revision + 1)
            yield match
    for color in match.log.state.in_play:
        if match.on_turn:
            log = match.log.then(Resign(color), Actor.PLAYER)
            status = Status.PLAYING if log.state.turn else Status.FINISHED
            yield (match := replace(match, log=log, status=status, revision=match.revision + 1))


def tidy(html):
    """But for the classes that a script sets as the regions say."""
    return re.sub(r'class="table [^"]*"| on-turn(?=">)|data-now="\d+"|\s', "", html)


@pytest.mark.parametrize(
    "rules", [Rules(pawns_out=2, capture_first=True), Rules(teams=True, three_tries=True)]
)
def test_a_table_that_is_pushed_to_equals_one_that_is_loaded(time, seat, ann, bob, cat, rules):
    table = seat(ann, bob, seats=4, rules=rules, clock="standard")
    seating.add_guest(table.code, ann.pk, "Mia")
    seating.add_bot(table.code, ann.pk, "greedy")
    chance = Random(5)
    pages = {user_id: (Screen(), None) for user_id in (ann.pk, bob.pk, cat.pk, None)}
    for match in steps(now(table), chance):
        frame = Frame(match, {}, sequel.read(match, list(pages)))
        for user_id, (screen, shown) in pages.items():
            if chance.random() < 0.7 or not match.on_turn:  # the others lag
                html, view = frame.push(user_id, shown)
                pages[user_id] = screen, view
                assert tidy(screen.read(html)) == tidy(presenter.render(match, user_id))
    assert match.status == Status.FINISHED


def test_a_roll_sends_no_pawn_to_those_who_watch_and_a_crowd_shares_its_drawing(
    seat, ann, bob, monkeypatch
):
    match = seat(ann, bob, rules=Rules(pawns_out=2))
    before = Frame(now(match), {}, Sequel())
    views = [before.push(user_id, None)[1] for user_id in range(1000, 1050)]
    play_on(match, 1)
    frame, drawn, morph = Frame(now(match), {}, Sequel()), [], regions.morph
    monkeypatch.setattr(regions, "morph", lambda html: drawn.append(html) or morph(html))
    [push] = {frame.push(1000 + n, view)[0] for n, view in enumerate(views)}
    assert len(drawn) == push.count("hx-swap-oob") < 6
    assert "pawn" not in push
