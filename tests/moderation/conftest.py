import pytest
from django.test import Client


@pytest.fixture
def desk(mod):
    """A moderator's browser."""
    (desk := Client()).force_login(mod)
    return desk


@pytest.fixture
def reporter(client, cat):
    client.force_login(cat)
    return client
