import re

import pytest

from games.engine import PRESETS, Move, Roll, Rules
from games.engine.rules import OPTIONS, differences
from games.matches.choices import Actor
from games.matches.log import Log
from games.matches.options import DESCRIPTIONS
from games.web.board import diagrams, geometry, hints, narration, shapes
from games.web.board.position import in_words
from tests.engine.positions import RED, YELLOW, position
from tests.site import ROOT


def recent(state, *events):
    log = Log(state)
    for event in events:
        log = log.then(Roll(log.state.turn, event) if type(event) is int else event, Actor.PLAYER)
    return log.recent


def told(entries):
    trouble = hints.trouble(entries, [RED])
    return " ".join(hint.text for hint in hints.explain(trouble)) if trouble else ""


@pytest.mark.parametrize(
    ("state", "dice", "text"),
    [
        (position(red=[], yellow=[]), [3], "No move with a 3. Pawns 1, 2, 3, 4 need a 6."),
        (
            position(red=[1, 56, 54], yellow=[]),
            [3],
            "Pawn 3 needs the exact roll. Pawn 4 needs a 6.",
        ),
        (
            position(red=[5, 10, 10, 20], yellow=[34, 38, 38]),
            [3],
            "Pawns 2, 3 are blocked by a pair. Pawn 1 can’t share a star.",
        ),
        (position(red=[55, 56, 56, 56], yellow=[]), [6, 6, 6], "A third 6 in a row ends the turn."),
        (position(red=[], yellow=[]), [6], ""),
    ],
)
def test_every_pawn_that_cannot_move_gets_its_reason(state, dice, text):
    assert told(recent(state, *dice)) == text


def test_on_a_shared_device_a_reason_knows_whose_roll_it_explains():
    entries = recent(position(red=[], yellow=[]), 3)
    assert hints.trouble(entries, [RED, YELLOW]).color == RED


@pytest.mark.parametrize(
    ("red", "dice", "rule"),
    [([], [3], "coming-out"), ([55], [3], "home"), ([55, 56, 56, 56], [6, 6, 6], "rolling-again")],
)
def test_a_lost_roll_in_the_move_list_links_to_the_rule_that_it_names(red, dice, rule):
    entries = recent(position(red=red, yellow=[]), *dice)
    assert narration.tell(entries[-1], {RED: "Ann"}).rule == rule


def test_a_lost_roll_stays_explained_while_others_play():
    assert told(recent(position(red=[], yellow=[]), 3, 4)).startswith("No move with a 3.")


@pytest.mark.parametrize(
    ("state", "events", "rules"),
    [
        (position(red=[23], yellow=[0]), [3, Move(RED, 0)], ["starting-squares"]),
        (position(red=[], yellow=[26]), [6, Move(RED, 0)], ["starting-squares"]),
        (position(red=[24], yellow=[1]), [3, Move(RED, 0)], []),
        (position(red=[5, 20], yellow=[34]), [3], ["stars"]),
        (position(red=[1, 4], yellow=[]), [3, Move(RED, 0)], ["blockades"]),
        (position(red=[10], yellow=[38, 38]), [3], ["blockades"]),
        (position(PRESETS["relaxed"], red=[9, 5], yellow=[38, 38, 34]), [3], []),
    ],
)
def test_the_rules_that_surprise_are_noticed_when_they_bite(state, events, rules):
    assert hints.surprises(recent(state, *events)) == rules


def test_a_screen_reader_hears_a_roll_and_then_its_move():
    state, names = position(red=[10], yellow=[38]), {RED: "Ann", YELLOW: "Bob"}
    assert narration.announcement(recent(state, 2), names) == "Ann rolled a 2."
    assert "captured Bob’s pawn" in narration.announcement(recent(state, 2, Move(RED, 0)), names)


def test_a_position_reads_as_text():
    assert in_words(YELLOW, (34, 53, 56, -1), Rules()) == (
        "Pawn 1 is on square 8, a star, 22 from home. "
        "Pawn 2 is in the home path, 3 from home. "
        "Pawn 3 is home. "
        "Pawn 4 is in the yard."
    )


def test_the_pawn_that_has_just_moved_knows_the_squares_that_it_passed():
    last = recent(position(red=[49, 3], yellow=[]), 4, Move(RED, 0))[-1]
    assert shapes.trail(last) == [
        geometry.CROSS.locate(RED, 0, progress) for progress in (50, 51, 52)
    ]


def test_each_diagram_shows_what_its_section_says():
    drawn = {key: diagrams.draw(example) for key, example in diagrams.EXAMPLES.items()}
    assert {
        key: (re.search(r"landing (\w+)", d.board)[1], d.caption[13:]) for key, d in drawn.items()
    } == {
        "come_out": ("lands", "6 and brought a pawn out. Red rolls again."),
        "move": ("lands", "3 and moved a pawn."),
        "capture": ("captures", "3 and captured Green’s pawn. Red rolls again."),
        "start_capture": ("captures", "6 and captured Green’s pawn. Red rolls again."),
        "star_taken": ("refused", "3, but the star is taken."),
        "star_passed": ("lands", "5 and moved a pawn."),
        "blockade": ("refused", "4, but a pair of pawns is in the way."),
        "pair_passed": ("lands", "4 and moved a pawn."),
        "turn_in": ("lands", "5 and moved a pawn."),
        "home": ("lands", "3 and brought a pawn home."),
        "overshoot": ("refused", "5, but home needs the exact roll."),
    }


def test_the_rulebook_has_every_anchor_diagram_and_ruling_and_no_id_twice(client, db):
    page = client.get("/rules/").text
    ids = re.findall(r' id="([\w-]+)"', page)
    assert len(ids) == len(set(ids))
    linked = {*hints.RULES.values(), hints.THIRD_SIX_RULE, hints.START_RULE, hints.LOCK_RULE}
    assert linked | set(re.findall(r'href="#([\w-]+)"', page)) <= set(ids)
    assert page.count('class="diagram"') == len(diagrams.EXAMPLES) + len(DESCRIPTIONS)
    manual = (ROOT / "docs" / "rules.md").read_text()
    assert page.count("We decided:") >= manual.count("Ruling:")


@pytest.mark.parametrize("option", [name for name in OPTIONS if name != "six_arms"])
def test_each_option_has_a_diagram_of_it_alone(option):
    assert list(differences(diagrams.OPTION_EXAMPLES[option].rules)) == [option]


@pytest.mark.parametrize(
    ("option", "caption"),
    [
        ("teams", "Red rolled a 3 and formed a blockade."),
        ("capture_first", "Red rolled a 5 and must go round again."),
        ("enter_on_one", "Red rolled a 1 and brought a pawn out."),
        ("three_tries", "Try 1 of 3: Red rolled a 4, but needs a 6 to come out. Red rolls again."),
        ("three_sixes", "Red rolled a 6 and moved a pawn. Red rolls again."),
    ],
)
def test_a_house_rules_diagram_shows_it_at_work(option, caption):
    assert diagrams.draw(diagrams.OPTION_EXAMPLES[option]).caption == caption


def test_a_pawn_in_the_yard_is_told_each_face_that_brings_it_out():
    entries = recent(position(Rules(enter_on_one=True), red=[], yellow=[]), 2)
    assert told(entries) == "No move with a 2. Pawns 1, 2, 3, 4 need a 1 or a 6."


def test_a_locked_pawns_trail_passes_its_home_path():
    last = recent(position(Rules(capture_first=True), red=[49, 3], yellow=[]), 4, Move(RED, 0))[-1]
    board = shapes.draw(last.step.state, last=last)
    assert shapes.trail(last) == [geometry.CROSS.main_path[square] for square in (50, 51, 0)]
    assert len(board.locks) == 2
