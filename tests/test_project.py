import doctest
import re

import pytest
from django.core.checks import run_checks
from django.core.management import call_command
from django.db import connection

from games import engine
from ludoproject import network
from tests.site import ROOT, manage


@pytest.mark.django_db
def test_no_migration_is_pending():
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.django_db
def test_commits_are_synchronous():
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (2,)


def test_mail_with_any_host_allowed_is_warned_about(settings):
    settings.MAIL_CONFIGURED, settings.ALLOWED_HOSTS = True, ["*"]
    assert [message.id for message in run_checks()] == ["ludo.W001"]
    settings.ALLOWED_HOSTS = ["ludo.example"]
    assert run_checks() == []


def test_the_home_network_address_comes_first(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.1.1", "192.168.1.7"]
    ips = [network.ifaddr.IP(address, 24, "eth") for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [network.ifaddr.Adapter("eth", "eth", ips)])
    assert network.interface_addresses() == ["192.168.1.7", "172.17.0.1"]


def test_the_engine_manual_runs_and_lists_every_public_name():
    manual = ROOT / "docs" / "engine.md"
    results = doctest.testfile(str(manual), module_relative=False)
    assert results.attempted
    assert not results.failed
    assert set(engine.__all__) <= set(re.findall(r"`(\w+)", manual.read_text()))


@pytest.mark.parametrize(
    ("pace", "works"), [(" 0,5 ", True), ("slow", False), ("nan", False), ("9", False)]
)
def test_a_pace_that_is_no_small_number_is_refused_by_name(tmp_path, pace, works):
    result = manage(tmp_path, "check", LUDO_PACE=pace)
    assert ("LUDO_PACE must be a number from 0 to 3" not in result.stderr) == works
    assert (result.returncode == 0) == works
