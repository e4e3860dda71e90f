import pytest

from accounts.models import Block, User
from games.clubs.models import Club, Membership
from games.engine import Rules
from games.friends import friendships
from games.matches import seating
from games.matches.models import Seat
from games.people import sight
from tests.matches.playing import resign
from tests.tournaments.holding import Event

TABLE = {"seats": 2, "preset": "official", "visibility": "private"}


def club_of(owner, *members, state="member", is_open=False):
    club = Club.objects.create(name="Ours", owner=owner, is_open=is_open)
    club.memberships.create(user=owner)
    Membership.objects.bulk_create(Membership(club=club, user=one, state=state) for one in members)
    return club


def sees(viewer, player):
    return sight.seen_by(viewer, [player]) == [player]


@pytest.mark.parametrize("name", ["Mia7", "@Mia7", "little mia"])
def test_no_route_shows_a_name_only_account_to_a_stranger(client, time, seat, ann, bob, kid, name):
    seat(ann, kid)
    User.objects.update(seen_at=time.now)
    client.force_login(bob)
    table, club = seat(bob).get_absolute_url(), club_of(bob).get_absolute_url()
    pages = ["/", "/api/v1/players/", "/api/v1/players/Mia7/", "/players/Mia7/"]
    pages += ["/players/Mia7/report/", f"/friends/?match={kid.seats.get().match.code}"]
    pages += [f"{path}={name}" for path in ("/tables/new/?opponent", "/matches/?player")]
    answers = {path: client.get(path, follow=True) for path in pages}
    posts = ["/tables/challenge/", "/friends/add/", f"{table}invite/", "/players/Mia7/block/"]
    posts += [f"{club}invite/", f"{club}remove/"]
    answers |= {path: client.post(path, {"name": name}, follow=True) for path in posts}
    answers["form"] = client.post("/tables/new/", TABLE | {"opponent": name}, follow=True)
    assert [path for path, answer in answers.items() if "Little Mia" in answer.text] == []
    assert "No player is called" in answers[f"/matches/?player={name}"].text
    assert client.get("/api/v1/matches/", {"player": name}).status_code == 400
    assert not Seat.objects.filter(invited=True).exists()


def test_whoever_has_met_one_sees_it_online_and_can_reach_it(client, time, seat, ann, kid):
    seat(ann, kid)
    User.objects.update(seen_at=time.now)
    client.force_login(ann)
    assert "Challenge Little Mia" in client.get("/").text
    assert client.get("/players/Mia7/").status_code == 200
    client.post("/tables/challenge/", {"name": "little mia"})
    assert Seat.objects.get(invited=True).user == kid


def test_it_sees_itself_and_a_moderator_sees_it(kid, mod, ann):
    assert [sees(one, kid) for one in (kid, mod, ann)] == [True, True, False]


def test_an_invitation_that_it_has_not_taken_is_no_meeting(seat, ann, bob, kid):
    table = seat(ann, bob, seats=4)
    seating.invite(table.code, ann.pk, kid)
    assert not sees(bob, kid)
    seating.join(table.code, kid.pk)
    assert sees(bob, kid)


def test_a_club_shows_it_to_members_and_once_it_is_removed_to_the_owner_alone(ann, bob, cat, kid):
    club = club_of(ann, bob, kid)
    club.memberships.create(user=cat, state="invited")
    assert [sees(one, kid) for one in (ann, bob, cat)] == [True, True, False]
    club.memberships.filter(user=kid).update(state="removed")
    assert [sees(one, kid) for one in (ann, bob, cat)] == [True, False, False]


def test_a_tournament_shows_it_to_the_organiser_and_the_other_players(time, ann, bob, cat, kid):
    Event(time, [ann, bob, kid], start=False, visibility="private").now.entrants.filter(
        user=ann
    ).delete()
    assert [sees(one, kid) for one in (ann, bob, cat)] == [True, True, False]


def test_it_is_seen_by_one_whom_it_asks_to_be_a_friend_and_by_one_who_blocked_it(ann, bob, kid):
    friendships.ask(kid.pk, ann.pk)
    Block.objects.create(blocker=bob, blocked=kid)
    assert sees(ann, kid)
    assert sees(bob, kid)


def test_a_profile_does_not_name_it_as_a_best_partner(client, seat, ann, bob, cat, dan):
    match = seat(ann, bob, cat, dan, seats=4, rules=Rules(teams=True), visibility="public")
    resign(match, ann)
    winner, partner = (one.user for one in match.seats.filter(place=1))
    assert "Best partner" in client.get(winner.get_absolute_url()).text
    User.objects.filter(pk=partner.pk).update(name_only=True)
    assert client.get(f"/api/v1/players/{winner.username}/").json()["best_partner"] is None
    assert "Best partner" not in client.get(winner.get_absolute_url()).text
