import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import SiteSettings, User
from games.lobby import pairing
from games.matches import seating
from games.tournaments import screens
from tests.matches.playing import change, resign
from tests.people.test_sight import club_of


def listed(client, path):
    return [one.row.match for one in client.get(path).context["rows"]]


def test_home_lists_my_open_matches_only(client, seat, won, ann, bob, cat):
    waiting, playing = seat(ann), seat(bob, ann)
    seat(bob, cat)
    won(ann, bob)
    seating.cancel(seat(ann).code, ann.pk)
    client.force_login(ann)
    assert listed(client, "/") == [playing, waiting]


def test_home_says_where_it_is_my_turn(client, seat, ann, bob):
    seat(ann)
    for place in seat(ann, bob).seats.all():
        client.force_login(place.user)
        assert client.get("/").text.count("Your turn") == (place.color == "red")


def test_home_counts_down_to_a_forfeit_and_lists_that_match_first(client, time, seat, ann, bob):
    rated, casual = seat(ann, bob, rated=True), seat(ann, bob)
    for match in (rated, casual):
        change(match, match.seats.get(user=ann), away_since=time.now)
    time.stop_for(minutes=9)
    client.force_login(ann)
    page = client.get("/").text
    assert page.count("or you lose") == page.count('data-seconds="60"') == 1
    assert listed(client, "/") == [rated, casual]


def test_home_takes_a_fixed_number_of_queries(client, seat, ann, bob, django_assert_num_queries):
    for _ in range(3):
        seat(ann, bob, visibility="public"), seat(ann, visibility="public")
    User.objects.update(seen_at=timezone.now())
    client.force_login(ann)
    with django_assert_num_queries(27):
        client.get("/")


def test_a_match_that_i_have_resigned_from_is_no_longer_mine(client, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3)
    resign(match, ann)
    client.force_login(ann)
    assert listed(client, "/") == []
    assert match.seats.get(user=ann).place == 3


def test_a_match_that_waits_for_me_comes_first_with_its_board_turned_to_me(client, seat, ann, bob):
    match = seat(ann, bob)
    first = match.seats.get(color="red").user
    later = seat(first)
    client.force_login(first)
    assert listed(client, "/") == [match, later]
    card = client.get("/").text.split(f'id="open-{match.code}"')[1].split("</li>")[0]
    assert ('data-viewer="red"' in card, card.count('class="pawn ')) == (True, 8)


@pytest.mark.parametrize("pool", pairing.POOLS)
def test_one_form_leads_to_every_queue(client, ann, pool):
    client.force_login(ann)
    chosen = {"seats": pool.lineup.value, "preset": pool.preset}
    assert client.get("/pairing/", chosen).url == f"/pairing/{pool.lineup}/{pool.preset}/"
    assert "valid choice" in client.get("/pairing/", chosen | {"seats": 3}).text


def test_home_says_who_waits_and_the_next_page_where_unless_they_are_blocked(client, ann, bob):
    pairing.enter(bob.pk, pairing.find("4", "relaxed"), "channel")
    client.force_login(ann)
    assert "Waiting: Bob" in client.get("/").text
    assert client.get("/pairing/").text.count('href="/pairing/4/relaxed/"') == 1
    client.post("/players/bob/block/")
    assert not any("Waiting: " in client.get(path).text for path in ("/", "/pairing/"))


def test_home_does_not_say_again_of_a_clubmate_who_was_never_played(client, ann):
    asha = User.objects.create_user("4821", display_name="Asha", name_only=True)
    club_of(ann, asha)
    User.objects.update(seen_at=timezone.now())
    client.force_login(ann)
    page = client.get("/").text
    assert f'id="near-{asha.pk}"' in page
    assert "<h2>Play with</h2>" in page


def test_only_look_alikes_show_a_handle_among_faces(client, ann):
    named = {"4821": "Asha", "4822": "asha", "4823": "Zara"}
    club = club_of(
        ann,
        *(
            User.objects.create_user(handle, display_name=name, name_only=True)
            for handle, name in named.items()
        ),
    )
    User.objects.update(seen_at=timezone.now())
    client.force_login(ann)
    pages = {
        "/": "people",
        club.get_absolute_url(): "company",
        screens.of(club).get_absolute_url(): "faces",
    }
    for path, faces in pages.items():
        listed = re.search(f'class="{faces}".*?</[uo]l>', client.get(path).text, re.DOTALL)[0]
        assert re.findall(r"@(\d+)", strip_tags(listed)) == ["4821", "4822"]


def test_play_a_friend_with_no_name_says_why_it_asks_and_offers_a_name_alone(client, db):
    page = client.post("/tables/new/by-name/", {"name": ""}, follow=True).text
    assert 'To play a friend, sign up or <a href="/#id_name">use just a name</a>.' in page
    assert 'id="id_name"' in client.get("/").text
    assert "just a name" not in client.get("/accounts/signup/").text
    SiteSettings.objects.create(pk=1, name_only=False)
    assert "just a name" not in client.get("/tables/new/", follow=True).text
