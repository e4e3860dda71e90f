"""A change of name takes away the name that offended, whatever its owner is called by then."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts import name_only
from accounts.models import Sanction, User
from games.clubs import naming, owning
from games.flows import judge, rename
from games.flows.sanction import appeal
from games.matches import seating
from games.matches.errors import RefusedError
from games.moderation.models import Act, Report
from tests.banners import banner
from tests.moderation.judging import case_url, sanction, ticked

RENAME = {"sanction": "rename", "reason": "Rude."}


@pytest.fixture
def case(reporter, bob):
    rename.choose_name(bob.pk, "Stinker")
    reporter.post("/players/bob/report/", {"kind": "name"})
    return case_url(Report.objects.get())


def may_be_called(user, name):
    try:
        rename.choose_name(user.pk, name)
    except RefusedError:
        return False
    return True


def stored(user):
    return User.objects.get(pk=user.pk)


@pytest.mark.parametrize("innocent", ["Robert", "Bob"])
def test_the_reported_name_is_forbidden_and_the_innocent_one_is_kept(desk, case, bob, innocent):
    rename.choose_name(bob.pk, innocent)
    desk.post(case, RENAME | {"names": ticked(desk.get(case))})
    assert stored(bob).plain_name == innocent
    assert (may_be_called(bob, "STINKER"), may_be_called(bob, innocent)) == (False, True)


def test_a_second_offensive_name_can_be_taken_with_the_first(desk, case, bob):
    rename.choose_name(bob.pk, "Smelly")
    assert ticked(page := desk.get(case)) == ["Stinker"]
    assert 'value="Smelly"' in page.text
    desk.post(case, RENAME | {"names": ["Stinker", "Smelly"]})
    assert stored(bob).full_name == "Bob"
    assert not any(may_be_called(bob, name) for name in ("Stinker", "Smelly"))


def test_without_a_report_the_name_that_the_moderator_saw_is_taken(desk, bob):
    rename.choose_name(bob.pk, "Stinker")
    url = f"/admin/moderation/act/add/?user={bob.pk}"
    form = RENAME | {"names": ticked(desk.get(url))}
    rename.choose_name(bob.pk, "Robert")
    for _ in range(2):
        desk.post(url, form)
    assert (stored(bob).plain_name, Sanction.objects.count()) == ("Robert", 1)
    assert not may_be_called(bob, "Stinker")


def test_a_new_offence_is_not_mistaken_for_a_form_sent_twice(mod, bob):
    sanction(mod, bob, "rename")
    rename.choose_name(bob.pk, "Stinker")
    assert sanction(mod, stored(bob), "rename")
    assert stored(bob).plain_name.startswith("Player-")


@pytest.mark.parametrize("names", [["Stinker"], ["Stinker", "Bob"]])
def test_lifting_does_not_put_the_reported_name_back_on_its_owner(desk, case, mod, bob, names):
    rename.choose_name(bob.pk, "Robert")
    desk.post(case, RENAME | {"names": names})
    judge.lift(mod, Act.objects.get(kind="rename").pk, "A nickname.")
    assert stored(bob).full_name == "Robert @Bob"
    assert may_be_called(bob, "Stinker")


def test_an_appeal_shows_the_name_that_it_is_about(desk, case, client, bob):
    desk.post(case, RENAME | {"new_name": "Nice Bob"})
    act = Act.objects.get(kind="rename")
    appeal(act.sanction, "It is my name.")
    assert "Nice Bob @NiceBob" in desk.get("/admin/").text
    page = desk.get(f"/admin/moderation/act/{act.pk}/change/").text
    assert all(name in page for name in ("Stinker @Bob", "Nice Bob @NiceBob"))
    client.force_login(bob)
    assert "Stinker / Bob" in client.get(f"/accounts/notices/{act.sanction_id}/appeal/").text


def test_the_migration_keeps_earlier_names_forbidden(case, mod, bob):
    sanction(mod, stored(bob), "rename")
    Sanction.objects.update(taken_names=[])
    import_module("accounts.migrations.0011_taken_names").fill(apps, None)
    assert Sanction.objects.get().taken_names == ["Stinker", "Bob"]


def test_a_change_of_name_needs_a_name_to_take_away(desk, case):
    assert 'type="hidden" name="names"' in desk.get(case).text
    assert "Tick a name" in desk.post(case, RENAME | {"names": [""]}).text
    assert not Sanction.objects.exists()


def test_nobody_is_told_that_their_name_was_changed_when_it_was_not(desk, case, bob):
    rename.choose_name(bob.pk, "Robert")
    desk.post(case, RENAME | {"names": ["Stinker"]})
    assert "has warned you" in banner(bob.pk)


@pytest.mark.parametrize("taken_from", ["player", "club"])
def test_a_name_that_was_taken_comes_back_through_no_form_and_with_no_dot(
    seat, mod, bob, taken_from
):
    if taken_from == "club":
        naming.take_names(owning.create(bob.pk, {"name": "Club"}), bob.pk, ["Rude Word"])
    else:
        rename.choose_name(bob.pk, "Rude Word")
        sanction(mod, stored(bob), "rename")
    for attempt in (
        lambda: rename.choose_name(bob.pk, "Ru+de-Word.🙂"),
        lambda: seating.add_guest(seat(bob).code, bob.pk, "rude word!"),
        lambda: owning.create(bob.pk, {"name": "Rude_Word"}),
    ):
        with pytest.raises(RefusedError, match="taken that name away"):
            attempt()


def test_an_old_warning_keeps_nobody_from_choosing_a_username(mod):
    sanction(mod, child := name_only.create("Omar", ""), "warn")
    assert rename.keep_account(child.pk, "omar", "a secret").username == "omar"


def test_a_ban_that_was_lifted_leaves_the_banner(mod, bob):
    [ban] = sanction(mod, bob, "ban")
    judge.lift(mod, ban.pk, "A mistake.")
    assert "has ended your penalty" in banner(bob.pk)
