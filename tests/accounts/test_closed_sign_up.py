import pytest

from accounts.models import SiteSettings

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/rules/", "/nowhere/"])
def test_sign_up_is_offered_only_while_it_is_open(client, path):
    assert "/accounts/signup/" in client.get(path).text
    SiteSettings.objects.create(sign_up="closed")
    assert "/accounts/signup/" not in client.get(path).text
