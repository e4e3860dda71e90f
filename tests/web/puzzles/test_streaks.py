"""A streak follows its player: into an account, and by their own days."""

from datetime import UTC, date, datetime

import pytest
from django.test import Client

from games.puzzles import catalogue
from games.puzzles.models import Streak
from tests.visitors import PASSWORD


def answer(client):
    day = client.get("/puzzles/").context["day"]
    form = {"day": day, "pawn": catalogue.of_day(date.fromisoformat(day)).best}
    return client.post("/puzzles/", form, follow=True).context["streak"]


def streak(client):
    return client.get("/puzzles/").context["streak"]


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.parametrize(("days_before", "joined"), [(1, 3), (2, 2), (9, 2)])
def test_logging_in_joins_a_visitors_streak_to_the_accounts(client, time, ann, days_before, joined):
    answer(logged_in(ann))
    time.stop_for(days=days_before)
    answer(client)
    time.stop_for(days=1)
    answer(client)
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert streak(logged_in(ann)) == joined


def test_signing_up_stores_it_and_leaves_none_to_the_phones_next_user(client, time, bob):
    answer(client)
    client.post("/accounts/signup/", {"username": "Eve", "password1": PASSWORD})
    assert list(Streak.objects.values_list("user__username", "days")) == [("Eve", 1)]
    client.force_login(bob)
    assert streak(client) == 0


def test_the_accounts_own_answer_to_a_day_stays(client, time, ann):
    answer(client)
    time.stop_for(days=1)
    answer(logged_in(ann))
    day = Streak.objects.get().day
    client.post("/puzzles/", {"day": day, "pawn": catalogue.of_day(day).tempting})
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert Streak.objects.values_list("pawn", "days").get() == (catalogue.of_day(day).best, 2)


def test_monday_morning_and_tuesday_evening_in_new_york_are_two_days_in_a_row(client, time):
    client.cookies["zone"] = "America/New_York"
    time.skip_to(datetime(2027, 2, 1, 14, tzinfo=UTC))
    answer(client)
    time.skip_to(datetime(2027, 2, 3, 2, tzinfo=UTC))
    assert (client.get("/puzzles/").context["day"], answer(client)) == ("2027-02-02", 2)


@pytest.mark.parametrize(("zone", "hours", "then"), [("Asia/Tokyo", 24, 2), ("Etc/GMT+10", 1, 1)])
def test_a_change_of_zone_neither_ends_a_streak_nor_asks_a_day_again(time, ann, zone, hours, then):
    time.skip_to(datetime(2027, 2, 1, 22 if then == 2 else 2, tzinfo=UTC))
    answer(client := logged_in(ann))
    time.stop_for(hours=hours)
    client.cookies["zone"] = zone
    assert (streak(client), answer(client)) == (1, then)
    assert client.get("/puzzles/").context["answer"]
