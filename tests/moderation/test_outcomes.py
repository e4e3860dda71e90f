"""What a reporter, and the next moderator, are told of a case."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Sanction
from games.chat import rooms
from games.flows import judge, oversee
from games.moderation.models import Act, Report
from games.tournaments.models import Tournament
from tests.moderation.judging import case_url, report_message, sanction
from tests.tournaments.holding import Event, crowd

CLOSE = {"reason": "Seen."}


def outcome(desk, reporter, **more):
    desk.post(case_url(Report.objects.get()), CLOSE | more)
    acted = "and has acted" in reporter.get("/accounts/notices/").text
    assert Report.objects.get().outcome == ("Acted on" if acted else "Dismissed")
    return acted


@pytest.mark.parametrize("acted", [True, False])
def test_a_report_of_a_tournament_counts_what_was_done_to_it(time, desk, reporter, mod, acted):
    event = Event(time, crowd(3), start=False)
    oversee.edit(mod, event.code, "Before the report.", {"name": "Rude"})
    time.stop_for(seconds=1)
    reporter.post(f"{event.url}report/", {"comment": "See its name."})
    if acted:
        oversee.edit(mod, event.code, "Rude.", {"name": "Plain"})
    assert outcome(desk, reporter) == acted


@pytest.mark.parametrize("dismiss", ["", "on"])
def test_a_report_of_a_void_match_counts_as_acted_on_unless_dismissed(
    desk, reporter, won, mod, ann, bob, dismiss
):
    match = won(ann, bob)
    judge.decide(mod, judge.Case(match=match), judge.Decision("Farming.", void=True))
    reporter.post(f"/matches/{match.code}/report/", {"comment": "Fixed."})
    assert "closes as acted on" in desk.get(case_url(Report.objects.get())).text
    assert outcome(desk, reporter, dismiss=dismiss) == (not dismiss)


@pytest.mark.parametrize("lifted", [False, True])
def test_a_sanction_imposed_since_answers_a_report_while_it_stands(
    desk, reporter, mod, bob, lifted
):
    reporter.post("/players/bob/report/", {"kind": "name"})
    [act] = sanction(mod, bob, "rename")
    if lifted:
        judge.lift(mod, act.pk, "A mistake.")
    assert outcome(desk, reporter) == (not lifted)


def test_the_second_moderator_of_a_case_learns_that_nothing_was_done(
    desk, seat, admin_user, ann, bob
):
    report = report_message(ann, seat(ann, bob), bob)
    judge.decide(admin_user, judge.Case.of(report), judge.Decision("Banter."))
    page = desk.post(case_url(report), {"sanction": "ban", "reason": "Abuse."}, follow=True).text
    assert "Nothing was done. This report has been closed meanwhile." in page
    assert all(kept in page for kept in ("Banter.", "Abuse.", f"?user={bob.pk}"))
    assert not Sanction.objects.exists()


def test_a_case_is_not_closed_on_evidence_that_its_judge_has_not_seen(
    desk, reporter, seat, bob, cat
):
    match, form = seat(cat, bob), {"kind": "player", "comment": "Rude"}
    reporter.post("/players/bob/report/", form)
    report = Report.objects.get()
    stale = CLOSE | {"report_size": report.size}
    assert f'name="report_size" value="{report.size}"' in desk.get(case_url(report)).text
    rooms.say(match, bob.pk, text="you stink")
    reporter.post("/players/bob/report/", form)
    page = desk.post(case_url(report), stale).text
    assert "More has been added" in page
    assert "you stink" in page
    assert desk.post(case_url(report), CLOSE | {"report_size": report.size}).url == "/admin/"


def test_the_migration_links_older_reports_and_acts_to_their_tournaments(
    time, mod, cat, monkeypatch
):
    monkeypatch.setattr(Tournament, "entries", Tournament.entrants, raising=False)  # as it was then
    event = Event(time, players := crowd(3), start=False)
    words = f"This is about the tournament “Cup”, at {event.url}.\nRude."
    old = {"reporter": cat, "subject": event.organiser, "filed_at": time.now}
    report = Report.objects.create(kind="player", comment=words, **old)
    about = {"author": mod, "at": time.now, "tournament": event.now}
    removal = Act.objects.create(kind="remove", user=players[1], **about)
    cancellation = Act.objects.create(kind="cancel", **about)
    import_module("games.moderation.migrations.0005_earlier_tournament_cases").link(apps, None)
    report.refresh_from_db()
    assert (report.tournament, report.comment) == (event.now, words)
    assert list(removal.told.all()) == [players[1]]
    assert set(cancellation.told.all()) == {event.organiser, *players}


def test_a_double_tap_on_a_decision_is_not_called_a_failure(desk, seat, ann, bob):
    url = case_url(report_message(ann, seat(ann, bob), bob))
    desk.post(url, CLOSE)
    page = desk.post(url, CLOSE, follow=True).text
    assert all(words in page for words in ("Dismissed.", "first tap closed the report"))
    assert "Nothing was done" not in page
