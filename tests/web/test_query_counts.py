import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches import snapshot

# Two of each page's are for the login, three for the header, and one for the site's name.
# The API has all but the header's, since a private site must know who asks.
PINNED = {
    "/matches/": 9,
    "/matches/?player=ann&opponent=bob&result=won&rules=official&since=2020-01-01": 11,
    "/players/bob/": 28,
    "/tournaments/": 9,
    "/rankings/": 13,
    "/rankings/?board=week": 13,
    "/dice/": 7,
    "/api/v1/matches/": 6,
    "/api/v1/players/": 5,
    "/api/v1/players/ann/": 7,
    "/api/v1/rankings/": 6,
    "/api/v1/matches/{code}/": 7,
    "/matches/{code}/": 21,
}


@pytest.mark.parametrize("matches", [1, 3])
def test_no_list_takes_more_queries_for_more_rows(client, won, ann, bob, cat, dan, matches):
    for _ in range(matches):
        won(ann, bob), won(dan, cat), won(bob, cat, dan)
    code = won(ann, bob, rolls=matches).code
    client.force_login(ann)
    counted = {}
    for path in PINNED:
        snapshot.load(code)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(code=code)).status_code == 200
        counted[path] = len(queries)
    assert counted == PINNED
