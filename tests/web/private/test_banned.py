import pytest
from django.test import Client

from accounts.models import Invitation, SiteSettings, User
from games.clubs import members, owning
from games.flows import judge
from games.matches.choices import Lineup
from games.notices import inbox
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.tournaments import screens
from games.web.live import calls
from tests.moderation.judging import sanction
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD
from tests.web.private.test_getting_in import EVE, is_in

REFRESH = 'http-equiv="refresh"'


@pytest.fixture(autouse=True)
def _private(db):
    SiteSettings.objects.create(pk=1, audience="my_people", notice="Cake at Nani’s")


def admits(path, client=None):
    before = User.objects.count()
    (client or Client()).post(path, {"name": "Eve"})
    return User.objects.count() > before


def door(club):
    club.refresh_from_db()
    return f"/clubs/join/{club.key}/"


def test_they_read_why_appeal_and_are_back_in_once_it_is_lifted(client, mod, bob):
    client.force_login(bob)
    [act] = sanction(mod, bob, "ban")
    appeal = f"/accounts/notices/{act.sanction.pk}/appeal/"
    page = client.get("/").text
    assert all(word in page for word in ("Rudeness.", "no end date", appeal, "/accounts/close/"))
    assert not any(word in page for word in ("Cake", "data-socket", "/rankings/"))
    assert REFRESH not in page
    page = client.post(appeal, {"appeal": "Sorry."}, follow=True).text
    assert all(word in page for word in ("Your appeal: ", REFRESH))
    judge.lift(mod, act.pk, "Forgiven.")
    assert is_in(client)


def test_one_who_is_suspended_stays_in(client, mod, bob):
    client.force_login(bob)
    sanction(mod, bob, "suspend")
    assert is_in(client)


def test_they_are_told_of_no_table(mod, ann, bob):
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    sanction(mod, bob, "ban")
    members.start_table(club.code, ann.pk, Lineup.FOUR)
    assert list(Notice.objects.filter(user=bob).values_list("kind", flat=True)) == ["ban"]


def test_their_own_links_let_nobody_in(seat, time, mod, ann, bob, cat):
    club = owning.create(ann.pk, {"name": "Family"})
    table = seat(ann, bob, cat, seats=3)
    arena = Event(time, [ann, bob, cat], format="arena", minutes=30, visibility="private")
    links = [f"/matches/{table.code}/watch/by-name/", f"{arena.url}join/by-name/", door(club)]
    shows = [screens.of(one).get_absolute_url() for one in (club, arena.now)]
    assert all(map(admits, links))
    sanction(mod, ann, "ban")
    assert not any(map(admits, [*links, door(club)]))
    assert [Client().get(show).status_code for show in shows] == [404, 404]


@pytest.mark.parametrize("was_private", [True, False])
def test_a_club_that_they_are_in_gets_a_new_link(admin_client, mod, ann, bob, was_private):
    SiteSettings.objects.update(audience="my_people" if was_private else "anyone")
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    old = door(club)
    sanction(mod, bob, "ban")
    assert (door(club) != old) is was_private
    told = Notice.objects.filter(kind="club.relinked").values_list("user", flat=True)
    assert list(told) == [ann.pk] * was_private
    form = {"sign_up": "open", "name_only": "on", "audience": "my_people"}
    admin_client.post("/admin/accounts/sitesettings/", form)
    assert (admits(old), admits(door(club))) == (False, True)


@pytest.mark.parametrize("leaving", ["/accounts/logout/", "/accounts/close/"])
@pytest.mark.parametrize("leaves_first", [True, False])
def test_their_browser_makes_no_new_account(client, seat, mod, ann, leaving, leaves_first):
    page = seat(ann, seats=4).get_absolute_url()
    client.post(f"{page}join/by-name/", {"name": "Troll"}, follow=True)
    troll = User.objects.get(display_name="Troll")
    if leaves_first:
        client.post(leaving, {"lose": "yes"})
    [act] = sanction(mod, troll, "ban")
    client.post(leaving, {"lose": "yes"})
    assert "ask the site’s admin for a new invitation" in client.get(page).text
    assert not admits(f"{page}join/by-name/", client)
    for way in ({"next": page}, {"next": page, "invitation": "forged"}):
        client.post("/accounts/signup/", EVE | way)
    assert not User.objects.named("Eve")
    judge.lift(mod, act.pk, "Forgiven.")
    assert admits(f"{page}join/by-name/", client)


def test_someone_else_can_still_log_in_on_their_phone(client, mod, ann, bob):
    client.force_login(bob)
    sanction(mod, bob, "ban")
    client.get("/")
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert is_in(client)


def test_logging_out_promises_them_no_seats(client, mod, bob):
    client.force_login(bob)
    assert "You keep your seats" in client.get("/accounts/logout/").text
    sanction(mod, bob, "ban")
    assert "You keep your seats" not in client.get("/accounts/logout/").text


def test_an_admins_invitation_lets_one_sibling_in_on_their_phone(client, seat, mod, ann, bob):
    SiteSettings.objects.update(contact="Ask Mrs Rao")
    client.force_login(bob)
    sanction(mod, bob, "ban")
    client.get("/")
    client.post("/accounts/logout/")
    assert "Ask Mrs Rao" in client.get("/").text
    way = {"invitation": Invitation.objects.create().code, "next": seat(ann).get_absolute_url()}
    assert client.get("/accounts/signup/", way).status_code == 200
    client.post("/accounts/signup/", EVE | way)
    assert (is_in(client), Invitation.objects.get().uses_left) == (True, 0)


def test_the_end_of_a_ban_leads_the_banner(mod, bob):
    inbox.tell([bob.pk], Kind.HIDE, "act-0")
    [act] = sanction(mod, bob, "ban")
    judge.lift(mod, act.pk, "Forgiven.")
    assert "ended your penalty" in calls.render(calls.read(calls.marks([bob.pk]))[bob.pk])
