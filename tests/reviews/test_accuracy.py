from math import exp

import pytest

from games.bots.analysis import analyse
from games.engine import Color
from games.flows import personal_data
from games.flows.close_account import close_account
from games.matches import records
from games.matches.models import Match
from games.reviews import accuracy, assessment, backlog, findings, formula
from games.reviews.models import Mistake, Review
from games.upkeep.audit import Audit
from tests.matches.playing import now
from tests.reviews.reviewing import RULES, finish, store_review


@pytest.fixture
def match(seat, ann, bob):
    return finish(seat(ann, bob, rules=RULES))


@pytest.fixture
def assessed(match):
    store_review(match)
    assessment.assess(match.code)
    return match


@pytest.fixture
def figures(won, ann, bob):
    """Give Ann a match with each of these accuracies, the oldest first."""

    def figures(*values):
        matches = [won(ann, bob, rated=False) for _ in values]
        for match, value in zip(matches, values, strict=True):
            match.seats.filter(user=ann).update(accuracy=value)
        return matches

    return figures


def test_two_points_of_each_loss_are_forgiven_and_it_takes_five_choices():
    assert formula.accuracy([0.02] * 5, 1) == pytest.approx(100)
    assert formula.accuracy([0, 0, 0.01, 0.03, 0.06], 1) == pytest.approx(100 * exp(-1))
    assert formula.accuracy([0.02] * 5, 1.5) == pytest.approx(100 * exp(-1))
    assert formula.accuracy([0] * 4, 1) is None


def test_the_backlog_gives_one_figure_to_the_result_the_list_the_review_and_the_api(
    client, match, ann
):
    client.force_login(ann)
    assert "See my moves" in client.get(match.get_absolute_url()).text
    assert backlog.attend_to_one()
    assert not backlog.attend_to_one()
    own = now(match).player(ann.pk)
    assert 0 < own.accuracy < 90
    for path in (
        f"/matches/{match.code}/",
        f"/matches/{match.code}/review/",
        "/matches/",
        "/players/ann/",
    ):
        assert f"{own.accuracy}%" in client.get(path).text
    given = client.get(f"/api/v1/matches/{match.code}/review/").json()
    assert (given["players"][own.color]["accuracy"], given["version"]) == (own.accuracy, 2)
    assert "The most common mistake is" in client.get("/players/ann/").text


def test_an_older_review_stays_as_it_is_and_gives_its_match_an_accuracy(client, match):
    before = Review.objects.get(pk=store_review(match).pk).estimates
    backlog.attend_to_one()
    assert Review.objects.get().estimates == before
    assert all(player.accuracy for player in now(match).players)
    assert "(version 1)" in client.get(f"/matches/{match.code}/review/").text


def test_assessing_twice_stores_each_mistake_once(assessed):
    count = Mistake.objects.count()
    assessment.assess(assessed.code)
    assert Mistake.objects.count() == count > 0


def test_a_short_match_says_why_it_has_no_accuracy(client, won, ann, bob):
    store_review(match := won(ann, bob, rolls=2))
    assessment.assess(match.code)
    assert "too few choices" in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize("handed_over", [False, True])
def test_one_who_made_under_half_of_a_seats_choices_has_no_accuracy(match, handed_over):
    record, _entries = records.read(match)
    estimates, length = list(analyse(record)), len(record.events)

    def find(start):
        """Red's choices before `start` were a stand-in's, or another holder's."""
        actors = ["player" if handed_over or at >= start else "bot" for at in range(length)]
        since = {Color.RED: start} if handed_over else {}
        return findings.find(record, findings.Hands(actors, (), since, {}), estimates)

    choices = sorted(one.at for one in find(0).choices if one.color == Color.RED)
    half, fewer = find(choices[len(choices) // 2]), find(choices[len(choices) // 2 + 1])
    assert fewer.totals[Color.RED].choices >= formula.MIN_CHOICES
    assert fewer.accuracy[Color.RED] is None
    assert half.accuracy[Color.RED] is not None


@pytest.mark.parametrize(("figure", "is_green"), [(69, False), (70, True)])
def test_only_a_good_figure_is_green(client, match, ann, monkeypatch, figure, is_green):
    monkeypatch.setattr(formula, "accuracy", lambda *_: figure)
    store_review(match)
    assessment.assess(match.code)
    client.force_login(ann)
    for path in (f"/matches/{match.code}/", f"/matches/{match.code}/review/", "/players/ann/"):
        assert ('good">' in client.get(path).text) is is_green


def test_a_coached_match_is_marked_and_has_no_accuracy(client, match, ann):
    Match.objects.filter(pk=match.pk).update(coach="off")
    store_review(match)
    assessment.assess(match.code)
    assert [player.accuracy for player in now(match).players] == [None, None]
    client.force_login(ann)
    for path in (f"/matches/{match.code}/", f"/matches/{match.code}/review/", "/matches/"):
        assert "with the coach" in client.get(path).text.lower()


def test_a_trend_is_claimed_only_beyond_the_noise():
    def trend(*figures):
        return accuracy.Form(list(figures), None).trend

    assert trend(50, 55, 52, 80, 85, 82) == 30
    assert trend(80, 85, 82, 50, 55, 52) == -30
    assert trend(50, 90, 60, 95, 55, 80) == 0
    assert trend(10, 20, 80, 90, 99) is None


def test_a_profile_has_the_last_twenty_and_only_moderators_hear_of_a_long_run(
    client, figures, ann, mod
):
    figures(5, *[60, 62] * 6, *[99] * 8)
    assert accuracy.form_of(ann.pk).figures == [60, 62] * 6 + [99] * 8
    profile = client.get("/players/ann/").text
    assert "Getting better" in profile
    assert "near 100" not in profile
    client.force_login(mod)
    case = f"/admin/moderation/act/add/?user={ann.pk}"
    assert "The last 8 in a row were near 100%" in client.get(case).text
    figures(80)
    assert "near 100" not in client.get(case).text


def test_a_players_data_has_their_mistakes_and_closing_the_account_deletes_them(assessed, ann):
    data = personal_data.collect(ann)
    assert data["accuracy"] == [
        {"accuracy": now(assessed).player(ann.pk).accuracy, "code": assessed.code}
    ]
    assert len(data["mistakes"]) == Mistake.objects.filter(seat__user=ann).count() > 0
    close_account(ann)
    assert set(Mistake.objects.values_list("seat__user__username", flat=True)) == {"Bob"}


def test_the_audit_finds_an_accuracy_that_its_review_does_not_give(assessed):
    def found():
        return [line for line in Audit().run() if "accuracy" in line]

    assert found() == []
    assessed.seats.filter(color="red").update(accuracy=100)
    assert "red's accuracy is 100" in found()[0]
