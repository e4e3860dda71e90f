import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.achievements import ladder
from games.flows import close_account, personal_data
from games.matches import questions, snapshot
from games.matches.choices import Question
from games.matches.models import Match
from games.reviews import assessment, coach
from games.reviews.models import Mistake
from tests.achievements.climbing import a_try, end, many_tries
from tests.matches.playing import finish_turn, now
from tests.reviews.reviewing import store_review

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client, kid):
    client.force_login(kid)
    return kid


def text(client, path, **more):
    response = client.get(path, **more)
    assert response.status_code == 200
    return response.content.decode()


def result(client, match):
    return text(client, match.get_absolute_url())


def test_a_name_on_the_welcome_page_starts_a_quick_match_against_the_chick(client):
    address = client.post("/tables/computer/by-name/", {"name": "Mia"}).url
    match = Match.objects.get()
    assert (address, match.preset, match.on_ladder) == (match.get_absolute_url(), "quick", True)
    assert "Chick" in text(client, address)
    assert f'href="{address}">Resume' in text(client, "/ladder/")


def test_a_visitor_sees_all_eight_and_can_begin_with_a_name(client):
    page = text(client, "/ladder/")
    assert (page.count("Not open yet"), "Your name" in page, "Eagle" in page) == (7, True, True)


def test_the_choice_of_rules_stands_between_the_chick_and_those_it_is_for(client, player):
    assert 'name="preset"' not in text(client, "/ladder/")
    a_try(player, wins=True)
    page = text(client, "/ladder/")
    assert page.index("Always Quick") < page.index('name="preset"') < page.index('id="rung2"')


def test_a_win_is_announced_once_and_to_its_player_alone(client, player, ann):
    first, second = a_try(player, wins=True), a_try(player, "rung1", wins=True)
    news = ("Now open: Horse", "First win", "First match")
    assert all(one in result(client, first) for one in (*news, "Next: Horse"))
    assert not any(one in result(client, second) for one in news)
    assert "Won 2 of 2 matches" in text(client, "/ladder/")
    client.force_login(ann)
    assert not any(one in result(client, first) for one in (*news, "Next: Horse"))


def test_a_loss_offers_another_try_and_the_costliest_mistake(client, player):
    match = end(ladder.start(player.pk, rules="official"), player, wins=False)
    store_review(match)
    assessment.assess(match.code)
    worst = Mistake.objects.order_by("-loss").first()
    page = result(client, match)
    assert "Try again" in page
    assert f'href="/puzzles/mine/{match.code}/{worst.at}/"' in page
    assert match.seats.get(user=player).lowest_chance == 0
    assert "My mistakes" in text(client, "/")


def test_stars_in_a_lost_match_offer_the_next_bot_too(client, player):
    page = result(client, a_try(player, wins=False, accuracy=86))
    assert all(one in page for one in ("Stars: 2 of 3", "Try again", "Now open: Horse"))
    assert "Ladder: 2 of 8 · ★ 2" in text(client, "/")


def test_a_coached_match_earns_no_star_and_says_so(client, player):
    coach.switch((match := ladder.start(player.pk)).code, player.pk, True)
    store_review(end(match, player, wins=False))
    assessment.assess(match.code)
    assert "No stars with the coach." in result(client, match)
    assert ladder.climb_of(player.pk).rungs[0].best_accuracy is None


def test_a_stray_tap_on_the_coach_costs_no_stars(client, player):
    match = ladder.start(player.pk)
    finish_turn(match), finish_turn(match)
    asked = client.post(url := f"/matches/{match.code}/coach/", {"coach": "on"}, follow=True)
    assert "no stars" in asked.text
    assert now(match).coach is None
    client.post(url, {"coach": "on", "sure": ""})
    assert now(match).coach == "on"


def test_finishing_early_is_announced_as_no_win(client, player, time):
    match = ladder.start(player.pk)
    questions.ask(match.code, player.pk, Question.FINISH)
    questions.answer(match.code, player.pk, now(match).asked_at, True)
    time.tick()
    page = result(client, match)
    assert "Finished early" in page
    assert not any(words in page for words in ("You win", "winner is", "🏆", "Now open"))


def test_the_next_bot_can_be_tapped_before_the_win_is_settled_and_twice(client, player):
    match = end(ladder.start(player.pk), player, wins=True, settles=False)
    assert "Next: Horse" in result(client, match)
    [address] = {client.post("/ladder/play/", {"bot": "rung2"}).url for _ in range(2)}
    assert address == Match.objects.get(seats__bot="rung2").get_absolute_url()


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"bot": "rung8"}, "not open yet"),
        ({"bot": "expert"}, "expert is not one of"),
        ({"preset": "master"}, "master is not one of"),
    ],
)
def test_what_is_not_on_offer_is_refused_with_its_cause(client, player, sent, why):
    assert why in client.post("/ladder/play/", sent, follow=True).content.decode()
    assert not Match.objects.exists()


def test_the_computers_form_has_every_animal(client, player):
    client.post("/tables/computer/", {"bots": 2, "level": "rung6", "preset": "quick"})
    match = Match.objects.get()
    assert (match.on_ladder, "Wolf 2" in result(client, match)) == (False, True)


def test_home_ticks_todays_puzzle(client, player):
    assert "✅" not in text(client, "/")
    page = client.get("/puzzles/").context
    client.post("/puzzles/", {"day": page["day"], "pawn": page["moves"][0].pawn})
    assert all(one in text(client, "/") for one in ("✅", "1 day in a row"))


def test_a_profile_leads_with_deeds_and_has_no_pool_that_was_never_played(
    client, player, won, ann, bob
):
    a_try(player, wins=True)
    page = text(client, player.get_absolute_url())
    assert page.index("Passed: 1 of 8") < page.index("First win") < page.index("Recent matches")
    assert "rated match" not in page
    won(ann, bob)
    assert text(client, ann.get_absolute_url()).count("rated match") == 1


def test_a_shared_links_preview_says_who_won_in_the_hosts_language(client, ann):
    match = a_try(ann, wins=False)
    assert f'href="{match.get_absolute_url()}?result"' in result(client, match)
    assert 'og:title" content="🏆 The winner is Chick."' in result(client, match)
    type(ann).objects.update(language="es")
    client.cookies.clear()
    [title] = [line for line in result(client, match).splitlines() if "og:title" in line]
    assert "Pollito" in title
    assert match.code not in text(client, ann.get_absolute_url()) + text(client, "/matches/")


def test_the_download_has_it_all_and_closing_erases_the_time_zone(client, player):
    match = a_try(player, wins=True, accuracy=72)
    client.cookies["zone"] = "Asia/Dhaka"
    client.get("/")
    player.refresh_from_db()
    data = personal_data.collect(player)
    assert data["preferences"]["zone"] == "Asia/Dhaka"
    assert data["ladder"] == [{"bot": "rung1", "played": 1, "won": 1, "stars": 1}]
    assert data["milestones"]["first_win"] == match.code
    close_account.close_account(player)
    assert player.zone == ""
    assert "First win" not in client.get(player.get_absolute_url()).content.decode()


@pytest.mark.parametrize("matches", [20, 2000])
def test_no_page_takes_more_queries_for_a_longer_career(client, ann, matches):
    code = a_try(ann, wins=True).code
    many_tries(ann, matches)
    client.force_login(ann)
    client.get("/")
    counted = {}
    pinned = {"/": 22, "/ladder/": 9, "/players/ann/": 16, f"/matches/{code}/": 20}
    for path in pinned:
        snapshot.load(code)
        with CaptureQueriesContext(connection) as queries:
            text(client, path)
        counted[path] = len(queries)
    assert counted == pinned
