from django.contrib.sessions.models import Session

from accounts.models import Invitation
from games.chat import rooms
from games.chat.models import Message
from games.matches.models import Match
from games.moderation.models import Exhibit
from tests.moderation.judging import report_message
from tests.ratings.standings import mismatches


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
