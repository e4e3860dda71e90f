import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Sanction, User
from games.chat import rooms
from games.flows import judge
from games.matches.errors import RefusedError
from games.moderation import farming
from games.moderation.models import Act, Report
from tests.matches.playing import now, resign
from tests.moderation.judging import case_url, report_message, sanction
from tests.ratings.standings import mismatches, points

ADD = "/admin/moderation/act/add/"


@pytest.fixture
def desk(client, mod):
    client.force_login(mod)
    return client


def test_the_front_page_leads_to_a_case_and_each_decision_to_the_next(desk, seat, ann, bob, cat):
    first = report_message(ann, seat(ann, bob), bob)
    second = report_message(bob, seat(cat, bob), cat)
    User.objects.filter(pk=cat.pk).update(seen_at=timezone.now())
    front = desk.get("/admin/")
    counts = {name: part["count"] for name, part in front.context["desk"].items()}
    assert counts == {"reports": 2, "appeals": 0, "live": 2, "online": 1, "farming": 0}
    assert case_url(first) in front.text
    assert "Give a reason" in desk.post(case_url(first), {"sanction": "mute"}).text
    form = {"sanction": "mute", "length": 1, "hide": "on", "reason": "Rudeness."}
    assert desk.post(case_url(first), form).url == case_url(second)
    page = desk.get(case_url(second)).text
    assert "Earlier reports about them: 1 (1 acted on)" in page
    assert "Mute · In force" in page
    again = desk.post(f"{ADD}?user={bob.pk}", form, follow=True)
    assert "That sanction stands already" in again.text
    assert desk.post(case_url(second), {"reason": "Banter."}).url == "/admin/"
    assert [report.outcome for report in Report.objects.order_by("pk")] == ["Acted on", "Dismissed"]


def test_a_match_is_aborted_or_voided_once_and_the_audit_passes(desk, time, seat, won, ann, bob):
    finished, live = won(ann, bob), seat(ann, bob, rated=True)
    won(bob, ann)
    for _ in range(2):
        desk.post(f"{ADD}?match={live.pk}", {"abort": "on", "reason": "Abuse."})
        desk.post(f"{ADD}?match={finished.pk}", {"void": "on", "reason": "Farming."})
    time.tick()
    abort, void = Act.objects.order_by("pk")
    assert (now(live).reason, points(bob), mismatches()) == ("moderated", 1509, [])
    assert "this match does not count" in desk.get(finished.get_absolute_url()).text
    for act in (abort, void):
        desk.post(f"/admin/moderation/act/{act.pk}/change/", {"reason": "A mistake."})
    assert (now(live).status, points(bob), mismatches()) == ("aborted", 1500, [])


def test_a_decision_that_cannot_be_carried_out_whole_does_nothing(desk, seat, ann, bob):
    report = report_message(ann, seat(ann, bob), bob)
    resign(report.match, bob)
    page = desk.post(case_url(report), {"hide": "on", "abort": "on", "reason": "Abuse."}).text
    assert "You can void it instead" in page
    assert (Act.objects.count(), Report.objects.open().count()) == (0, 1)
    assert not rooms.said_in(report.match, "table").get().hidden


def test_a_moderator_neither_sees_nor_judges_what_involves_them(
    desk, admin_user, seat, won, mod, ann, bob, cat
):
    shared = seat(ann, bob, mod, seats=3, rated=True)
    theirs = [
        report_message(mod, shared, ann),
        report_message(bob, shared, mod),
        report_message(ann, shared, bob),
    ]
    for report in theirs:
        assert case_url(report) not in desk.get("/admin/moderation/report/").text
        assert desk.post(case_url(report), {"reason": "Fine."}).status_code == 404
    assert "→" not in desk.get(f"{ADD}?user={ann.pk}").text
    [act, _] = judge.decide(admin_user, judge.Case.of(theirs[2]), judge.Decision("No.", "mute"))
    for attempt in (
        lambda: sanction(mod, ann, "ban"),
        lambda: judge.lift(mod, act.pk, "A friend."),
        lambda: judge.decide(
            mod, judge.Case(match=won(cat, mod)), judge.Decision("No.", void=True)
        ),
    ):
        with pytest.raises(RefusedError, match="involves you"):
            attempt()
    assert sanction(mod, bob, "warn")  # or the refusal would tell Mod who reported them
    assert "Decision" not in desk.get(f"{ADD}?user={ann.pk}").text
    advice = rooms.say(shared, cat.pk, text="move pawn 2")
    assert "move pawn 2" not in desk.get("/admin/chat/message/").text
    assert desk.get(f"{ADD}?message={advice.pk}").status_code == 404


def test_only_a_superuser_sanctions_staff_and_a_barred_moderator_judges_nothing(
    admin_user, mod, ann, bob
):
    ann.is_staff = True
    ann.groups.set(mod.groups.all())
    for moderator, target in ((mod, ann), (mod, mod), (mod, admin_user), (admin_user, admin_user)):
        with pytest.raises(RefusedError, match="Only a superuser"):
            sanction(moderator, target, "warn")
    sanction(admin_user, mod, "suspend")
    with pytest.raises(RefusedError, match="not allowed"):
        sanction(mod, bob, "warn")
    assert Sanction.objects.count() == 1


def test_a_moderator_cannot_learn_an_address_or_a_hash(desk, ann):
    User.objects.filter(pk=ann.pk).update(email="ann@example.org")
    users = "/admin/accounts/user/"
    page = desk.get(f"{users}{ann.pk}/change/").text
    assert not any(word in page for word in ("example.org", "argon2"))
    assert desk.get(f"{users}?q=example").context["cl"].result_count == 0
    assert desk.get(f"{users}?email__startswith=a").status_code == 400
    assert desk.get("/admin/matches/seat/?user__email__startswith=a").status_code == 400


def test_the_group_is_all_there_is_to_give_a_moderator_or_take_away(admin_client, client, ann):
    form = {"is_active": "on", "groups": Group.objects.get(name="Moderators").pk}
    admin_client.post(f"/admin/accounts/user/{ann.pk}/change/", form)
    client.force_login(ann)
    assert "Open reports" in client.get("/admin/").text
    admin_client.post(f"/admin/accounts/user/{ann.pk}/change/", {"is_active": "on"})
    assert client.get("/admin/", follow=True).status_code == 403
    assert not User.objects.get(pk=ann.pk).is_staff


def test_a_suspended_moderator_reads_why_in_place_of_admin(time, desk, admin_user, mod):
    sanction(admin_user, mod, "suspend", "Spying.")
    page = desk.get("/admin/chat/message/", follow=True).text
    assert all(words in page for words in ("cannot use admin", "Spying."))
    time.stop_for(days=1)
    assert desk.get("/admin/chat/message/").status_code == 200


def test_pairs_who_mostly_play_each_other_are_listed(desk, won, ann, bob, cat, dan):
    for _ in range(5):
        won(ann, bob)
    won(bob, ann, cat), won(bob, cat), won(dan, cat)
    [pair] = farming.pairs()
    assert (pair.matches, pair.sides) == (6, ((ann, 5, 1), (bob, 1, 6 / 7)))
    assert (farming.pairs(" BO"), farming.pairs("cat")) == ([pair], [])
    assert "6 matches together" in desk.get("/admin/moderation/report/pairs/").text
    assert desk.get("/admin/matches/match/?q=ann+bob").context["cl"].result_count == 6


def test_a_void_match_is_marked_in_the_list_and_keeps_its_pair_listed(desk, won, mod, ann, bob):
    matches = [won(ann, bob) for _ in range(5)]
    judge.decide(mod, judge.Case(match=matches[0]), judge.Decision("Farming.", void=True))
    listed = desk.get("/admin/matches/match/").text
    assert (listed.count(">Ann won<"), listed.count(">Void. Ann had won<")) == (4, 1)
    assert desk.get("/admin/matches/match/?void=yes").context["cl"].result_count == 1
    pairs = desk.get("/admin/moderation/report/pairs/").text
    assert all(words in pairs for words in ("5 matches together", "1 void"))


# Seven of each are for the login, its permissions, its sanctions and who the site is for.
PINNED = {
    "": 17,
    "accounts/user/?sanction=warn&q=b": 10,
    "chat/message/?q=stink": 10,
    "moderation/report/?state=open&q=bob": 10,
    "moderation/report/{report}/change/": 26,
    "moderation/report/pairs/": 10,
    "moderation/act/?q=rude": 10,
    "ratings/ratingchange/?q=ann": 9,
}


@pytest.mark.parametrize("rows", [1, 3])
def test_no_page_takes_more_queries_for_more_rows(desk, seat, won, mod, ann, bob, rows):
    for number in range(rows):
        won(ann, bob)
        report = report_message(ann, seat(ann, bob), bob)
        sanction(mod, bob, "warn", f"Rudeness {number}.")
    counted = {}
    for path in PINNED:
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(f"/admin/{path.format(report=report.pk)}").status_code == 200
        counted[path] = len(queries)
    assert counted == PINNED
