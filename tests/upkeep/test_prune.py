from django.contrib.sessions.models import Session

from accounts import name_only
from accounts.models import Invitation, User
from games.chat import rooms
from games.chat.models import Message
from games.friends import friendships
from games.matches.models import Match
from games.moderation.models import Exhibit
from tests.moderation.judging import report_message
from tests.ratings.standings import mismatches
from tests.web.account.test_closing import club_of


def test_the_loop_prunes_what_is_old_and_keeps_matches_and_evidence(
    time, client, seat, won, ann, bob
):
    client.force_login(ann)
    Invitation.objects.create()
    played, unfilled, reported = won(ann, bob), seat(ann, bob, seats=3), seat(ann, bob, seats=3)
    for match in (played, unfilled):
        rooms.say(match, ann.pk, phrase="hello")
    report_message(ann, reported, bob)
    time.run_for(days=7.9)
    assert (Match.objects.count(), Message.objects.count(), Session.objects.count()) == (3, 3, 1)

    time.run_for(days=83)
    assert set(Match.objects.all()) == {played, reported}
    assert not any(model.objects.exists() for model in (Message, Session, Invitation))
    assert (Exhibit.objects.get().text, mismatches()) == ("you stink", [])


def test_a_name_only_account_lasts_thirty_days_from_its_last_visit(time, client):
    client.post("/tables/new/by-name/", {"name": "Nani"})
    for _visit in range(3):
        time.run_for(days=29)
        assert client.get("/rules/").context["user"].is_authenticated
    time.run_for(days=31)
    assert not User.objects.exists()


def test_a_name_only_account_stays_while_a_club_or_a_friend_has_it(time, ann):
    member, friend, asked = (name_only.create(name, "") for name in "ABC")
    club_of(ann, member)
    for one, other in [(friend, ann), (ann, friend), (asked, ann)]:
        friendships.ask(one.pk, other.pk)
    time.run_for(days=90)
    assert set(User.objects.all()) == {ann, member, friend}
