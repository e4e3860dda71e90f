import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.matches.models import Match
from tests.ratings.standings import mismatches


@pytest.fixture(autouse=True)
def _migrated_already(monkeypatch):
    monkeypatch.setattr("games.management.commands.demo.migrate", lambda: None)


def test_a_newcomer_sees_both_pools_and_replays_that_pass_the_audit(db, client):
    call_command("demo", "--matches", "2")
    call_command("demo", "--matches", "2")
    for board in ("1v1", "multi", "week"):
        assert client.get(f"/rankings/?board={board}").context["ranked"]
    assert len(client.get("/matches/").context["rows"]) == 4
    for user in User.objects.all():
        assert user.username.startswith("Demo-")
        assert not user.has_usable_password()
    assert mismatches() == []


def test_a_site_with_a_real_match_is_refused(seat, ann):
    seat(ann)
    with pytest.raises(CommandError, match="has real matches"):
        call_command("demo")
    assert (User.objects.count(), Match.objects.count()) == (1, 1)


def test_a_real_account_is_never_taken_for_a_demo_player(db):
    User.objects.create_user("demo-yak", password="a real one")
    with pytest.raises(CommandError, match="A real account is called demo-yak"):
        call_command("demo")
    assert User.objects.count() == 1


def test_a_larger_demo_ends_with_a_tournament(db, client):
    call_command("demo", "--matches", "10")
    assert Match.objects.count() == 10
    assert "Won by Demo-" in client.get("/tournaments/").text
    assert mismatches() == []
    assert "Demo Club" in client.get("/clubs/").text
