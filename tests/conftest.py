import gc
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection

from games.engine import Rules
from games.flows.settle import settle
from games.matches import seating, tables
from games.matches.choices import Clock, Visibility
from games.upkeep import demo
from games.web.http import rates
from tests import repeating
from tests.matches.playing import play_for_real, play_on, resign
from tests.prerequisites import pytest_pycollect_makemodule  # noqa: F401
from tests.runner.time import Time
from tests.site import POSTGRES, Site, prepared
from tests.visitors import PASSWORD

# They go first, or one core would run them alone at the end.
LONGEST = ("test_soak.py", "test_whole_match.py", "test_permissions.py", "test_every_page.py")


def pytest_addoption(parser):
    parser.addoption("--repeat", metavar="REPORT", help="see tests/repeating.py")


def pytest_collection_modifyitems(config, items):
    if report := config.getoption("repeat"):
        chosen = repeating.covering(report)
        items[:] = [item for item in items if item.nodeid in chosen or repeating.is_unseen(item)]
    # Playwright keeps an event loop running once it has started, and other tests need their own.
    items.sort(key=lambda item: (item.path.parent.name == "browser", item.path.name not in LONGEST))


def pytest_configure():
    gc.set_threshold(5000)


def pytest_collection_finish():
    """What is loaded by now lasts, so no collection need walk it."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Start from a copy of the migrated database, which leaves Django nothing to migrate."""
    if POSTGRES:
        connection.settings_dict["TEST"]["TEMPLATE"] = prepared(POSTGRES).rpartition("/")[2]
        yield
        return
    # It is in memory, and lasts while any connection to it does.
    name = connection.creation._get_test_db_name()
    with closing(sqlite3.connect(name, uri=True)):
        with closing(sqlite3.connect(prepared(), uri=True)) as model:
            model.execute("VACUUM INTO ?", [name])  # a backup would say that it has a WAL file
        yield


@pytest.fixture(autouse=True)
def _noted_statements(request):
    is_seen = "db" in request.fixturenames or request.node.get_closest_marker("django_db")
    if is_seen and not POSTGRES:
        request.getfixturevalue("db")  # whose setting up is no part of the test
        with repeating.noting(connection, request.node):
            yield
    else:
        yield


@pytest.fixture(autouse=True)
def _fresh_throttles():
    cache.clear()
    rates._storage.reset()


@pytest.fixture(autouse=True)
def _source_files(settings):
    """Not the hashed ones that `make run` may have left in the data folder."""
    plain = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": plain}
    # It would list every static file again for each test client. The real server's tests have it.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "servestatic" not in name]


@pytest.fixture(autouse=True)
def _no_waiting(settings):
    settings.PACE = 0
    # The real server's tests have Argon2.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def _never_late(monkeypatch):
    """Or a busy machine would move the tests' clocks."""
    monkeypatch.setattr("runtime.lateness.TOLERATED_SECONDS", float("inf"))
    monkeypatch.setattr("runtime.lateness._late_since", None)
    monkeypatch.setattr("runtime.lateness._repaid_at", 0)


@pytest.fixture
def time(db, monkeypatch):
    """A clock that stands still until told, and the background loop of a server that runs on it."""
    time = Time()
    monkeypatch.setattr("django.utils.timezone.now", lambda: time.now)
    monkeypatch.setattr("games.lobby.presence.pages", {})
    time.tick()
    return time


def _user(name):
    @pytest.fixture(name=name.lower())
    def user(django_user_model):
        return django_user_model.objects.create_user(name, password=PASSWORD)

    return user


ann, bob, cat, dan = map(_user, ["Ann", "Bob", "Cat", "Dan"])


@pytest.fixture
def kid(django_user_model):
    return django_user_model.objects.create_user("Mia7", display_name="Little Mia", name_only=True)


@pytest.fixture
def mod(django_user_model):
    user = django_user_model.objects.create_user("Mod", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


@pytest.fixture
def seat(db):
    """Seat users at a new table, which the first of them hosts."""

    def seat(
        host,
        *guests,
        seats=2,
        rules=None,
        visibility=Visibility.PRIVATE,
        clock=Clock.NO_RUSH,
        paired=False,
        rated=False,
    ):
        match = tables.open_table(
            host.pk, tables.Terms(rules or Rules(), seats, visibility, clock, paired, rated)
        )
        for guest in guests:
            seating.join(match.code, guest.pk)
        match.refresh_from_db()
        return match

    return seat


@pytest.fixture
def won(seat):
    """A settled match that the first user has won, the others resigning from last to second."""

    def won(winner, *losers, rolls=0, rated=True, visibility=Visibility.PUBLIC, **table):
        match = seat(
            winner, *losers, seats=len(losers) + 1, rated=rated, visibility=visibility, **table
        )
        play_on(match, rolls)
        if rated:
            play_for_real(match)
        for loser in reversed(losers):
            resign(match, loser)
        settle(match.code)
        match.refresh_from_db()
        return match

    return won


@pytest.fixture
def played(db):
    """Whole matches between the demo players, with real dice and seeds."""
    return lambda count: list(demo.play(demo.prepare(), count))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
