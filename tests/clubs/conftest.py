import pytest

from games.clubs import members
from games.clubs.models import Club

FORM = {"name": "Rao family", "door": "link", "preset": "quick", "base": "quick"}
FORM |= {"clock": "standard", "enter_on_one": "on"}


@pytest.fixture
def club(client, ann, bob, cat):
    """Ann owns it, and is logged in."""
    client.force_login(ann)
    for _tap in range(2):
        client.post("/clubs/new/", FORM)
    club = Club.objects.get()
    for member in (bob, cat):
        members.join(club.code, member.pk, club.key)
    club.url, club.door = club.get_absolute_url(), f"/clubs/join/{club.key}/"
    return club
