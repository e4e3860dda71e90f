import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from django.db.migrations.loader import MigrationLoader

from tests.site import LONG_PATIENCE, ROOT, Site, environment, manage
from tests.stored import releases


def killed(site, when, *command):
    return subprocess.run(
        [sys.executable, "-m", "tests.keeping.killing", when, *command],
        cwd=ROOT,
        env=environment(site.data_dir, **site.variables),
        capture_output=True,
        text=True,
        timeout=3 * LONG_PATIENCE,
    )


def recorded(site):
    return {(row["app"], row["name"]) for row in site.query("SELECT * FROM django_migrations")}


def stored_site(folder):
    site = Site(folder, postgres=None)
    (site.data_dir / "ludo.sqlite3").unlink()
    releases.restore(releases.ALL[1], site.data_dir)
    return site


def check_a_kill_in_every_migration(site):
    result = killed(site, "each", "migrate", "--verbosity=0")
    assert result.returncode == 0, result.stderr
    every = set(MigrationLoader(None).disk_migrations)
    assert recorded(site) == every
    assert sorted(result.stdout.splitlines()) == sorted(f"Killed in {a}.{b}" for a, b in every)


def test_a_kill_in_any_migration_of_a_first_install_leaves_nothing_of_it(tmp_path):
    check_a_kill_in_every_migration(site := Site(tmp_path, fresh=True, postgres=None))
    assert not (site.data_dir / "backups").exists()


def test_an_upgrade_that_is_killed_again_and_again_keeps_all_data_and_its_first_backup(tmp_path):
    site = stored_site(tmp_path)
    at_first = recorded(site)
    for when, *command in (
        ("matches.0014_among_friends:SIGKILL", "serve", "--port=0"),
        ("matches.0014_among_friends:SIGINT", "demo"),
    ):
        assert killed(site, when, *command).returncode < 0
        assert ("matches", "0014_among_friends") not in recorded(site) > at_first

    # As a kill left it when a migration and its record were committed apart.
    assert site.manage("migrate", "matches", "0014").returncode == 0
    site.query("DELETE FROM django_migrations WHERE name = '0014_among_friends'")
    [backup] = (site.data_dir / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as database:
        assert set(database.execute("SELECT app, name FROM django_migrations")) == at_first

    assert site.manage("migrate").returncode == 0
    assert releases.harmed(releases.rows_in(releases.ALL[1]), site) == []
    assert site.manage("audit").returncode == 0


def test_an_upgrade_that_cannot_back_up_changes_nothing(tmp_path):
    site = Site(tmp_path, postgres=None)
    site.query("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.query("DROP TABLE django_session")
    (site.data_dir / "backups").touch()
    assert "no backup could be made" in site.manage("serve", "--port=0").stderr
    assert ("sessions", "0001_initial") not in recorded(site)
    assert site.manage("migrate", "--no-backup").returncode == 0
    assert ("sessions", "0001_initial") in recorded(site)


def test_newer_data_is_refused_with_its_cause(tmp_path):
    site = Site(tmp_path, postgres=None)
    site.query("INSERT INTO django_migrations VALUES (999, 'matches', '0099_new', '2030-01-01')")
    shutil.copy(site.data_dir / "ludo.sqlite3", file := tmp_path / "newer")
    for result in (
        site.manage("serve", "--port=0"),
        site.manage("audit"),
        manage(tmp_path / "other", "restore", "--noinput", str(file)),
    ):
        [line] = result.stderr.splitlines()
        assert "is from a newer version of Ludo: it has the migration matches.0099_new" in line
