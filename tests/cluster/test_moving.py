import re
import subprocess

from tests import services
from tests.prerequisites import program
from tests.site import ROOT, Site, manage
from tests.stored import releases
from tests.visitors import PASSWORD, Visitor, play_one


def documented(start):
    """The arguments of a command, as the manual has it."""
    manual = (ROOT / "docs" / "hosting.md").read_text()
    return re.search(rf"\b({start} .*)", manual)[1].split()


def test_a_site_moves_from_sqlite_by_the_manuals_steps_and_survives_pg_dump(tmp_path):
    old, new = tmp_path / "old", Site(tmp_path / "new", fresh=True)
    releases.restore(releases.ALL[-1], old)
    dump, load = (
        [str(tmp_path / word) if word.endswith(".jsonl") else word for word in documented(name)]
        for name in ("dumpdata", "loaddata")
    )
    for result in (
        manage(old, "migrate"),
        manage(old, *dump),
        new.manage("migrate"),
        new.manage(*load),
    ):
        assert result.returncode == 0, result.stderr

    url = new.variables["DATABASE_URL"]
    restored = new.variables["DATABASE_URL"] = services.new_database(url)
    services.query(restored, "DROP FUNCTION datetime")  # the dump has it
    for name, *arguments in (
        ("pg_dump", "--format=custom", f"--file={tmp_path}/ludo.dump", url),
        ("pg_restore", "--no-owner", f"--dbname={restored}", f"{tmp_path}/ludo.dump"),
    ):
        subprocess.run([program(name), *arguments], check=True)

    for table, rows in releases.rows_in(releases.ALL[-1]).items():
        assert len(new.query(f"SELECT * FROM {table}")) == len(rows), table
    assert new.manage("audit").returncode == 0
    new.query("UPDATE accounts_sitesettings SET audience = 'anyone'")  # for new players
    with new:
        ann = Visitor(new)
        assert "Ready to roll" in ann.post("/accounts/login/", login="ann", password=PASSWORD).text
        play_one(new.started_match()[1])
