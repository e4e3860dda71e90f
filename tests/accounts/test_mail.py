"""Mail changes the settings and the routes, so these tests start servers of their own."""

import re
import socket

from tests.site import Site
from tests.visitors import PASSWORD, Visitor


def mail_in(outbox):
    return "".join(file.read_text() for file in outbox.iterdir())


def link_in(outbox, path):
    return re.search(rf"http://\S+{path}\S+", mail_in(outbox))[0]


def test_with_mail_an_address_is_optional_and_resets_a_password(tmp_path):
    outbox = tmp_path / "outbox"
    with Site(tmp_path, LUDO_EMAIL_URL=f"filemail:///{outbox}") as site:
        ann = Visitor(site).sign_up("Ann")
        added = ann.post("/accounts/email/", email="Ann@Example.com", action_add="")
        assert "Please confirm ann@example.com" in added.text
        assert "reset for Ann go to" in ann.http.get(link_in(outbox, "confirm-email")).text
        ann.post(link_in(outbox, "confirm-email"))
        assert "goes to ann@example.com" in ann.http.get("/accounts/email/").text

        forgetful = Visitor(site)
        forgetful.post("/accounts/password/reset/", email=" ANN@example.com ")
        assert "reset the password of Ann on the Ludo site" in mail_in(outbox)
        form = forgetful.http.get(link_in(outbox, "reset/key"))
        assert "New password, again" in form.text
        forgetful.post(form.url, password1="a new secret", password2="a new secret")
        assert "no longer works" in forgetful.http.get(link_in(outbox, "reset/key")).text
        home = forgetful.post("/accounts/login/", login="ann", password="a new secret")
        assert "Ready to roll, Ann?" in home.text


def test_a_mail_server_that_is_down_does_not_stop_a_sign_up(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with Site(tmp_path, LUDO_EMAIL_URL=f"smtp://127.0.0.1:{deaf.getsockname()[1]}") as site:
            form = {"username": "Ann", "password1": PASSWORD, "email": "ann@example.com"}
            home = Visitor(site).post("/accounts/signup/", **form)
            assert "Ready to roll, Ann?" in home.text
            assert "could not send email" in home.text
            assert "email sent" not in home.text


def test_someone_elses_link_does_not_lose_a_name_only_account(tmp_path):
    outbox = tmp_path / "outbox"
    with Site(tmp_path, LUDO_EMAIL_URL=f"filemail:///{outbox}") as site:
        Visitor(site).sign_up("Ann").post("/accounts/email/", email="a@example.com", action_add="")
        Visitor(site).post("/accounts/password/reset/", email="a@example.com")
        (child := Visitor(site)).post("/tables/new/by-name/", name="Mia", key="k")
        links = [link_in(outbox, "confirm-email"), "/accounts/password/reset/key/1-token/"]
        for link in (*links, "/accounts/recover/MQ/token/"):
            assert "You would lose it" in child.http.get(link).text
        assert "Ready to roll, Mia?" in child.http.get("/").text
