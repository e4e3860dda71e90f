import pytest
from django.core.management import call_command
from django.db.models import F

from games.matches import seating
from games.matches.models import DiceSecret, Match, MatchEvent, Seat
from games.ratings.models import Rating, RatingChange, Totals, WinCount
from tests.matches.playing import play_on
from tests.ratings.standings import mismatches
from tests.site import manage


def test_a_site_with_matches_in_every_state_passes(time, played, won, seat, ann, bob, capsys):
    played(2)
    won(ann, bob, rolls=9)
    seat(ann, bob, clock="fast", paired=True)
    time.run_for(seconds=31)
    seating.cancel(seat(ann).code, ann.pk)
    seat(ann)
    play_on(seat(ann, bob), 7)
    call_command("audit")
    # No progress, since this is no terminal.
    assert capsys.readouterr() == ("Matches: 7. Players: 14. Mismatches: 0.\n", "")


@pytest.mark.parametrize(
    ("rows", "change", "named"),
    [
        (MatchEvent.objects.filter(seq=1), {"die": F("die") % 6 + 1}, "dice, entry 1: the record"),
        (MatchEvent.objects.filter(seq=1), {"player_seed": "a" * 32}, "dice, entry"),
        (MatchEvent.objects.filter(seq=1), {"die": 9}, "log, entry 1"),
        (MatchEvent.objects.filter(kind="resign"), {"seq": 500}, "the log has not ended"),
        (MatchEvent.objects.filter(seq=2), {"actor": "ghost"}, "cannot be read"),
        (Match.objects, {"seq": F("seq") - 1}, "entries are not numbered so"),
        (DiceSecret.objects, {"seed": "0" * 64}, "does not fit the commitment"),
        (DiceSecret.objects, None, "cannot be read"),
        (Match.objects, {"options": {"luck": 1}}, "cannot be read"),
        (Match.objects, {"seq": 99}, "seq is 99"),
        (Match.objects, {"turn": "red"}, "turn is red, and should be None"),
        (Match.objects, {"preset": "quick"}, "preset is quick, and should be official"),
        (Match.objects, {"stakes": "casual"}, "has 2 rating changes, and should have 0"),
        (Match.objects, {"settled_as": None}, "not settled, and not due"),
        (Match.objects, {"ended_at": None}, "ended_at is None"),
        (Seat.objects, {"place": 1}, "place is 1, and should be 2"),
        (Seat.objects, {"captures": 77}, "captures is 77"),
        (RatingChange.objects, {"mu": F("mu") + 0.01}, "mu in Ann's rating change"),
        (RatingChange.objects, {"matches": 2}, "matches in Ann's rating change is 2"),
        (RatingChange.objects, {"settled_as": 9}, "settled_as in Ann's rating change is 9"),
        (RatingChange.objects, None, "has 0 rating changes"),
        (Rating.objects, {"mu": 1600}, "player Bob: mu of the 1v1 rating is 1600"),
        (Rating.objects, None, "player Ann: matches of the 1v1 rating is None"),
        (WinCount.objects, {"wins": 5}, "player Ann: the count of wins (all) is 5"),
        (Totals.objects, {"stale_from": 1}, "site: ratings are still to be put right"),
        (Totals.objects, {"faces": [9] * 6}, "site: the count of each face"),
    ],
)
def test_each_kind_of_mismatch_is_named(won, ann, bob, capsys, rows, change, named):
    match = won(ann, bob, rolls=40)
    rows.update(**change) if change else rows.all().delete()
    with pytest.raises(SystemExit, match="1"):
        call_command("audit")
    told = capsys.readouterr().out
    assert named in told
    assert named.startswith(("player", "site")) or f"match {match.code}: " in told


def test_a_move_made_while_a_match_is_read_is_no_mismatch(seat, ann, bob, monkeypatch):
    match, counted = seat(ann, bob), MatchEvent.objects.filter

    def move_and_count(**asked):
        play_on(match, 1)
        return counted(**asked)

    monkeypatch.setattr(MatchEvent.objects, "filter", move_and_count)
    assert mismatches() == []


def test_a_folder_without_a_site_is_refused_in_one_line(tmp_path):
    result = manage(tmp_path, "audit")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "holds no site" in result.stderr
