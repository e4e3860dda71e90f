import csv

import pytest

from accounts.models import Sanction, User
from games.chat import rooms
from games.flows import personal_data, rename, sanction
from games.flows.close_account import close_account
from games.matches import records
from games.matches.choices import Visibility
from games.matches.errors import RefusedError
from games.moderation.models import Exhibit
from games.web.chat.presenter import Talk
from games.web.table import presenter
from tests.matches.playing import now
from tests.moderation import judging
from tests.tournaments.holding import Event

AISHA = "عائشہ"


def called(user, name):
    rename.choose_name(user.pk, name)
    user.refresh_from_db()
    return user


def names_at(match):
    return [player.name for player in now(match).players]


def test_the_handle_shows_only_among_strangers_or_where_two_look_alike(seat, ann, bob, cat):
    called(ann, "José"), called(bob, "Nani")
    family = seat(ann, bob, cat, seats=3)
    assert names_at(family) == ["José", "Nani", "Cat"]
    assert names_at(seat(ann, bob, visibility=Visibility.PUBLIC)) == ["José @Ann", "Nani @Bob"]
    called(cat, "jose")
    assert names_at(family) == ["José @Ann", "Nani", "jose @Cat"]
    rooms.say(family, cat.pk, phrase="hello")
    assert "jose @Cat" in Talk.at([family.code])[family.code].render(bob.pk, set()).room


def test_a_sentence_at_a_table_has_a_handle_only_where_two_look_alike(won, ann, bob, cat):
    called(ann, "José"), called(cat, "jose")
    page = presenter.render(now(won(ann, bob)), bob.pk)
    assert ("José wins" in page, "@Ann</small>" in page) == (True, True)
    assert "José @Ann wins" in presenter.render(now(won(ann, cat)), cat.pk)


def test_a_name_is_isolated_text_on_every_page_that_shows_people(client, time, won, ann, bob):
    match = won(called(ann, f"<i>{AISHA}"), bob)
    event = Event(time, [ann, bob], start=False)
    client.force_login(bob)
    bob.blocks.create(blocked=ann)
    pages = ["/matches/", "/rankings/", "/players/ann/", "/players/ann/report/", "/tournaments/"]
    for path in (*pages, "/accounts/blocks/", match.get_absolute_url(), event.url):
        page = client.get(path).text
        assert page.count(f"\u2068&lt;i&gt;{AISHA}\u2069") == page.count(AISHA) > 0, path


def test_programs_keep_the_handle_and_gain_the_name(client, won, ann, bob):
    match = won(called(ann, AISHA), bob)
    record, profile = records.export(match), client.get("/api/v1/players/ann/").json()
    color = match.seats.get(user=ann).color
    assert (record["players"][color], record["display_names"][color]) == ({"name": "Ann"}, AISHA)
    for keys in (profile, personal_data.collect(ann)):
        assert (keys["name"], keys["display_name"]) == ("Ann", AISHA)


@pytest.mark.parametrize("name", ["=1+1", "3 May", "1/2", "50%"])
def test_a_spreadsheet_takes_a_name_for_text(client, time, ann, name):
    event = Event(time, [called(ann, name)], start=False)
    [row] = csv.DictReader(client.get(f"{event.url}standings.csv").text.splitlines())
    assert (row["name"], row["display_name"]) == ("Ann", f"'{name}")


def test_only_a_person_gets_the_mark_by_which_excel_reads_any_script(client, time, ann):
    url = f"{Event(time, [called(ann, AISHA)], start=False).url}standings.csv"
    assert client.get(url, headers={"Accept": "text/html"}).text.startswith("\ufeffplace,")
    assert client.get(url).text.startswith("place,")


def test_a_player_is_challenged_by_a_name_that_only_they_have(client, ann, bob, cat):
    client.force_login(ann)
    called(bob, "Asha Rao")

    def form(typed):
        return client.get("/tables/new/", {"opponent": typed}).context["form"]

    assert form("asha  rao").cleaned_data["opponent"] == bob
    called(cat, "Asha Rao")
    assert "Several players" in form("Asha Rao").errors["opponent"][0]
    assert form("Asha Rao @Cat").cleaned_data["opponent"] == cat


def test_a_moderator_takes_both_names_away_and_can_give_them_back(mod, ann):
    judging.sanction(mod, called(ann, "Rude Word"), "rename", new_name="Kind Word")
    assert User.objects.get(pk=ann.pk).full_name == "Kind Word @KindWord"
    with pytest.raises(RefusedError, match="taken that name away"):
        called(ann, "rude word")
    sanction.lift(Sanction.objects.get(), "A mistake.")
    assert User.objects.get(pk=ann.pk).full_name == "Rude Word @Ann"


def test_a_muted_player_cannot_speak_through_their_name(client, mod, ann):
    judging.sanction(mod, ann, "mute")
    client.force_login(ann)
    assert "You are muted" in client.post("/accounts/", {"name": "Read this"}).text


def test_a_report_keeps_the_name_that_was_reported_until_it_is_judged(client, seat, mod, ann, bob):
    report = judging.report_message(ann, seat(ann, called(bob, "Rude Word")), bob)
    close_account(called(bob, "Angel"))
    client.force_login(mod)
    assert client.get(judging.case_url(report)).text.count("Rude Word @Bob") == 2
    client.post(judging.case_url(report), {"reason": "Gone."})
    report.refresh_from_db()
    assert (report.subject_display_name, bob.display_name, Exhibit.objects.count()) == ("", "", 0)
