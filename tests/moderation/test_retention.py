"""What moderators keep of a player who closes their account."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from games.chat import rooms
from games.flows import judge
from games.flows.close_account import close_account
from games.moderation.models import Act
from games.upkeep.prune import prune
from tests.moderation.judging import case_url, report_message

BAN = {"sanction": "ban", "reason": "Abuse."}


@pytest.fixture
def report(time, seat, ann, bob):
    return report_message(ann, seat(ann, bob), bob)


def is_anywhere(words):
    return words in str([list(model.objects.values_list()) for model in apps.get_models()])


def test_a_banned_player_cannot_erase_the_evidence(desk, report, bob):
    desk.post(case_url(report), BAN)
    close_account(bob)
    prune()
    page = desk.get(case_url(report)).text
    assert all(words in page for words in ("reported <b>Bob</b>", "you stink"))


def test_closing_the_account_before_the_decision_is_no_way_out(desk, report, bob):
    close_account(bob)
    assert "account is closed" in desk.post(case_url(report), BAN | {"sanction": "mute"}).text
    desk.post(case_url(report), BAN)
    assert "you stink" in desk.get(case_url(report)).text


def test_a_ban_without_a_report_keeps_the_name_and_the_message(desk, seat, ann, bob):
    said = rooms.say(seat(ann, bob), bob.pk, text="you stink")
    desk.post(f"/admin/moderation/act/add/?message={said.pk}", BAN)
    close_account(bob)
    page = desk.get(f"/admin/moderation/act/{Act.objects.get().pk}/change/").text
    assert all(words in page for words in ("called Bob", "you stink"))


@pytest.mark.parametrize(("kind", "days"), [("suspend", 7), ("ban", 365)])
def test_the_evidence_goes_when_the_penalty_ends_or_after_a_year(
    time, report, mod, bob, kind, days
):
    judge.decide(mod, judge.Case.of(report), judge.Decision("Abuse.", kind, timedelta(days=7)))
    close_account(bob)
    time.stop_for(days=days - 1)
    prune()
    assert is_anywhere("you stink")
    time.stop_for(days=1)
    prune()
    assert not any(map(is_anywhere, ("you stink", "'Bob'")))


def test_the_evidence_goes_when_the_ban_is_lifted(desk, report, mod, bob):
    desk.post(case_url(report), BAN)
    close_account(bob)
    judge.lift(mod, Act.objects.get(kind="ban").pk, "A mistake.")
    prune()
    assert not any(map(is_anywhere, ("you stink", "'Bob'")))


def test_a_lesser_penalty_keeps_nothing(desk, report, bob):
    desk.post(case_url(report), BAN | {"sanction": "mute"})
    close_account(bob)
    assert not any(map(is_anywhere, ("you stink", "'Bob'")))


def test_the_migration_copies_names_and_messages_into_the_log(desk, report):
    desk.post(case_url(report), BAN)
    Act.objects.update(user_name="", quoted="")
    import_module("games.moderation.migrations.0009_evidence_in_the_log").fill(apps, None)
    assert set(Act.objects.values_list("user_name", "quoted")) == {("Bob", "you stink")}
