import json
from copy import deepcopy

import pytest

from games.matches import records
from tests.matches.playing import play_on
from tests.site import manage
from tests.tampering import FALSIFICATIONS, rolls


@pytest.fixture
def check(tmp_path):
    def check(*given):
        lines = "\n".join(map(json.dumps, given))
        result = manage(tmp_path, "replay", "--check-dice", "-", stdin=lines)
        return result.returncode, [json.loads(line) for line in result.stdout.splitlines()]

    return check


def test_a_downloaded_match_passes_in_any_letter_case(client, played, check):
    [match] = played(1)
    record = client.get(f"/matches/{match.code}/record.json").json()
    shouted = record | {"dice": {key: f" {value.upper()}" for key, value in record["dice"].items()}}
    status, [line, same] = check(record, shouted)
    assert (status, line["places"], same) == (0, record["places"], line)
    assert line["dice"] == {"commitment": match.commitment, "rolls": len(rolls(record)), "seeds": 2}


def test_a_changed_roll_seed_or_secret_fails(played, check):
    true = records.export(played(1)[0])
    false = [deepcopy(true) for _ in FALSIFICATIONS]
    for record, falsify in zip(false, FALSIFICATIONS, strict=True):
        falsify(record)
    status, [*lines, cut_short] = check(*false, true | {"events": true["events"][:10]})
    assert "do not lead to the places" in cut_short["error"]
    assert status == 1
    for line, (words, _) in zip(lines, FALSIFICATIONS.values(), strict=True):
        assert words in line["error"]
    assert lines[0]["event"] == len(true["events"]) - 1


def test_a_record_that_cannot_be_checked_does_not_pass(seat, ann, bob, check):
    match = seat(ann, bob)
    play_on(match, 3)
    match.refresh_from_db()
    live = records.export(match)
    status, lines = check(live, live | {"dice": None}, live | {"dice": {"secret": 7}})
    assert status == 1
    assert [line["error"].split(":")[0] for line in lines] == [
        "the record has no dice secret",
        "the record has no dice to check",
        "the secret must be 64 hex digits",
    ]
