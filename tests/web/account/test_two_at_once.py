"""Joining two accounts, on the real server, while something else happens to them."""

from functools import partial

from tests.site import together
from tests.visitors import PASSWORD, Visitor


def by_name(site, path):
    (visitor := Visitor(site)).post(path, name="Nani")
    return visitor


def test_bringing_twice_while_sitting_down_seats_a_person_once(site):
    host, real = site.player(), site.player()
    code = host.open_table(seats=4)
    phone = by_name(site, f"/matches/{code}/join/by-name/")
    question = phone.post("/accounts/login/", login=real.name, password=PASSWORD).url.path
    bring = partial(phone.post, question)
    answers = together([bring, bring, partial(real.post, f"/matches/{code}/join/")])
    assert [answer.status_code for answer in answers] == [200] * 3
    seated = site.query(
        "SELECT username, name_only, closed_at FROM matches_seat JOIN accounts_user u "
        f"ON u.id = user_id JOIN matches_match m ON m.id = match_id WHERE code = '{code}'"
    )
    was_refused = "Both accounts are at one table" in answers[0].text + answers[1].text
    assert [row["username"] for row in seated if not row["name_only"]].count(real.name) == 1
    assert [row["closed_at"] for row in seated] == [None] * (3 if was_refused else 2)


def test_of_two_claims_confirmed_together_one_holds(site):
    owner = site.player()
    club = owner.post("/clubs/new/", name="Rao", door="link", preset="quick", clock="fast").url.path
    door = f"/clubs/join/{site.query('SELECT key FROM clubs_club')[0]['key']}/"
    by_name(site, door)
    [old] = site.query("SELECT max(user_id) AS id FROM clubs_membership")
    for _phone in range(2):
        by_name(site, door).post(f"{club}claim/", member=old["id"])
    confirm = partial(owner.post, f"{club}claim/confirm/", follow=False)
    claims = site.query("SELECT id FROM clubs_claim")
    answers = together([partial(confirm, claim=claim["id"]) for claim in claims])
    assert [answer.status_code for answer in answers] == [302] * 2
    told = site.query("SELECT kind FROM notices_notice WHERE kind LIKE ?", "club.claim_%")
    assert {"club.claim_confirmed", "club.claim_refused"} <= {row["kind"] for row in told}
    assert len(site.query("SELECT id FROM clubs_membership")) == 3
