"""The next puzzle goes by how the player has done, and a wrong answer can be tried again."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import name_only
from games.flows import personal_data
from games.flows.close_account import close_account
from games.matches.models import Match, Seat
from games.puzzles import catalogue, solvers, streaks
from games.puzzles.fitting import Progress, difficulty
from games.puzzles.models import Solver
from games.reviews import assessment
from games.reviews.models import Mistake
from games.web.puzzles import keeping
from tests.achievements.climbing import update_statistics
from tests.reviews.reviewing import RULES, finish, store_review
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db
PUZZLE = catalogue.matching("blockade", "medium")[0]
ADDRESS = f"/puzzles/{PUZZLE.number}/"


@pytest.fixture(params=["visitor", "name only"])
def player(request, client):
    if request.param == "name only":
        client.force_login(name_only.create("Nani", ""))
    return client


def progress(client):
    return keeping.progress(client.get("/puzzles/more/").wsgi_request)


def follow(client, page, link):
    query = re.search(f'href="([^"]*)"[^>]*>{link}<', page.text)[1]
    return client.get(page.request["PATH_INFO"] + html.unescape(query))


def answer_some(client, count, *, right, address="/puzzles/more/"):
    met = []
    for _ in range(count):
        asked = client.get(address, follow=True)
        met.append(puzzle := catalogue.everything()[asked.context["number"]])
        form = {"pawn": puzzle.best if right else puzzle.tempting}
        address = client.post(asked.wsgi_request.get_full_path(), form, follow=True).context[
            "next_url"
        ]
    return met


def test_puzzles_get_harder_when_solved_and_easier_when_missed(player):
    solved, missed = answer_some(player, 10, right=True), answer_some(player, 8, right=False)
    first, highest, last = (difficulty(one.number) for one in (solved[0], solved[-1], missed[-1]))
    assert last < first < highest
    assert len(progress(player).seen) == 18


def test_a_picked_kind_is_kept_to_and_comes_round_only_when_all_of_it_is_seen(client, ann):
    kind = {one.number for one in catalogue.matching("blockade", "hard")}
    left = set(sorted(kind)[:3])
    solvers.adopt(ann.pk, Progress(50, frozenset(kind - left)))
    client.force_login(ann)
    met = answer_some(client, 6, right=True, address="/puzzles/more/?theme=blockade&level=hard")
    numbers = [one.number for one in met]
    assert set(numbers[:3]) == left
    assert len(kind.intersection(numbers[2:])) == 4


def test_looking_a_pawn_that_cannot_move_and_a_second_answer_change_nothing(player):
    player.get(ADDRESS, {"pawn": PUZZLE.best})
    assert "That pawn cannot move." in player.post(ADDRESS, {"pawn": "x"}, follow=True).text
    assert progress(player) == Progress()
    for pawn in (PUZZLE.tempting, PUZZLE.tempting, PUZZLE.best):
        player.post(ADDRESS, {"pawn": pawn})
        assert progress(player) == Progress().after(PUZZLE.number, False)


def test_a_wrong_answer_is_told_why_and_keeps_the_best_move_back_until_asked(player):
    wrong = player.post(f"{ADDRESS}?level=medium", {"pawn": PUZZLE.tempting}, follow=True)
    assert "blockade" in wrong.context["answer"].why
    for telltale in ("The best move is", "% to win", 'class="best"'):
        assert telltale not in wrong.text
        assert telltale in follow(player, wrong, "Show the answer").text
    again = follow(player, wrong, "Try again")
    assert "Move pawn " in again.text
    assert again.context["pick"].chosen == {"level": "medium"}


def test_the_days_puzzle_can_be_tried_again_but_its_first_answer_counts(player):
    puzzle = catalogue.of_day(day := streaks.today())
    assert "answer" not in player.get("/puzzles/", {"pawn": puzzle.best, "show": 1}).context
    wrong = player.post("/puzzles/", {"day": day, "pawn": puzzle.tempting}, follow=True)
    assert "Move pawn " in follow(player, wrong, "Try again").text
    assert "The best move is" in follow(player, wrong, "Show the answer").text
    right = player.post("/puzzles/", {"day": day, "pawn": puzzle.best}, follow=True)
    assert right.context["answer"].is_right
    assert "❌" in right.context["sharing"].words
    assert progress(player) == Progress().after(puzzle.number, False)


def test_a_visitors_progress_goes_into_their_account_its_download_and_its_end(client, ann):
    client.post(ADDRESS, {"pawn": PUZZLE.best})
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert not client.cookies[keeping.PROGRESS].value
    assert personal_data.collect(ann)["puzzles"] == {"skill": 20, "seen": [PUZZLE.number]}
    close_account(ann)
    assert not Solver.objects.exists()


def test_a_mistake_leaves_my_mistakes_when_its_own_player_solves_it_in_the_review(
    client, seat, ann, bob
):
    store_review(match := finish(seat(ann, bob, rules=RULES)))
    client.force_login(ann)
    worst = client.get(f"/matches/{match.code}/review/").context["opening"].worst
    address, best = f"/matches/{match.code}/review/{worst.at}/", {"pawn": worst.advice.best.pawn}
    client.get(address, best)
    client.post(address, {"pawn": worst.played.pawn})
    client.force_login(bob)
    client.post(address, best)
    assert not Mistake.objects.filter(put_right=True).exists()
    client.force_login(ann)
    assert "Yes, that is the best move." in client.post(address, best, follow=True).text
    solved = Mistake.objects.of(ann.pk).difference(Mistake.objects.waiting_for(ann.pk))
    assert [one.at for one in solved] == [worst.at]


def test_a_player_of_2000_matches_costs_a_fixed_few_queries(client, seat, ann, bob):
    store_review(match := finish(seat(ann, bob, rules=RULES)))
    assessment.assess(match.code)
    worst = Mistake.objects.of(ann.pk).latest("loss")

    def copies(row, changes):
        columns = type(row).objects.filter(pk=row.pk).values().get() | {"id": None}
        return type(row).objects.bulk_create(type(row)(**columns | one) for one in changes)

    matches = copies(
        Match.objects.get(), ({"code": f"c{n}", "settled_as": None} for n in range(1999))
    )
    seats = copies(Seat.objects.get(user=ann), ({"match_id": one.pk} for one in matches))
    copies(worst, ({"seat_id": one.pk} for one in seats))
    update_statistics()
    solvers.adopt(ann.pk, Progress(50, frozenset(range(100, 1000))))
    client.force_login(ann)

    def queries(address, form=None):
        client.get(address)  # so that the match is in memory, whatever ran before
        with CaptureQueriesContext(connection) as made:
            response = client.post(address, form) if form else client.get(address)
        assert response.status_code < 400
        return len(made)

    mine, review = f"/puzzles/mine/{match.code}/{worst.at}/", f"/matches/{match.code}/review/"
    better = {"pawn": max(worst.options, key=lambda option: option[1])[0]}
    assert queries("/puzzles/") == 7
    assert queries("/puzzles/more/") == 4
    assert queries(ADDRESS) == 7
    assert queries(ADDRESS, {"pawn": PUZZLE.best}) == 8
    assert queries("/puzzles/mine/") == 4
    assert queries(mine) == 9
    assert queries(review) == 7
    assert queries(f"{review}{worst.at}/", better) == 7
