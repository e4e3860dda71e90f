import pytest

from games.chat import rooms
from games.flows import judge
from games.flows.block import block
from games.flows.close_account import close_account
from games.matches.errors import RefusedError
from games.moderation.models import Report
from tests.banners import banner
from tests.matches.playing import play_on
from tests.moderation.judging import case_url, report_message, sanction


def exhibits():
    return list(Report.objects.get().exhibits.values_list("name", "text", "reported"))


@pytest.fixture
def match(client, seat, ann, bob, cat):
    match = seat(ann, bob, rated=True)
    play_on(match, 3)
    rooms.say(match, ann.pk, phrase="sorry")
    match.insult = rooms.say(match, bob.pk, text="you stink")
    rooms.say(match, cat.pk, text="from the gallery")
    client.force_login(ann)
    return match


def test_evidence_stays_as_it_was_through_hiding_and_renaming(client, match, mod, ann, bob):
    client.post(f"/matches/{match.code}/report/{match.insult.pk}/", {"block": "on"})
    rooms.set_hidden(match.insult, True)
    sanction(mod, bob, "rename", new_name="Polite")
    assert exhibits() == [("Ann", "Sorry!", False), ("Bob", "you stink", True)]
    assert ann.blocks.get().blocked == bob
    client.force_login(mod)
    page = client.get(case_url(Report.objects.get())).text
    assert "Ann reported <b>Bob</b>" in page
    assert "you stink" in page


@pytest.mark.parametrize(
    ("path", "form", "kept"),
    [
        ("/players/bob/report/", {"kind": "player", "comment": "Rude"}, ("player", "Bob", None, 2)),
        ("/players/bob/report/", {"kind": "name"}, ("name", "Bob", None, 0)),
        ("{table}report/", {"comment": "Stalls", "subject": "Bob"}, ("match", "Bob", 3, 2)),
        ("{table}report/", {"comment": "Fixed"}, ("match", "", 3, 2)),
    ],
)
def test_each_kind_is_filed_once_with_its_evidence(client, match, path, form, kept):
    path = path.format(table=match.get_absolute_url())
    assert "We will tell you" in client.post(path, form, follow=True).text
    assert (
        "reported this already" in client.post(path, form | {"comment": "Also"}, follow=True).text
    )
    report = Report.objects.get()
    assert (report.kind, report.subject_name, report.position, len(exhibits())) == kept
    assert report.comment.endswith("Also")


@pytest.mark.parametrize(
    ("path", "form", "refusal"),
    [
        ("/players/ann/report/", {"kind": "name"}, "cannot report yourself"),
        ("/players/bob/report/", {"kind": "player"}, "Say what happened"),
        ("/players/bob/report/", {"kind": "name", "comment": "x" * 501}, "the limit is 500"),
        ("{table}report/", {"comment": "Hm", "subject": "Cat"}, "Select a valid choice"),
        ("{table}report/", {"comment": "Hm", "block": "on"}, "Choose the player to block"),
    ],
)
def test_a_bad_report_is_refused_and_its_words_are_kept(client, match, path, form, refusal):
    page = client.post(path.format(table=match.get_absolute_url()), form).text
    assert refusal in page
    assert f"{form.get('comment', '')}</textarea>" in page
    assert not Report.objects.exists()


def test_the_thirteenth_report_in_an_hour_is_refused(client, match):
    answers = [client.post("/players/bob/report/", {"kind": "name"}) for _ in range(13)]
    assert [answer.status_code for answer in answers] == [302] * 12 + [200]
    assert "in 60 minutes" in answers[-1].text


def test_everyone_who_reported_a_message_hears_when_it_is_judged(client, seat, mod, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3)
    report = report_message(ann, match, bob)
    client.force_login(cat)
    client.post(f"/matches/{match.code}/report/{report.message_id}/")
    decision = judge.Decision("Rudeness.", "warn", hide=True)
    acts = judge.decide(mod, judge.Case.of(report), decision)
    assert [act.kind for act in acts] == ["hide", "warn", "close", "close"]
    with pytest.raises(RefusedError, match="closed meanwhile"):
        judge.decide(mod, judge.Case.of(report), decision._replace(sanction="ban"))
    assert all("Your report has an answer" in banner(u.pk) for u in (ann, cat))
    assert "and has acted" in client.get("/accounts/notices/").text
    assert "you stink" not in client.get(match.get_absolute_url()).text
    judge.lift(mod, acts[0].pk, "A joke between friends.")
    assert "you stink" in client.get(match.get_absolute_url()).text
    client.force_login(bob)
    told = client.get("/accounts/notices/").text.split("What moderators did")[1]
    assert "Ann" not in told.rpartition("</section>")[0]


@pytest.mark.parametrize("path", ["/players/bob/report/", "{table}report/"])
def test_reporting_again_adds_the_new_chat_once(client, match, bob, path):
    path, form = path.format(table=match.get_absolute_url()), {"kind": "player", "comment": "Rude"}
    client.post(path, form)
    rooms.say(match, bob.pk, text="you still stink")
    for _ in range(2):
        client.post(path, form)
    assert [text for _, text, _ in exhibits()] == ["Sorry!", "you stink", "you still stink"]


@pytest.mark.parametrize("path", ["/players/cat/report/", "{table}report/"])
def test_a_spectators_report_has_the_spectators_chat(client, match, mod, dan, path):
    client.force_login(dan)
    client.post(path.format(table=match.get_absolute_url()), {"kind": "player", "comment": "Rude"})
    client.force_login(mod)
    assert "from the gallery" in client.get(case_url(Report.objects.get())).text


def test_a_report_shows_a_moderator_nothing_that_their_own_spectators_say(
    client, seat, mod, ann, cat, dan
):
    rooms.say(seat(mod, ann, rated=True), cat.pk, text="move pawn 2")
    client.force_login(dan)
    client.post("/players/cat/report/", {"kind": "player", "comment": "Rude"})
    client.force_login(mod)
    assert exhibits() == [("Cat", "move pawn 2", False)]
    assert "move pawn 2" not in client.get(case_url(Report.objects.get())).text


@pytest.mark.parametrize(
    "shut_out",
    [
        lambda match, ann, bob: block(ann.pk, bob.pk),
        lambda match, ann, bob: block(bob.pk, ann.pk),
        lambda match, ann, bob: rooms.choose_text(match, ann.pk, False),
    ],
)
def test_a_message_that_chat_keeps_back_is_not_shown_for_reporting(
    client, match, ann, bob, shut_out
):
    path = f"/matches/{match.code}/report/{match.insult.pk}/"
    assert "you stink" in client.get(path).text
    shut_out(match, ann, bob)
    assert client.get(path).status_code == 404


def test_a_closed_account_cannot_be_blocked_and_an_old_block_can_be_lifted(client, match, ann, bob):
    close_account(bob)
    name = bob.username
    client.post(f"/matches/{match.code}/report/", {"comment": "Hm", "subject": name, "block": "on"})
    assert "is closed" in client.post(f"/players/{name}/block/", follow=True).text
    assert not ann.blocks.exists()
    ann.blocks.create(blocked=bob)
    assert "unblocked" in client.post(f"/players/{name}/block/", {"block": "off"}, follow=True).text
    assert not ann.blocks.exists()
    stale = client.post("/players/Bob/block/", {"block": "off"}, follow=True)
    assert "No player is called Bob now" in stale.text
