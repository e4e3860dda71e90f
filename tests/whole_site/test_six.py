"""A rated match for six, from its table to everything after it."""

import pytest
from django.core.management import call_command

from games.engine import PRESETS, Color, MalformedError, Rules, start
from games.flows.settle import settle
from games.matches import seating
from games.ratings.models import Rating
from games.reviews import analyser
from tests.matches.playing import now, play_on
from tests.tournaments.holding import crowd


def test_a_program_that_seats_every_color_is_told_which_belong_to_the_usual_board():
    with pytest.raises(MalformedError, match=r"six_arms has purple and orange: .* yellow, blue$"):
        start(Rules(), list(Color))


def test_it_is_rated_listed_replayed_reviewed_and_audited(client, seat, admin_user):
    host, *others = crowd(6)
    match = seat(host, seats=6, rules=PRESETS["quick"], rated=True, visibility="public")
    seating.choose_color(match.code, host.pk, now(match).players[0].seat_id, Color.ORANGE)
    for user in others:
        seating.join(match.code, user.pk)
    play_on(match, 10_000)
    settle(match.code)
    analyser.make(match.code)
    assert Rating.objects.filter(pool="multi").count() == 6

    client.force_login(host)
    table = match.get_absolute_url()
    for path in (table, f"{table}?at=30", f"{table}review/"):
        assert 'id="ground-6"' in client.get(path).text
    assert match.code in client.get("/matches/?seats=6").text
    assert match.code not in client.get("/matches/?seats=4").text
    record = client.get(f"{table}record.json").json()
    assert (record["rules"]["six_arms"], record["colors"]) == (True, list(Color))
    assert record["players"]["orange"] == {"name": host.username}
    assert len(client.get(f"/api/v1/matches/{match.code}/review/").json()["players"]) == 6
    client.force_login(admin_user)
    assert "Orange" in client.get(f"/admin/matches/match/{match.pk}/change/").text
    call_command("audit")


def test_a_table_for_four_loads_nothing_of_the_star(client, seat, ann, bob):
    client.force_login(ann)
    for match in (seat(ann, seats=4), seat(ann, bob)):
        page = client.get(match.get_absolute_url()).text
        assert [word for word in ("purple", "six_", "ground-6") if word in page] == []
