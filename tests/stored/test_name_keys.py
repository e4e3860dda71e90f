from tests.site import Site
from tests.stored import releases


def test_a_stored_name_is_found_in_any_case_after_the_upgrade(tmp_path):
    site = Site(tmp_path)
    (site.data_dir / "ludo.sqlite3").unlink()
    releases.restore(releases.ALL[1], site.data_dir)
    site.query("UPDATE accounts_user SET display_name = 'ÓSCAR' WHERE username = 'Bob'")
    assert site.manage("migrate").returncode == 0
    found = site.query("SELECT username FROM accounts_user WHERE name_key = 'óscar'")
    assert found == [{"username": "Bob"}]
