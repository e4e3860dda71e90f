import pytest

from tests.visitors import PASSWORD, heard


def test_open_pages_hear_chat_a_suspension_and_a_notice_at_once(site):
    code, (rude, other) = site.started_match(stakes="rated")
    spectator, admin = site.player(), site.player()
    site.query(
        "UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = ?",
        admin.name,
    )
    gallery = spectator.page(f"replays/{code}")
    heard(gallery, "Spectators’ chat")
    spectator.post(f"/matches/{code}/say/", text="from the gallery")
    rude.visitor.post(f"/matches/{code}/say/", text="you stink")
    heard(gallery, "from the gallery")
    while "you stink" not in (message := other.raw.recv(30)):
        assert "gallery" not in message
    assert "gallery" not in message

    queue = rude.visitor.page("pairing/4/quick")
    heard(queue, "Waiting for 3 more")
    [user] = site.query("SELECT id FROM accounts_user WHERE username = ?", rude.visitor.name)
    admin.post(f"/admin/moderation/act/add/?user={user['id']}", sanction="suspend", reason="Abuse.")
    heard(queue, "The reason: Abuse.")
    heard(rude.raw, "has suspended you")
    heard(other.raw, "taken out of the match")

    admin.post("/admin/accounts/sitesettings/", notice="Back at eight", sign_up="open")
    heard(gallery, "Back at eight")
    spectator.post("/accounts/close/", password=PASSWORD)
    heard(gallery, "This account is closed")


def test_a_ban_on_a_private_site_ends_the_pages_that_are_open(site):
    code, (rude, other) = site.started_match()
    admin, lobby = site.player(), rude.visitor.page("lobby")
    site.query(
        "UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = ?",
        admin.name,
    )
    admin.post("/admin/accounts/sitesettings/", audience="my_people", sign_up="open")
    [user] = site.query("SELECT id FROM accounts_user WHERE username = ?", rude.visitor.name)
    admin.post(f"/admin/moderation/act/add/?user={user['id']}", sanction="ban", reason="Abuse.")
    for socket in (rude.raw, lobby):
        heard(socket, 'http-equiv="refresh"')
        with pytest.raises(Exception, match="4000"):
            heard(socket, "anything more")
    heard(other.raw, "taken out of the match")
    poll = rude.visitor.http.post(f"/ws/matches/{code}/", json={}, headers={"Origin": site.url})
    assert poll.json()["closed"] == 4000
    assert other.visitor.name not in poll.text
