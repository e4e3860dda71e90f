import pytest

from accounts.models import User


@pytest.fixture
def kid(db):
    return User.objects.create_user("Mia7", display_name="Little Mia", name_only=True)
