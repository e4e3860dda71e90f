"""What push services ask of a request, and what they may learn from it."""

import re
from datetime import timedelta

import pytest

from games.notices import vapid
from games.notices.models import Preferences
from tests.notices.causing import awaiting, challenge
from tests.notices.phones import Phone, claims_of


def next_headers(phone, service, **span):
    assert len(phone.buzzes(**span)) == 1
    return service.received[0][1]


def test_a_token_is_for_the_services_origin_with_its_port(phone, service, ann, bob):
    challenge(ann, bob)
    assert claims_of(next_headers(phone, service))["aud"] == f"https://{service.host}"


def test_a_token_serves_for_hours_and_is_renewed_long_before_it_expires(
    phone, service, time, ann, bob, cat, dan
):
    tokens = []
    time.run_for(seconds=vapid.RENEWAL_SECONDS - time.now.timestamp() % vapid.RENEWAL_SECONDS)
    for hours, host in ((0, ann), (1.1, cat), (12, dan)):
        time.run_for(hours=hours)
        challenge(host, bob)
        claims = claims_of(next_headers(phone, service))
        left = timedelta(seconds=claims["exp"] - time.now.timestamp())
        assert timedelta(hours=1) < left < timedelta(hours=23)
        tokens.append(claims["t"])
    assert tokens[0] == tokens[1] != tokens[2]


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Ludo <nani@ludo.org>", "http://localhost:8000", "nani@ludo.org"),
        ("Ludo <ludo@localhost>", "https://ludo.org:8443", "postmaster@ludo.org"),
        ("ludo@Pi.LOCAL", "https://ludo.org", "postmaster@ludo.org"),
        ("ludo@localhost", "http://localhost:8000", "nobody@example.com"),
        ("ludo@localhost", "https://pi.local", "nobody@example.com"),
        ("ludo@pi", "https://pi.home.arpa", "nobody@example.com"),
        ("ludo@[10.0.0.1]", "https://192.168.1.7", "nobody@example.com"),
        ("ludo", "https://[2001:db8::1]", "nobody@example.com"),
        ("ludo@ludo.invalid", "", "nobody@example.com"),
    ],
)
def test_the_contact_is_always_at_a_public_domain(
    phone, service, settings, ann, bob, sender, site, contact
):
    settings.DEFAULT_FROM_EMAIL = sender
    Preferences.objects.update(site_url=site)
    challenge(ann, bob)
    assert claims_of(next_headers(phone, service))["sub"] == f"mailto:{contact}"


def test_a_topic_is_steady_for_one_phone_and_table_and_gives_away_neither(
    client, phone, service, seat, ann, bob
):
    match = awaiting(bob, seat, ann)
    first, second = next_headers(phone, service), next_headers(phone, service, hours=67)
    assert first["topic"] == second["topic"]
    assert re.fullmatch(r"[\w-]{32}", first["topic"], re.ASCII)
    assert match.code not in str(first)

    other = Phone(f"https://{service.host}/other")
    phone.key, phone.secret = other.key, other.secret
    client.post("/accounts/alerts/on/", other.form)
    assert next_headers(phone, service, hours=5)["topic"] != first["topic"]
