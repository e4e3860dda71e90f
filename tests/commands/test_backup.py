import shutil
import stat

from tests.site import Site, manage, wait_until


def test_a_backup_of_a_busy_site_passes_the_audit_and_never_replaces_a_file(site, tmp_path):
    host = site.player()
    for _ in range(3):
        code = host.post("/tables/computer/", bots=3, level="greedy", preset="official").url.path
        host.post(f"{code}act/", action="resign")  # and the bots race on
    wait_until(lambda: len(site.query("SELECT 1 FROM matches_matchevent")) > 20)
    file = tmp_path / "a backup.sqlite3"
    assert site.manage("backup", str(file)).returncode == 0
    assert (list(tmp_path.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)
    assert "exists already" in site.manage("backup", str(file)).stderr
    assert "Cannot write" in site.manage("backup", str(tmp_path / "no" / "folder")).stderr

    copy = Site(tmp_path / "copy")
    shutil.copy(file, copy.data_dir / "ludo.sqlite3")
    assert copy.manage("audit").stdout == "Matches: 3. Players: 1. Mismatches: 0.\n"


def test_a_folder_with_no_site_is_refused_even_after_another_command_has_opened_it(tmp_path):
    backup = ("backup", str(tmp_path / "copy"))
    for command in (backup, ("audit",), backup):
        assert "holds no site" in manage(tmp_path / "typo", *command).stderr
    assert not (tmp_path / "copy").exists()
