"""Admin's forms obey the rules that the site's own do."""

from datetime import timedelta

import pytest

from accounts.models import User
from games.tournaments.models import Tournament
from tests.moderation.judging import report_message, sanction
from tests.tournaments.holding import Event, crowd
from tests.visitors import PASSWORD

USERS = "/admin/accounts/user/"


@pytest.mark.parametrize("name", ["Ann", "aNN", "closed-7"])
def test_a_new_user_cannot_have_a_reserved_name(admin_client, mod, ann, name):
    sanction(mod, ann, "rename")
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    page = admin_client.post(f"{USERS}add/", form | {"usable_password": "true"})
    assert not User.objects.named(name).exists()
    assert list(page.context["adminform"].form.errors) == ["username"]


def test_changing_a_user_cannot_give_them_a_reserved_name(admin_client, mod, ann, bob):
    sanction(mod, ann, "rename")
    admin_client.post(f"{USERS}{bob.pk}/change/", {"username": "Ann", "is_active": "on"})
    assert User.objects.get(pk=bob.pk).username == "Bob"


def test_a_page_that_is_too_long_is_refused_and_never_cut_short(admin_client):
    page = admin_client.post("/admin/accounts/sitesettings/", {"privacy": "x" * 20_001}).text
    assert "maxlength" not in page
    assert all(words in page for words in ("at most 20000", "x" * 20_001))


@pytest.mark.parametrize(("scope", "coming"), [("week", 1), ("series", 0)])
def test_cancelling_a_weekly_tournament_asks_which_weeks(admin_client, time, scope, coming):
    start = time.now + timedelta(days=1)
    weekly = {"starts_at": start, "zone": "UTC", "weekly_at": start.time()}
    event = Event(time, crowd(3), start=False, **weekly)
    url = f"/admin/tournaments/tournament/{event.now.pk}/change/"
    form = {"act": "cancel", "reason": "Rude."}
    assert "scope" in admin_client.post(url, form).context["forms"]["cancel"].errors
    admin_client.post(url, form | {"scope": scope})
    assert (event.now.phase, Tournament.objects.open().count()) == ("cancelled", coming)


@pytest.mark.parametrize(
    "path", ["accounts/user", "chat/message", "moderation/report", "moderation/act"]
)
def test_a_search_finds_a_name_in_another_letter_case(admin_client, seat, mod, ann, bob, path):
    bob.display_name = "Óscar"
    bob.save()
    report_message(ann, seat(ann, bob), bob)
    sanction(mod, bob, "warn")
    assert admin_client.get(f"/admin/{path}/?q=óscar").context["cl"].result_count == 1
