"""What a table says to those who share a device, and to one whose time ran out."""

from games.engine import PRESETS, Color, Roll
from games.matches import seating
from games.web.table import presenter as table
from tests.matches.playing import finish_turn, now, red, resign, write_log
from tests.runner.time import run_out


def with_a_guest(seat, host):
    match = seat(host, rules=PRESETS["official"])
    seating.add_guest(match.code, host.pk, "Mia")
    return match


def test_the_board_numbers_the_pawns_that_the_reason_speaks_of(seat, ann):
    match = with_a_guest(seat, ann)
    write_log(match, [Roll(Color.RED, 3)])
    page = table.render(now(match), ann.pk)
    assert f"{red(match).name}:" in page
    assert ("numbered-red" in page, "numbered-yellow" in page) == (True, False)


def test_a_result_on_a_shared_device_names_its_winner(seat, client, ann):
    match = with_a_guest(seat, ann)
    resign(match, ann, match.seats.get(guest="Mia").pk)
    client.force_login(ann)
    for page in (table.render(now(match), ann.pk), client.get(match.get_absolute_url()).text):
        assert ("Ann wins" in page, "You win" in page) == (True, False)


def test_a_player_whose_time_ran_out_is_told_so_until_they_play_again(time, seat, ann, bob):
    match = seat(ann, bob, clock="fast")
    late = red(match).user_id
    run_out(match, time)
    assert "Your time ran out" in table.render(now(match), late)
    assert "Your time ran out" not in table.render(now(match), now(match).on_turn.user_id)
    finish_turn(match)
    assert "Your time ran out" in table.render(now(match), late)
    finish_turn(match)
    assert "Your time ran out" not in table.render(now(match), late)
