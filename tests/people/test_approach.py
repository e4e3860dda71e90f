import pytest

from accounts.models import Sanction, User
from games.lobby import rematches
from games.matches.errors import RefusedError
from games.matches.models import Match
from tests.friends.test_friends import befriend
from tests.notices.reading import unread


def close_the_door(user):
    User.objects.filter(pk=user.pk).update(friends_only=True)


def test_a_rematch_does_not_get_past_friends_only(won, ann, bob):
    match = won(ann, bob)
    close_the_door(bob)
    before = unread(bob)
    with pytest.raises(RefusedError, match="friends only"):
        rematches.rematch(match.code, ann.pk)
    assert (Match.objects.count(), unread(bob)) == (1, before)


def test_one_who_takes_only_friends_can_still_ask_for_a_rematch_and_get_it(won, ann, bob):
    match = won(ann, bob)
    close_the_door(bob)
    for player in (bob, ann):
        rematches.rematch(match.code, player.pk)
    assert match.rematches.get().status == "playing"


def test_the_lobby_offers_no_challenge_that_it_would_refuse(client, time, won, ann, bob, cat, dan):
    won(ann, bob), befriend(ann, dan)
    User.objects.update(seen_at=time.now, friends_only=True)
    client.force_login(ann)
    page = client.get("/").text
    assert [f"Challenge {one}" in page for one in (bob, cat, dan)] == [False, False, True]


def test_the_lobby_offers_no_challenge_to_one_who_is_suspended(
    client, time, won, ann, bob, cat, dan
):
    won(ann, bob)
    User.objects.update(seen_at=time.now)
    for one in (bob, cat):
        Sanction.objects.create(
            user=one, kind=Sanction.Kind.BAN, reason="Rude", imposed_at=time.now
        )
    client.force_login(ann)
    page = client.get("/").text
    assert [f"Challenge {one}" in page for one in (bob, cat, dan)] == [False, False, True]


def test_the_form_says_so_before_it_is_filled_in(client, ann, bob):
    close_the_door(bob)
    client.force_login(ann)
    assert "from friends only" in client.get("/tables/new/?opponent=Bob").text
