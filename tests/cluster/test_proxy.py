import os
import ssl
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from tests.services import free_port, listens
from tests.site import PATIENCE, ROOT, Site, wait_until
from tests.visitors import Visitor, heard

PUBLIC = {"LUDO_HTTPS": "true", "LUDO_PROXY_COUNT": "1", "LUDO_ALLOWED_HOSTS": "localhost"}
# Around the shipped file, what keeps Caddy to loopback and out of this machine's trust store.
CADDYFILE = f"""{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
}}
import {ROOT}/deploy/Caddyfile
"""


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """Two processes behind Caddy, which takes turns between them."""
    folder, port = tmp_path_factory.mktemp("proxied"), free_port()
    (folder / "Caddyfile").write_text(CADDYFILE)
    with Site(folder, **PUBLIC) as site, site.twin() as other:
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LUDO_HOST": f"localhost:{port}",
            "LUDO_UPSTREAMS": f"127.0.0.1:{site.port} 127.0.0.1:{other.port}",
        }
        with subprocess.Popen(["caddy", "run"], cwd=folder, env=variables) as caddy:
            try:
                wait_until(lambda: list(folder.rglob("localhost.crt")) and listens(port))
                site.tls = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
                site.public, site.other = f"https://localhost:{port}", other
                wait_until(lambda: answers(site))
                yield site
            finally:
                caddy.kill()


def answers(site):
    try:
        return through(site).http.get("/healthz").is_success
    except httpx.ConnectError:
        return False


def through(site, address="127.0.0.1"):
    visitor = Visitor(site)
    transport = httpx.HTTPTransport(verify=site.tls, local_address=address)
    options = {"follow_redirects": True, "timeout": PATIENCE, "headers": {"Origin": site.public}}
    visitor.http = httpx.Client(base_url=site.public, transport=transport, **options)
    site.opened.append(visitor.http)
    return visitor


def test_cookies_forms_and_sockets_work_over_tls(proxied):
    ann, bob = through(proxied).sign_up("Ann"), through(proxied).sign_up("Bob")
    assert {cookie.name for cookie in ann.http.cookies.jar if cookie.secure} >= {
        "sessionid",
        "csrftoken",
    }
    code = ann.open_table()
    page = ann.http.get(f"/matches/{code}/")
    assert f">{proxied.public}/matches/{code}/<" in page.text
    assert "max-age" in page.headers["strict-transport-security"]

    address = proxied.public.replace("https", "wss") + f"/ws/matches/{code}/"
    cookie = {"Cookie": f"sessionid={ann.http.cookies['sessionid']}"}
    options = {"ssl": proxied.tls, "origin": proxied.public, "proxy": None}
    with connect(address, additional_headers=cookie, **options) as socket:
        bob.post(f"/matches/{code}/join/")
        heard(socket, 'data-status="playing"')
        ann.http.headers["Origin"] = "https://evil.test"
        assert ann.post(f"/matches/{code}/act/", action="resign").status_code == 403
        socket.send('{"action": "resign"}')
        heard(socket, "Bob wins")


def test_limits_go_by_the_clients_true_address(proxied):
    greedy = through(proxied, "127.0.0.2")
    statuses = [
        greedy.http.get(
            "/matches/x/record.json", headers={"X-Forwarded-For": f"10.0.0.{n}"}
        ).status_code
        for n in range(61)
    ]
    assert statuses == [404] * 60 + [429]
    assert through(proxied, "127.0.0.3").http.get("/matches/x/record.json").status_code == 404


def test_plain_http_is_sent_to_https_and_the_deployment_checks_pass(proxied):
    direct = httpx.get(f"{proxied.url}/rules/", headers={"Host": "localhost"}, trust_env=False)
    assert direct.headers["location"] == "https://localhost/rules/"
    assert proxied.manage("check", "--deploy", "--fail-level=WARNING").returncode == 0


def test_forms_go_through_while_one_process_is_down(proxied, request):
    cat = through(proxied).sign_up("Cat")
    proxied.other.kill()
    request.addfinalizer(proxied.other.start)  # the other tests need two
    wait_until(lambda: all(cat.post("/accounts/notices/", next="/").is_success for _ in range(6)))
