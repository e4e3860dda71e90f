"""The review's sentence, held against the table that a reader sees under it."""

import re
from collections import Counter
from itertools import islice
from statistics import fmean
from types import SimpleNamespace

import pytest

from games.bots import BOTS
from games.bots.analysis import Estimate, analyse
from games.bots.simulation import simulate
from games.engine import PRESETS, Color, Move
from games.reviews.findings import Cause, Hands, find
from games.web.history import review

MATCH = SimpleNamespace(
    names={color: color.title() for color in Color},
    players=[SimpleNamespace(color=color, name=color.title()) for color in Color],
)

# What each sentence claims of the columns. `lead` is the winner's figure less the others' mean.
CLAIMS = {
    r" mainly by the luck of the dice\.": lambda luck, skill: (
        luck.lead > 0 and luck.own > 0 and luck.own >= luck.highest
    ),
    r" mainly by the luck of the dice, though (\w+) was even luckier\.": lambda luck, skill, who: (
        luck.lead > 0 and 0 < luck.own < luck.of[who] == luck.highest
    ),
    r" mainly because (\w+) had bad luck\.": lambda luck, skill, who: (
        luck.lowest == luck.of[who] < luck.own <= 0
    ),
    r" mainly through opponents’ mistakes\.": lambda luck, skill: (
        skill.lead > 0 and skill.own >= skill.highest
    ),
    r" mainly through (\w+)’s mistakes\.": lambda luck, skill, who: (
        skill.lead > 0 and skill.lowest == skill.of[who] < skill.own
    ),
    r", but no single thing decided the match\.": lambda luck, skill: luck.lead < 2,
}


def by_players(record):
    return Hands(["player"] * len(record.events), (), {}, {})


def column(found, name):
    cells = {row.player.name: str(getattr(row, name)) for row in review.rows(MATCH, found)}
    of = {who: int(cell.replace("\N{MINUS SIGN}", "-")) for who, cell in cells.items()}
    own = of.pop(MATCH.names[found.winners[0]])
    others = of.values()
    return SimpleNamespace(
        of=of, own=own, lead=own - fmean(others), highest=max(others), lowest=min(others)
    )


@pytest.fixture(scope="module")
def reviews():
    tables = {
        ("random", "greedy"): 6,
        ("random", "greedy", "expert"): 18,
        ("random", "greedy", "greedy", "random"): 8,
    }
    return [
        find(result.record, by_players(result.record), [*analyse(result.record)])
        for levels, count in tables.items()
        for result in islice(simulate([BOTS[one] for one in levels], PRESETS["quick"], 2), count)
    ]


def test_the_sentence_agrees_with_the_table_at_two_three_and_four_seats(reviews):
    said = Counter()
    for found in (one for one in reviews if None not in one.accuracy.values()):
        sentence = review.verdict(MATCH, found)
        [(pattern, named)] = [
            (pattern, told.groups())
            for pattern in CLAIMS
            if (told := re.fullmatch(f"{MATCH.names[found.winners[0]]} won{pattern}", sentence))
        ]
        luck, skill = column(found, "luck"), column(found, "accuracy")
        assert CLAIMS[pattern](luck, skill, *named), (sentence, luck, skill)
        assert (found.decided_by == Cause.CHOICES) == ("mistakes" in sentence)
        said[pattern] += 1
    assert set(said) == set(CLAIMS)


def test_one_who_lost_less_in_all_but_was_less_accurate_did_not_win_by_the_others_mistakes():
    """The loser gives up a forgiven 2% at every move, and the winner 10% just once."""
    record = next(simulate([BOTS["random"]] * 2, PRESETS["quick"], 2)).record
    winner, estimates = record.events[-1].color, [Estimate([0.5, 0.5], [0, 0], [])]
    for at, event in enumerate(record.events, 1):
        loss = 0.1 * (at == len(record.events)) if event.color == winner else 0.02
        options = [(0, 0.5), (1, 0.5 - loss)] * isinstance(event, Move)
        estimates.append(Estimate([0.5, 0.5], [-loss * bool(options)] * 2, options))
    found = find(record, by_players(record), estimates)
    assert min(found.totals, key=lambda color: found.totals[color].loss) == winner
    assert column(found, "accuracy").lead < 0
    assert "mistakes" not in review.verdict(MATCH, found)
