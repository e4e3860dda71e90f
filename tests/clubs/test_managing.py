"""What an owner has decided stays decided."""

import pytest

from games.clubs import members, naming, owning
from games.clubs.models import Club
from games.matches.errors import RefusedError
from games.tournaments.models import Tournament
from tests.clubs.conftest import FORM
from tests.moderation.judging import sanction
from tests.tournaments.holding import Event
from tests.web.tournaments.test_stale_pages import filled_in


def tab(client, page):
    return filled_in(client.get(f"{page.url}manage/").context["form"])


def test_an_older_tab_does_not_open_a_private_club_again(client, club):
    Club.objects.update(is_open=True)
    older = tab(client, club)
    client.post(f"{club.url}manage/", older | {"door": "link"})
    refused = client.post(f"{club.url}manage/", older | {"clock": "fast"})
    assert "Nothing was saved" in refused.text
    assert Club.objects.values_list("is_open", "clock").get() == (False, "standard")
    client.post(f"{club.url}manage/", filled_in(refused.context["form"]))
    assert Club.objects.values_list("is_open", "clock").get() == (False, "fast")


def test_an_older_tab_does_not_undo_a_moderators_words(client, club):
    older = tab(client, club)
    Club.objects.update(name="Club")
    refused = client.post(f"{club.url}manage/", older | {"door": "open"})
    client.post(f"{club.url}manage/", filled_in(refused.context["form"]))
    assert Club.objects.values_list("name", "is_open").get() == ("Club", True)


def test_a_muted_owner_can_make_the_club_private_but_not_reword_it(client, club, mod, ann):
    Club.objects.update(is_open=True)
    sanction(mod, ann, "mute")
    for change in ({"door": "link"}, {"name": "Rude"}):
        client.post(f"{club.url}manage/", tab(client, club) | change)
    assert Club.objects.values_list("name", "is_open").get() == ("Rao family", False)


@pytest.mark.parametrize(("change", "minutes"), [({"door": "open"}, 0), ({}, 5)])
def test_a_new_club_with_a_name_that_one_owns_is_refused_and_keeps_the_form(
    client, time, club, change, minutes
):
    time.stop_for(minutes=minutes)
    page = client.post("/clubs/new/", FORM | change)
    assert "You already own a club with that name" in page.text
    assert page.context["form"]["door"].value() == (FORM | change)["door"]
    assert Club.objects.get().is_open is False


@pytest.mark.parametrize("declines", [False, True])
def test_a_removed_member_stays_out_when_an_invitation_is_withdrawn_or_declined(
    client, club, ann, bob, declines
):
    client.post(f"{club.url}remove/", {"name": "Bob"})
    members.invite(club.code, ann.pk, bob)
    if declines:
        members.leave(club.code, bob.pk)
    else:
        client.post(f"{club.url}remove/", {"name": "Bob"})
    with pytest.raises(RefusedError, match="were removed"):
        members.join(club.code, bob.pk, club.key)


def test_a_name_that_a_moderator_took_cannot_be_given_to_that_club_or_a_new_one(client, club, bob):
    naming.take_names(club, club.owner_id, ["Rao family"])
    owning.edit(club, {"name": "Club"})
    again = tab(client, club) | {"name": "RAO  famiIy"}
    for path in (f"{club.url}manage/", "/clubs/new/"):
        assert "A moderator has taken that name away" in client.post(path, again).text
    owning.hand_over(club, bob.pk)
    client.force_login(bob)
    client.post(f"{club.url}manage/", again)
    assert Club.objects.get().name == "Club"


def test_nor_can_a_tournament_take_its_name_back(client, time, ann):
    event = Event(time, [ann], start=False, name="Cup")
    naming.take_names(event.now, ann.pk, ["Rude"])
    client.force_login(ann)
    again = tab(client, event) | {"name": "rude"}
    for path in (f"{event.url}manage/", "/tournaments/new/"):
        assert "A moderator has taken that name away" in client.post(path, again).text
    assert Tournament.objects.get().name == "Cup"


def test_a_double_tap_creates_one_tournament(client, time, ann):
    client.force_login(ann)
    form = filled_in(client.get("/tournaments/new/").context["form"]) | {"name": "Cup"}
    assert len({client.post("/tournaments/new/", form).url for _tap in range(2)}) == 1
