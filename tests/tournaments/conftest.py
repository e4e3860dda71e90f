from datetime import UTC, datetime

import pytest

from tests.ratings.standings import mismatches

FORM = {"name": "Sundays", "format": "knockout", "seats": 2, "preset": "quick", "clock": "fast"}
FORM |= {"stakes": "casual", "visibility": "private", "weekly": "on", "zone": "Europe/London"}


@pytest.fixture
def _audited(db, request):
    yield
    assert "tampered" in request.node.name or mismatches() == []


@pytest.fixture
def create(client, time, ann):
    """Have Ann create a weekly tournament, which begins on Sunday 21 March 2027."""
    time.skip_to(datetime(2027, 3, 20, tzinfo=UTC))
    client.force_login(ann)

    def create(at="18:00", query="", **more):
        form = FORM | {"starts_at": f"2027-03-21T{at}", "utc_offset": 0} | more
        return client.post(f"/tournaments/new/{query}", form)

    return create
