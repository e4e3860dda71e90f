"""A page that is connected is not always looked at."""

from datetime import timedelta

from allauth.account.models import EmailAddress

from games.lobby import presence
from games.matches import seating
from games.notices.models import Look
from tests.matches.playing import finish_turn, now, resign
from tests.notices.causing import awaiting, open_page
from tests.notices.reading import unread

MOMENT = timedelta(seconds=5)
TURN = "It is your turn against Ann"


def test_a_forgotten_tab_silences_no_alert_or_mail_and_still_holds_its_seat(
    client, phone, seat, mailoutbox, ann, bob
):
    EmailAddress.objects.create(user=bob, email="bob@example.org", verified=True)
    client.post("/accounts/alerts/", {"wanted": ["turn", "hurry"], "by_mail": "on"})
    open_page(bob, match := awaiting(bob, seat, ann), looking_for=MOMENT)
    assert phone.buzzes() == [TURN]
    assert (len(phone.buzzes(hours=67)), len(mailoutbox)) == (1, 1)
    assert now(match).player(bob.pk).connected


def test_whoever_looks_at_their_turn_and_then_leaves_is_alerted_after_a_moment(
    phone, seat, time, ann, bob
):
    open_page(bob, awaiting(bob, seat, ann))
    assert phone.buzzes(minutes=1) == []
    presence.pages.clear()  # as on any other process
    assert (phone.buzzes(seconds=4), phone.buzzes()) == ([], [TURN])


def test_news_waits_unread_until_its_tab_is_looked_at_again(time, seat, ann, bob):
    open_page(ann, match := seat(ann), looking_for=timedelta(0))
    seating.join(match.code, bob.pk)
    time.run_for(seconds=60)
    assert unread(ann) == ["Your match has started"]
    open_page(ann, match)
    time.run_for(seconds=1)
    assert unread(ann) == []


def test_a_look_is_stored_only_for_one_who_takes_alerts_and_not_for_long(
    phone, seat, time, ann, bob, cat
):
    open_page(bob, seat(ann, bob)), open_page(cat, seat(ann, cat))
    time.run_for(seconds=3)
    assert [look.user for look in Look.objects.all()] == [bob]
    presence.pages.clear()
    time.run_for(seconds=20)
    assert not Look.objects.exists()


def test_a_turn_that_is_over_is_not_alerted_on_a_later_try(phone, service, seat, ann, bob):
    service.answers.append((503, {}))
    match = awaiting(bob, seat, ann)
    assert phone.buzzes() == [TURN]
    resign(match, ann)
    assert phone.buzzes(minutes=5) == []


def test_a_phone_can_ask_which_of_its_alerts_are_still_true(client, phone, seat, ann, bob):
    match = awaiting(bob, seat, ann)
    assert client.get("/accounts/alerts/current/").json() == {"paths": [match.get_absolute_url()]}
    finish_turn(match)
    assert client.get("/accounts/alerts/current/").json() == {"paths": []}
    finish_turn(match)
    client.logout()
    assert client.get("/accounts/alerts/current/").json() == {"paths": []}
