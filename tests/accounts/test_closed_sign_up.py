import pytest

from accounts.models import SiteSettings
from tests.tournaments.holding import Event
from tests.web.account.test_closing import club_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/rules/", "/nowhere/"])
def test_sign_up_is_offered_only_while_it_is_open(client, path):
    assert "/accounts/signup/" in client.get(path).text
    SiteSettings.objects.create(sign_up="closed")
    assert "/accounts/signup/" not in client.get(path).text


def test_no_invitation_offers_it_either(client, time, seat, ann):
    links = [seat(ann).get_absolute_url(), Event(time, [ann], start=False).url]
    links.append(f"/clubs/join/{club_of(ann).key}/")
    SiteSettings.objects.create(sign_up="closed")
    for link in links:
        page = client.get(link).text
        assert ("/accounts/signup/" in page, "/accounts/login/" in page) == (False, True)
