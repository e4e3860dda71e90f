import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.chat import rooms
from games.flows import block, personal_data
from games.flows.close_account import close_account
from games.friends import friendships
from games.friends.models import Friendship
from games.matches.errors import RefusedError
from games.matches.models import Match
from tests.notices.reading import unread
from tests.ratings.standings import mismatches


def befriend(one, other):
    friendships.ask(one.pk, other.pk)
    friendships.accept(other.pk, one.pk)


def post(client, path, name):
    return client.post(path, {"name": name}, follow=True).text


def test_a_friendship_takes_consent_and_each_is_told(client, ann, bob):
    client.force_login(ann)
    for _tap in range(2):
        assert "You have asked Bob" in post(client, "/friends/add/", " @BOB ")
    assert (friendships.standing(ann.pk, bob.pk), unread(bob)) == (
        "sent",
        ["Ann wants to be your friend"],
    )
    client.force_login(bob)
    for _tap in range(2):
        assert "are friends" in post(client, "/friends/accept/", "Ann")
    assert (unread(ann), unread(bob), mismatches()) == (["Bob is now your friend"], [], [])


def test_a_request_that_was_taken_back_cannot_be_accepted_or_used_to_pester(ann, bob):
    friendships.ask(ann.pk, bob.pk)
    friendships.end(ann.pk, bob.pk)
    with pytest.raises(RefusedError, match="taken back"):
        friendships.accept(bob.pk, ann.pk)
    friendships.ask(ann.pk, bob.pk)
    assert unread(bob) == []


def test_a_block_ends_a_friendship_and_admits_no_new_one(ann, bob):
    befriend(ann, bob)
    block.block(bob.pk, ann.pk)
    with pytest.raises(RefusedError, match="cannot add"):
        friendships.ask(ann.pk, bob.pk)
    assert not Friendship.objects.exists()


def test_a_result_leads_to_adding_its_players(client, won, ann, bob):
    match = won(ann, bob)
    client.force_login(ann)
    link = f"/friends/?match={match.code}"
    assert link in client.get(match.get_absolute_url()).text
    assert client.get(link).context["met"] == [bob]
    befriend(ann, bob)
    assert link not in client.get(match.get_absolute_url()).text


def test_the_lobby_leads_with_friends_and_opponents_who_are_online(
    client, time, won, ann, bob, cat, dan
):
    befriend(ann, bob), befriend(ann, dan), won(ann, cat)
    User.objects.exclude(pk=bob.pk).update(seen_at=time.now)
    User.objects.filter(pk=dan.pk).update(hides_online=True)
    client.force_login(ann)
    page = client.get("/").text
    assert page.index("Challenge Cat") < page.index("Challenge Bob") < page.index("Challenge Dan")
    assert (page.count('class="is-online"'), page.count('id="online-')) == (1, 0)


def test_one_tap_challenges_but_only_friends_reach_one_who_asks_for_that(client, seat, ann, bob):
    client.force_login(bob)
    client.post("/friends/privacy/", {"friends_only": "on"})
    client.force_login(ann)
    for path in ("/tables/challenge/", f"{seat(ann).get_absolute_url()}invite/"):
        assert "from friends only" in post(client, path, "Bob")
    befriend(ann, bob)
    assert "Waiting for an answer" in post(client, "/tables/challenge/", "Bob")


def test_a_profile_offers_a_challenge_only_to_those_who_may_send_one(client, ann, bob):
    client.force_login(ann)
    assert "?opponent=@Bob" in client.get("/players/Bob/").text
    User.objects.filter(pk=bob.pk).update(friends_only=True)
    assert "?opponent=@Bob" not in client.get("/players/Bob/").text
    befriend(ann, bob)
    assert "?opponent=@Bob" in client.get("/players/Bob/").text


def test_friends_are_no_strangers_to_one_who_has_a_name_only(client, ann, bob):
    User.objects.filter(pk=bob.pk).update(name_only=True)
    befriend(ann, bob)
    client.force_login(ann)
    post(client, "/tables/challenge/", "Bob")
    assert rooms.say(Match.objects.get(), bob.pk, text="Hello")


def test_the_download_has_them_and_closing_erases_them(ann, bob):
    befriend(ann, bob)
    assert personal_data.collect(ann)["friends"] == [{"name": "Bob", "accepted": True}]
    close_account(bob)
    assert (Friendship.objects.count(), unread(ann)) == (0, [])


def test_the_audit_finds_a_friendship_that_holds_one_way(ann, bob):
    Friendship.objects.create(user=ann, friend=bob, accepted=True)
    assert mismatches() == ["site: 1 friendships hold only one way"]


def test_five_hundred_friends_cost_no_more_queries_and_are_the_limit(client, ann, bob, cat):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/"), client.get("/friends/")
        return len(made)

    befriend(cat, ann)
    client.force_login(ann)
    queries()  # which reads their notice
    few = queries()
    crowd = User.objects.bulk_create(User(username=f"Friend{n}") for n in range(499))
    Friendship.objects.bulk_create(Friendship(user=ann, friend=one, accepted=True) for one in crowd)
    assert queries() == few
    with pytest.raises(RefusedError, match="the limit"):
        friendships.ask(ann.pk, bob.pk)


def test_declining_from_an_old_page_ends_a_request_but_no_friendship(client, ann, bob, cat):
    befriend(bob, ann)
    friendships.ask(cat.pk, ann.pk)
    client.force_login(ann)
    for name in ("Bob", "Cat"):
        post(client, "/friends/remove/?request", name)
    assert [friendships.standing(ann.pk, one.pk) for one in (bob, cat)] == ["friends", "none"]


def test_an_older_tab_does_not_turn_a_privacy_switch_off(client, ann):
    client.force_login(ann)
    assert 'name="initial-friends_only"' in client.get("/friends/").text
    older = {"initial-friends_only": "False", "initial-hides_online": "False"}
    for switch in ("friends_only", "hides_online"):
        client.post("/friends/privacy/", older | {switch: "on"})
    ann.refresh_from_db()
    assert (ann.friends_only, ann.hides_online) == (True, True)
    client.post("/friends/privacy/", {"initial-friends_only": "True"})
    ann.refresh_from_db()
    assert (ann.friends_only, ann.hides_online) == (False, True)
