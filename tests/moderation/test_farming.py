"""Wins that may have been farmed, and links to exactly those."""

import html
import re

import pytest

from accounts.models import User
from games.engine import Rules
from games.flows import judge
from games.flows.settle import settle
from games.moderation import farming
from tests.matches.playing import play_on, resign
from tests.moderation.judging import sanction

LIST = "/admin/moderation/report/pairs/"


def linked(desk, page, words):
    [url] = re.findall(f'href="([^"]+)">{words}', desk.get(page).text)
    return set(desk.get(html.unescape(url)).context["cl"].result_list)


def accounts(count):
    return [User.objects.create_user(f"New{number}") for number in range(count)]


def test_a_pairs_link_has_the_matches_that_were_counted_and_no_other(time, desk, won, ann, bob):
    won(ann, bob)
    time.stop_for(days=31)
    desk.force_login(User.objects.get(username="Mod"))
    counted = {won(ann, bob) for _ in range(5)}
    won(ann, bob, rated=False)
    won(User.objects.create_user("Anna"), User.objects.create_user("Bobby"))
    assert linked(desk, LIST, "5 matches together") == counted


@pytest.mark.parametrize("entries", [0, 10, farming.SHORT + 20])
def test_early_wins_are_shown_however_they_are_spread(desk, seat, won, mod, ann, bob, cat, entries):
    farmed = {seat(ann, other, rated=True): other for other in accounts(5)}
    for match, other in farmed.items():
        play_on(match, entries)
        resign(match, other)
        settle(match.code)
    seat(ann, cat, rated=True), sanction(mod, cat, "ban")
    User.objects.filter(pk=bob.pk).update(date_joined=bob.date_joined - farming.NEW_ACCOUNT)
    won(ann, bob, rolls=farming.SHORT), won(ann, bob, rated=False), won(bob, ann)
    assert farming.early_winners() == [(ann, 5, 0, 5, 5)]
    for page in ("/admin/", LIST):
        assert linked(desk, page, "5 early wins") == set(farmed)
    assert (len(farming.early_winners(" AN")), farming.early_winners("bob")) == (1, [])


def test_a_few_early_wins_list_nobody(won, ann):
    for other in accounts(farming.MIN_MATCHES - 1):
        won(ann, other)
    assert farming.early_winners() == []


def test_those_whose_wins_were_voided_sink_down_the_list(won, mod, ann, bob, cat):
    matches = [won(winner, cat) for winner in [ann] * 5 + [bob] * 5]
    judge.decide(mod, judge.Case(match=matches[0]), judge.Decision("Farming.", void=True))
    assert [(row.user, row.voided) for row in farming.early_winners()] == [(bob, 0), (ann, 1)]


@pytest.mark.parametrize("query", ["pair=x", "pair=1", "early=1-2", f"early={10**30}"])
def test_a_broken_link_lists_no_matches(desk, won, ann, bob, query):
    won(ann, bob)
    assert desk.get(f"/admin/matches/match/?{query}").url.endswith("?e=1")


def test_a_win_at_a_full_table_counts_once_and_a_partner_is_no_opponent(seat, ann):
    others = accounts(3)
    for _ in range(5):
        match = seat(ann, *others, seats=4, rules=Rules(teams=True), rated=True)
        resign(match, others[-1])
    assert farming.early_winners("ann") == [(ann, 5, 0, 2, 2)]
    met = [farming.meetings_of(ann.pk, other.pk).count() for other in others]
    assert met == [0, 5, 5]
