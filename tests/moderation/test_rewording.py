"""Rewording a club or a tournament takes away the words that offended."""

from types import SimpleNamespace

import pytest

from games.clubs import owning
from games.clubs.models import Club
from games.moderation.models import Report
from tests.moderation.judging import case_url
from tests.tournaments.holding import Event, crowd


@pytest.fixture(params=["club", "upcoming", "running"])
def named(request, time, desk, bob):
    if request.param == "club":
        row = owning.create(bob.pk, {"name": "Stinkers", "is_open": True})
        page, act = f"/admin/clubs/club/{row.pk}/change/", "reword"
    else:
        row = Event(time, crowd(3), start=request.param == "running", name="Stinkers").now
        page = f"/admin/tournaments/tournament/{row.pk}/change/"
        act = "edit" if request.param == "upcoming" else "rename"
    stored = type(row).objects.filter(pk=row.pk)

    def form():
        fields = desk.get(page).context["forms"][act]
        shown = {field.name: field.value() for field in fields if field.value() is not None}
        return shown | {"act": act, "reason": "Rude."}

    return SimpleNamespace(url=row.get_absolute_url(), page=page, stored=stored, form=form)


def taken(named):
    return named.stored.get().taken_names


@pytest.mark.parametrize("closed_first", [False, True])
def test_the_reported_name_is_taken_and_not_the_one_chosen_since(
    desk, reporter, named, closed_first
):
    reporter.post(f"{named.url}report/", {"comment": "See its name."})
    named.stored.update(name="Cousins")
    form = named.form()
    if closed_first:
        desk.post(case_url(Report.objects.get()), {"reason": "Seen."})
        assert 'name="names" value="Stinkers"' in desk.get(named.page).text
    desk.post(named.page, form | {"name": "Plain"})
    assert taken(named) == ["Stinkers"]


def test_only_the_words_that_go_are_taken(desk, named):
    named.stored.update(description="You all stink")
    desk.post(named.page, named.form() | {"description": ""})
    assert taken(named) == ["You all stink"]


def test_a_slip_can_be_put_right_with_nothing_taken(desk, named):
    desk.post(named.page, named.form() | {"name": "Thinkers", "names": [""]})
    assert (named.stored.get().name, taken(named)) == ("Thinkers", [])


def test_an_older_tab_does_not_put_back_what_another_moderator_took(desk, named):
    older = named.form()
    desk.post(named.page, older | {"name": "Plain"})
    refused = desk.post(named.page, older | {"description": "For all."})
    assert "changed after you opened this page" in refused.text
    assert named.stored.get().name == "Plain"


def test_its_owner_cannot_go_back_to_the_reported_name(desk, client, bob):
    club = owning.create(bob.pk, {"name": "Stinkers"})
    form = {"act": "reword", "name": "Plain", "reason": "Rude."}
    desk.post(f"/admin/clubs/club/{club.pk}/change/", form)
    client.force_login(bob)
    terms = {"name": "Stinkers", "door": "link", "preset": "quick", "clock": "fast"}
    page = client.post(f"{club.get_absolute_url()}manage/", terms, follow=True).text
    assert ("has taken that name away" in page, Club.objects.get().name) == (True, "Plain")
