from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.flows import personal_data
from games.flows.close_account import close_account
from games.puzzles import catalogue
from games.puzzles.models import Streak
from games.reviews import assessment
from games.reviews.models import Mistake
from games.upkeep import prune
from tests.reviews.reviewing import RULES, finish, store_review
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db


def answer(client, right=True, **form):
    puzzle = catalogue.of_day(timezone.localdate())
    pawn = puzzle.best if right else puzzle.tempting
    return client.post("/puzzles/", {"day": timezone.localdate(), "pawn": pawn} | form, follow=True)


def test_the_days_puzzle_is_the_same_for_all_and_keeps_its_answer_until_asked(client, ann):
    asked = client.get("/puzzles/")
    assert "Move pawn " in asked.text
    assert "The position in words" in asked.text
    assert "to win" not in asked.text.partition('<details id="rules"')[0]
    client.force_login(ann)
    assert client.get("/puzzles/").context["state"] == asked.context["state"]
    answered = answer(client)
    assert "Yes, that is the best move." in answered.text
    assert answered.context["answer"].why
    assert "% to win" in answered.text


@pytest.mark.parametrize("logged_in", [False, True])
def test_a_streak_grows_once_a_day_and_ends_with_a_day_missed(client, time, ann, logged_in):
    if logged_in:
        client.force_login(ann)
    seen = []
    for days in (0, 0, 1, 1, 2):
        time.stop_for(days=days)
        seen.append((client.get("/puzzles/").context["streak"], answer(client).context["streak"]))
    assert seen == [(0, 1), (1, 1), (1, 2), (2, 3), (0, 1)]
    assert Streak.objects.count() == logged_in


def test_only_the_first_answer_counts_and_the_line_to_share_names_no_move(client):
    wrong, right = answer(client, right=False), answer(Client())
    again = answer(client)
    assert "Your first answer counts." in again.text
    lines = [page.context["sharing"].words for page in (wrong, again, right)]
    assert lines[0] == lines[1] == lines[2].replace("✅", "❌") != lines[2]
    assert "pawn" not in lines[0].lower()


def test_an_answer_from_yesterdays_page_or_for_no_pawn_counts_for_nothing(client):
    stale = answer(client, day=timezone.localdate() - timedelta(days=1))
    assert "That puzzle’s day is over." in stale.text
    assert "That pawn cannot move." in answer(client, pawn="9").text
    client.cookies["puzzle"] = "2026-01-01.0.999"
    assert client.get("/puzzles/").context["streak"] == 0


def test_a_visitors_streak_goes_on_in_their_account_and_ends_with_it(client, time, ann):
    answer(client)
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    time.stop_for(days=1)
    assert (
        answer(client).context["streak"] == personal_data.collect(ann)["puzzle_streak"]["days"] == 2
    )
    close_account(ann)
    assert not Streak.objects.exists()


def test_a_streak_does_not_keep_an_unused_account(client, time):
    client.force_login(User.objects.create_user("Nani", name_only=True, date_joined=time.now))
    answer(client)
    assert Streak.objects.exists()
    time.stop_for(days=31)
    prune.prune()
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("more/?theme=chess", "There is no such theme."),
        ("1/?level=0", "There is no such difficulty."),
        ("more/?theme=other&level=easy", "No puzzle has both"),
        ("1/?pawn=x", "That pawn cannot move."),
        ("mine/", "Log in or play a match."),
    ],
)
def test_what_cannot_be_shown_says_why(client, path, why):
    assert why in client.get(f"/puzzles/{path}").text
    assert client.get("/puzzles/99999/").status_code == 404


def test_my_mistakes_come_back_until_i_find_the_better_move(client, seat, ann, bob):
    store_review(match := finish(seat(ann, bob, rules=RULES)))
    assessment.assess(match.code)
    mine = Mistake.objects.filter(seat__user=ann)
    mine.exclude(pk=mine.last().pk).delete()
    chances = dict(mine.get().options)
    client.force_login(ann)
    address = client.get("/puzzles/mine/").url
    missed = client.post(address, {"pawn": min(chances, key=chances.get)}, follow=True)
    assert "You have solved them all." not in missed.text
    assert client.get("/puzzles/mine/").url == address
    solved = client.post(address, {"pawn": max(chances, key=chances.get)}, follow=True)
    assert "You have solved them all." in solved.text
    assert "You have solved them all." in client.get("/puzzles/mine/").text
    client.force_login(bob)
    assert client.get(address).status_code == 404
