import pytest
from django.contrib import admin
from django.utils import timezone

from accounts.models import User
from games.matches.models import DiceSecret
from tests.matches.playing import change, play_on
from tests.visitors import PASSWORD


@pytest.fixture
def match(seat, ann, bob):
    match = seat(ann, bob)
    play_on(match, 12)
    return match


def rows(match):
    return {"match": match, "seat": match.seats.first(), "matchevent": match.events.first()}


def test_admin_shows_users_matches_and_the_log_but_never_the_secret(admin_client, match, ann):
    secret = DiceSecret.objects.get().seed
    pages = ["accounts/user/", f"accounts/user/{ann.pk}/change/"]
    for model, row in rows(match).items():
        pages += [f"matches/{model}/?q={match.code}", f"matches/{model}/{row.pk}/change/"]
    for path in pages:
        page = admin_client.get(f"/admin/{path}").text
        assert "Ann" in page or "Bob" in page
        assert secret not in page
    assert not admin.site.is_registered(DiceSecret)


def test_a_match_links_to_its_own_log_in_order(admin_client, match, seat, cat, dan):
    play_on(seat(cat, dan), 3)
    link = f"/admin/matches/matchevent/?match={match.pk}"
    assert link in admin_client.get("/admin/matches/match/").text
    entries = admin_client.get(link).context["cl"].result_list
    assert [entry.seq for entry in entries] == list(range(1, 13))


def test_not_even_a_superuser_can_write_to_a_match_or_its_log(admin_client, match, ann):
    for model, row in rows(match).items():
        for page in ("add", f"{row.pk}/change", f"{row.pk}/delete"):
            response = admin_client.post(f"/admin/matches/{model}/{page}/", {"post": "yes"})
            assert response.status_code == 403
    admin_client.post(f"/admin/accounts/user/{ann.pk}/delete/", {"post": "yes"})
    assert match.seats.filter(user=ann).exists()


def test_an_admin_can_add_a_player_but_not_a_second_ann(admin_client, ann):
    form = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    for name in ("ANN", "Eve"):
        admin_client.post("/admin/accounts/user/add/", form | {"username": name})
    assert {user.username for user in User.objects.all()} == {"admin", "Ann", "Eve"}


@pytest.mark.parametrize(("model", "queries"), [("match", 10), ("seat", 8), ("matchevent", 7)])
def test_lists_take_a_fixed_number_of_queries(
    admin_client, match, seat, cat, dan, django_assert_num_queries, model, queries
):
    seat(cat, dan)
    with django_assert_num_queries(queries):
        admin_client.get(f"/admin/matches/{model}/")


def test_a_stop_and_a_shared_first_place_are_shown(admin_client, seat, ann, bob):
    match = seat(ann, bob)
    stop = match.events.create(seq=1, kind="stop", actor="clock", at=timezone.now())
    match.seats.update(place=1)
    change(match, status="finished", seq=1, ended_at=stop.at)
    assert "Ann and Bob shared first place" in admin_client.get("/admin/matches/match/").text
    for path in (f"?match={match.pk}", f"{stop.pk}/change/"):
        assert ">Stopped<" in admin_client.get(f"/admin/matches/matchevent/{path}").text
