import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Block
from games.clubs import members, owning, wins
from games.clubs.models import Claim
from games.flows import block, close_account, clubs, merge, personal_data, rename
from games.flows.settle import settle
from games.friends import friendships
from games.friends.models import Friendship
from games.matches import seating
from games.matches.choices import Lineup
from games.notices.models import Notice
from games.puzzles import streaks
from tests.matches.playing import now, play_for_real, resign
from tests.moderation.judging import sanction
from tests.ratings.standings import mismatches
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD


def phone(club, name="Nani"):
    """A new browser that has joined by the link."""
    browser = Client()
    browser.page = browser.post(club.door, {"name": name}, follow=True).text
    browser.user = get_user(browser)
    return browser


def ask(club, new, old):
    return new.post(f"{club.url}claim/", {"member": old.user.pk}, follow=True).text


def answer(club, browser, how, claim):
    return browser.post(f"{club.url}claim/{how}/", {"claim": claim.pk}, follow=True).text


def table(club, host, other):
    match = members.start_table(club.code, host.pk, Lineup.of(2, False))
    seating.join(match.code, other.pk)
    return match


@pytest.fixture
def old(club):
    return phone(club)


@pytest.fixture
def new(club, old):
    return phone(club)


@pytest.fixture
def claim(club, old, new):
    for _tap in range(2):
        assert "Now Ann must say yes" in ask(club, new, old)
    return Claim.objects.get()


@pytest.mark.parametrize(
    ("name", "is_asked"), [("nani", True), ("Naní 👵", True), ("Mia", False), ("Bob", False)]
)
def test_the_link_asks_about_a_name_only_namesake(club, old, name, is_asked):
    assert "Is this you?" not in old.page
    assert ("Is this you?" in phone(club, name).page) == is_asked


def test_the_question_shows_nobody_whom_the_list_of_members_hides(club, old, new, dan):
    assert "I am in this list twice" in new.get(club.url).text
    assert "I am in this list twice" not in old.get(club.url).text
    (outsider := Client()).force_login(dan)
    assert outsider.get(f"{club.url}is-this-you/").status_code == 404
    block.block(old.user.pk, new.user.pk)
    assert old.user.username not in new.get(f"{club.url}is-this-you/", follow=True).text
    assert "cannot ask" in ask(club, new, old)


def test_the_clubs_place_passes_and_nothing_else(time, client, seat, club, old, new, claim, bob):
    play_for_real(over := table(club, old.user, bob))
    resign(over, bob)
    settle(over.code)
    live, elsewhere = table(club, old.user, bob), seat(old.user, bob)
    cup = Event(time, [bob, club.owner, old.user], visibility="private", club=club, seat_count=3)
    other_cup = Event(time, [bob, old.user], visibility="private", name="Other", start=False)
    other_club = owning.create(bob.pk, {"name": "Other"})
    members.join(other_club.code, old.user.pk, other_club.key)
    friendships.ask(old.user.pk, bob.pk)
    streaks.store(old.user.pk, streaks.Answer(streaks.today(), 0, 3, "UTC"))
    assert now(live).player(old.user.pk)

    assert "has their old place again" in answer(club, client, "confirm", claim)

    assert now(live).player(new.user.pk)
    assert (now(live).host_id, now(elsewhere).host_id) == (new.user.pk, old.user.pk)
    over.refresh_from_db()
    best = wins.table(club, over.ended_at.astimezone(club.time_zone).date())[0]
    assert (best.user, best.won) == (new.user, 1)
    assert (set(cup.places()), set(other_cup.places())) == (
        {bob, club.owner, new.user},
        {bob, old.user},
    )
    assert (club.state_of(old.user.pk), other_club.state_of(new.user.pk)) == (None, None)
    assert now(elsewhere).player(old.user.pk)
    assert Friendship.objects.get().user == get_user(old)
    assert not streaks.read(new.user.pk)
    assert "has passed to" in old.get("/accounts/notices/").text
    assert "You have your old place" in new.get(club.url).text
    assert "no longer waiting" in answer(club, client, "confirm", claim)
    assert mismatches() == []


def test_only_those_concerned_see_it_and_only_the_owner_confirms(
    client, club, old, new, claim, bob
):
    (member := Client()).force_login(bob)
    told = Notice.objects.unread().filter(by=new.user).values_list("user", flat=True)
    assert set(told) == {club.owner_id, old.user.pk}
    assert "Is this the same person?" in client.get(club.url).text
    assert "says that they are you" in old.get(club.url).text
    assert "/claim/" not in member.get(club.url).text
    assert "no longer waiting" in answer(club, member, "refuse", claim)
    for browser in (member, old, new):
        assert "Only the club’s owner" in answer(club, browser, "confirm", claim)
    [listed] = personal_data.collect(new.user)["claims"]
    assert listed == {"refused": False, "code": club.code, "name": old.user.username}


@pytest.mark.parametrize("who", ["client", "old"])
def test_a_no_from_the_owner_or_the_old_account_is_final(
    request, client, club, old, new, claim, who
):
    answer(club, request.getfixturevalue(who), "refuse", claim)
    assert not Notice.objects.unread().filter(by=new.user)
    assert "You did not get the place" in new.get(club.url).text
    assert "no longer waiting" in answer(club, client, "confirm", claim)
    assert "cannot ask" in ask(club, new, old)


def test_one_who_stops_asking_can_ask_again(club, old, new, claim):
    answer(club, new, "refuse", claim)
    assert not Claim.objects.exists()
    assert "must say yes" in ask(club, new, old)


def test_of_two_who_ask_one_gets_it_and_the_other_is_told(client, club, old, new, claim):
    ask(club, rival := phone(club), old)
    second = Claim.objects.latest("pk")
    assert client.get(club.url).text.count("Is this the same person?") == 2
    answer(club, client, "confirm", claim)
    assert "no longer waiting" in answer(club, client, "confirm", second)
    assert "You did not get the place" in rival.get(club.url).text


def test_an_owner_cannot_take_a_members_place(club, old, new, claim, ann):
    kept = rename.keep_account(new.user.pk, "Nani", PASSWORD)
    new.force_login(kept)
    owning.hand_over(club, kept.pk)
    assert "no longer waiting" in answer(club, new, "confirm", claim)
    assert "cannot ask" in ask(club, new, old)


@pytest.mark.parametrize("change", ["kept", "merged", "closed", "removed", "asker removed"])
def test_it_lapses_when_either_account_changes(client, club, old, new, claim, dan, change):
    {
        "kept": lambda: rename.keep_account(old.user.pk, "Nani", PASSWORD),
        "merged": lambda: merge.merge(old.user.pk, dan.pk),
        "closed": lambda: close_account.close_account(old.user),
        "removed": lambda: clubs.remove(club, old.user.pk),
        "asker removed": lambda: clubs.remove(club, new.user.pk),
    }[change]()
    assert "no longer waiting" in answer(club, client, "confirm", claim)
    assert mismatches() == []


@pytest.mark.parametrize("what", ["mute", "ban of the new", "block", "block of the new"])
def test_it_is_no_way_round_a_sanction_or_a_block(client, club, old, new, claim, bob, mod, what):
    match, user = table(club, old.user, bob), (new if "new" in what else old).user
    if "block" in what:
        Block.objects.create(blocker=bob, blocked=user)
    else:
        sanction(mod, user, what.split()[0])
    assert "cannot be passed on now" in answer(club, client, "confirm", claim)
    assert now(match).player(old.user.pk)


def test_it_waits_while_both_play_in_one_match(client, club, old, new, claim):
    match = table(club, old.user, new.user)
    assert "Both accounts are at one table" in answer(club, client, "confirm", claim)
    resign(match, new.user)
    assert "has their old place again" in answer(club, client, "confirm", claim)
    assert match.seats.get(user=new.user).place == 2


def test_the_audit_finds_a_claim_from_outside(club, new, claim):
    club.memberships.filter(user=new.user).update(state="removed")
    assert mismatches() == ["site: 1 claims are not between two members of one club"]
