from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils.http import http_date

from accounts.models import SiteSettings
from games.clubs import members, owning
from games.flows.close_account import close_account
from games.matches import seating
from games.matches.choices import Clock, Lineup
from games.notices import subscriptions, vapid
from games.notices.models import Alert, Subscription
from tests.moderation.judging import sanction
from tests.notices.causing import awaiting, challenge, open_page
from tests.notices.phones import Phone, claims_of
from tests.runner.time import restart
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD


def test_a_challenge_is_encrypted_for_the_phone_and_signed_by_the_site(phone, service, ann, bob):
    match = challenge(ann, bob)
    assert phone.buzzes() == ["Ann has challenged you"]
    [(_path, headers, body)] = service.received
    assert (phone.read(body)["url"], phone.read(body)["tag"]) == (
        match.get_absolute_url(),
        match.code,
    )
    assert claims_of(headers)["k"] == vapid.site_key().for_browsers
    assert phone.buzzes() == []


def test_a_slow_turn_is_alerted_once_and_again_when_its_time_is_nearly_up(phone, seat, ann, bob):
    awaiting(bob, seat, ann)
    assert phone.buzzes() == ["It is your turn against Ann"]
    assert phone.buzzes(days=2) == []
    assert phone.buzzes(hours=19) == ["Your time against Ann is nearly up"]
    assert phone.buzzes(hours=1) == []


def test_a_live_clock_is_alerted_only_when_it_is_about_to_run_out(phone, seat, ann, bob):
    awaiting(bob, seat, ann, clock=Clock.STANDARD)
    assert phone.buzzes() == []
    assert phone.buzzes(seconds=30) == ["Your time against Ann is nearly up"]


def test_a_clubs_table_and_a_tournaments_call_are_alerted(phone, time, ann, bob, cat):
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    members.start_table(club.code, ann.pk, Lineup.FOUR)
    assert phone.buzzes() == ["Ann has opened a table in Family"]
    Event(time, [ann, bob, cat])
    assert phone.buzzes() == ["Your table is ready in Club night"]


def test_none_reaches_one_who_is_banned_from_a_private_site(phone, client, mod, ann, bob):
    SiteSettings.objects.create(pk=1, audience="my_people")
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    members.start_table(club.code, ann.pk, Lineup.FOUR)
    sanction(mod, bob, "ban")
    assert phone.buzzes() == []
    assert client.get("/accounts/alerts/current/").json() == {"paths": []}


def test_none_goes_to_someone_who_is_looking_at_it(phone, seat, time, ann, bob, cat):
    match, event = awaiting(bob, seat, ann), Event(time, [ann, bob, cat])
    open_page(bob, match), open_page(bob, event)
    assert phone.buzzes() == []


def test_a_newer_alert_for_a_match_replaces_one_that_is_still_waiting(phone, seat, time, ann, bob):
    awaiting(bob, seat, ann)
    time.run_for(seconds=20)
    assert phone.buzzes(hours=67) == ["Your time against Ann is nearly up"]


def test_a_challenge_that_is_taken_back_is_not_alerted(phone, ann, bob):
    seating.cancel(challenge(ann, bob).code, ann.pk)
    assert phone.buzzes() == []


def test_each_kind_can_be_switched_off(client, phone, seat, ann, bob, cat):
    client.post("/accounts/alerts/", {"wanted": ["turn"]})
    challenge(cat, bob), awaiting(bob, seat, ann)
    assert phone.buzzes() == ["It is your turn against Ann"]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_every_alert_to_that_phone_across_a_restart(
    phone, service, time, ann, bob, cat, as_date
):
    later = http_date((time.now + timedelta(hours=1)).timestamp()) if as_date else "3600"
    service.answers.append((429, {"Retry-After": later}))
    challenge(ann, bob)
    assert len(phone.buzzes()) == 1
    challenge(cat, bob)
    restart(time, minutes=1)
    assert phone.buzzes(minutes=50) == []
    assert sorted(phone.buzzes(minutes=10)) == ["Ann has challenged you", "Cat has challenged you"]


def test_a_failure_is_tried_again_until_it_is_too_late(phone, service, ann, bob):
    service.answers += [(500, {})] * 2
    challenge(ann, bob)
    assert [len(phone.buzzes(minutes=minutes)) for minutes in (1, 0.1, 1)] == [1, 0, 1]
    assert (phone.buzzes(days=1), Alert.objects.count()) == ([], 0)


@pytest.mark.parametrize("status", [404, 410])
def test_a_phone_that_is_gone_is_dropped(phone, service, ann, bob, status):
    service.answers.append((status, {}))
    challenge(ann, bob), phone.buzzes()
    assert not Subscription.objects.exists()


def test_a_redirect_is_not_followed(phone, service, ann, bob):
    service.answers.append((307, {"Location": "/elsewhere"}))
    challenge(ann, bob), phone.buzzes()
    assert [path for path, *_rest in service.received] == ["/bob"]


def test_logging_out_or_closing_drops_the_subscription(client, phone, bob):
    client.post("/accounts/logout/")
    assert not Subscription.objects.exists()
    client.force_login(bob)
    client.post("/accounts/alerts/on/", phone.form)
    close_account(bob)
    assert not Subscription.objects.exists()


def test_a_new_password_keeps_this_phones_alerts_and_ends_the_others(
    client, phone, service, ann, bob
):
    stolen = Client()
    stolen.force_login(bob)
    stolen.post("/accounts/alerts/on/", Phone(f"https://{service.host}/stolen").form)
    new = {"oldpassword": PASSWORD, "password1": "a fresh start", "password2": "a fresh start"}
    client.post("/accounts/password/change/", new)
    challenge(ann, bob)
    assert phone.buzzes() == ["Ann has challenged you"]


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://WEB.push.apple.com:443/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@ludo.example/a", False),
        ("https://ludo.example/.push.apple.com", False),
        ("https://notpush.apple.com/a", False),
        ("https://[", False),
    ],
)
def test_only_a_known_services_https_address_is_taken(endpoint, is_known):
    assert subscriptions.is_push_service(endpoint) == is_known


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"endpoint": "https://ludo.example/"}, "does not know"),
        ({"p256dh": "AAAA"}, "cannot be used"),
        ({"auth": ""}, "cannot be used"),
    ],
)
def test_a_subscription_that_cannot_work_is_refused(client, service, bob, wrong, why):
    client.force_login(bob)
    form = Phone(f"https://{service.host}/").form | wrong
    assert why in client.post("/accounts/alerts/on/", form, follow=True).text
    assert not Subscription.objects.exists()


def test_one_mail_comes_before_a_slow_clock_runs_out_if_asked_for(
    client, phone, seat, mailoutbox, ann, bob
):
    EmailAddress.objects.create(user=bob, email="bob@example.org", verified=True)
    client.post("/accounts/alerts/", {"by_mail": "on"})
    match = awaiting(bob, seat, ann)
    assert (phone.buzzes(hours=60), mailoutbox) == ([], [])
    phone.buzzes(hours=7), phone.buzzes(hours=1)
    [mail] = mailoutbox
    assert mail.to == ["bob@example.org"]
    assert mail.subject == "[Ludo] Your time against Ann is nearly up"
    assert f"http://testserver{match.get_absolute_url()}" in mail.body
