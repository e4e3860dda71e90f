import re
import shutil
import signal
import stat
import subprocess
import sys

import httpx
import pytest

from tests.services import free_port
from tests.site import PATIENCE, ROOT, Site, environment, manage, prepared, wait_until
from tests.visitors import PASSWORD, Visitor


def only_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_a_first_start_prints_the_address_and_how_to_create_an_admin(site):
    assert f"{site.url}/" in site.output.read_text()
    assert "manage.py createsuperuser" in site.output.read_text()


def test_static_files_are_compressed_and_cached_for_good(site):
    http = Visitor(site).http
    response = http.get(re.search(r"/static/site/site\.\w+\.css", http.get("/").text)[0])
    assert response.headers["content-encoding"] in ("gzip", "br", "zstd")
    assert "immutable" in response.headers["cache-control"]


def test_debug_is_off(site):
    response = Visitor(site).http.get("/nowhere/")
    assert response.status_code == 404
    assert "check that you have the whole link" in response.text


def test_the_key_is_private_and_lasts_and_an_admin_can_be_created(tmp_path):
    create = ["createsuperuser", "--noinput", "--email=root@example.com", "--username"]
    made = manage(tmp_path / "data", *create, "Root", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert made.returncode == 0
    with Site(tmp_path, fresh=True) as site:
        key = site.data_dir / "secret_key"
        assert stat.S_IMODE(key.stat().st_mode) == 0o600
        assert stat.S_IMODE(site.data_dir.stat().st_mode) == 0o700
        first = key.read_text()
        [root] = site.query("SELECT password FROM accounts_user")
        assert root["password"].startswith("argon2$argon2id$")
        assert "already taken" in manage(site.data_dir, *create, "root").stderr

        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(PATIENCE) == 0
        site.start()
        assert key.read_text() == first
        assert "createsuperuser" not in site.output.read_text()
        admin = Visitor(site).post("/accounts/login/?next=/admin/", login="root", password=PASSWORD)
        assert "Open reports" in admin.text


def test_a_busy_port_gets_one_line(site, tmp_path):
    line = only_line(manage(tmp_path, "serve", "--port", str(site.port)))
    assert f"port {site.port} of 127.0.0.1: Address already in use." in line


def test_an_impossible_port_gets_one_line(tmp_path):
    assert "no port 70000" in only_line(manage(tmp_path, "serve", "--port=70000"))


def test_an_unwritable_folder_gets_one_line(tmp_path):
    # Permissions would not stop root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    line = only_line(manage(tmp_path / "file" / "data", "serve", "--port=0"))
    assert f"Cannot write to the data folder {tmp_path}/file/data" in line


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "ludo.sqlite3").write_text("not a database" * 100)
    assert "file is not a database" in only_line(manage(tmp_path, "serve", "--port=0"))


def test_a_second_server_on_one_data_folder_refuses(site):
    assert "Another server is using" in only_line(manage(site.data_dir, "serve", "--port=0"))


def test_on_every_interface_any_address_works_with_no_other_setting(tmp_path):
    with Site(tmp_path, host="0.0.0.0") as site:
        phone = Visitor(site)
        phone.http.headers.update({"Host": "ludo.test:8000", "Origin": "http://ludo.test:8000"})
        code = phone.sign_up("Ann").open_table()
        page = phone.http.get(f"/matches/{code}/").text
        assert f">http://ludo.test:8000/matches/{code}/<" in page
        assert "this computer only" not in page

        # Opened on this computer, it invites by the first address printed, if there is a network.
        printed = re.findall(r"can open (\S+)", site.output.read_text())
        page = Visitor(site).sign_up("Bob").http.get(f"/matches/{code}/").text
        assert ("▄" in site.output.read_text()) == bool(printed)
        assert f">{[*printed, site.url + '/'][0]}matches/{code}/<" in page


def test_runserver_serves_pages_and_static_files_with_debug_on(tmp_path):
    shutil.copy(prepared(), tmp_path)
    port = free_port()
    server = subprocess.Popen(
        [sys.executable, "manage.py", "runserver", "--noreload", str(port)],
        cwd=ROOT,
        env=environment(tmp_path),
    )

    def get(path):
        try:
            return httpx.get(f"http://127.0.0.1:{port}{path}", timeout=PATIENCE, trust_env=False)
        except httpx.ConnectError:
            return None

    try:
        assert "Play a friend" in wait_until(lambda: get("/")).text
        assert get("/static/site/site.css").status_code == 200
        assert "DEBUG = True" in get("/nowhere/").text
    finally:
        server.kill()
        server.wait()


@pytest.mark.parametrize(
    "command",
    [
        ["-m", "daphne", "--port", "0", "ludoproject.asgi:application"],
        ["manage.py", "runserver", "--noreload", "0"],
    ],
    ids=["daphne", "runserver"],
)
def test_the_loop_runs_under_other_servers_too(tmp_path, command):
    site = Site(tmp_path)
    server = subprocess.Popen([sys.executable, *command], cwd=ROOT, env=environment(site.data_dir))
    try:
        wait_until(lambda: site.query("SELECT at FROM runner_pulse"))
    finally:
        server.kill()
        server.wait()
