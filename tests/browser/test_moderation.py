from tests.browser.auditing import audit_of
from tests.browser.pages import LAN_NAME, button, connection_is, log_in_as, open_as


def link(page, name):
    return page.get_by_role("link", name=name)


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def moderators_page(site, page):
    moderator = site.player()
    site.query("UPDATE accounts_user SET is_staff = 1 WHERE username = ?", moderator.name)
    site.query(
        """INSERT INTO accounts_user_groups (user_id, group_id) SELECT u.id, g.id
           FROM accounts_user u, auth_group g WHERE username = ? AND g.name = 'Moderators'""",
        moderator.name,
    )
    log_in_as(page, moderator)
    return page


def test_a_rude_message_is_reported_muted_appealed_and_the_mute_lifted(site, new_page):
    code, sockets = site.started_match(visibility="public")
    rude, victim = (open_as(new_page(), socket.visitor, code) for socket in sockets)
    desk, violations = moderators_page(site, new_page()), []

    def audit(page):
        violations.extend(audit_of(page))

    button(rude, "Good luck!").click()
    victim.locator("#bubble", has_text="Good luck!").wait_for()
    assert not rude.get_by_label("Your message").is_visible()
    for page in (rude, victim):
        page.get_by_role("switch", name="Allow typing").click()
    say(rude, "you stink 1 2 3 <b>")
    victim.locator(".said li", has_text="you stink 1 2 3 <b>").wait_for()
    audit(victim)
    link(victim, "Report this message").last.click()
    audit(victim)
    button(victim, "Send report").click()
    connection_is(victim, "open")

    desk.goto(f"http://{LAN_NAME}:{site.port}/admin/")
    link(desk, "Message: ").click()
    desk.locator(".reported", has_text="you stink").wait_for()
    desk.get_by_label("Mute", exact=True).check()
    desk.get_by_label("Hide the message").check()
    desk.get_by_label("Reason").fill("Insults.")
    audit(desk)
    button(desk, "Decide and close").click()
    victim.get_by_text("Your report has an answer").wait_for()
    victim.get_by_text("Hidden by a moderator").wait_for()

    say(rude, "let me speak")
    rude.locator("#notice", has_text="You are muted").wait_for()
    assert rude.get_by_label("Your message").input_value() == "let me speak"
    link(rude, "A moderator has muted you").click()
    rude.get_by_text("The reason: Insults.").first.wait_for()
    audit(rude)
    link(rude, "Appeal").click()
    rude.get_by_label("Why should it end?").fill("I am sorry.")
    button(rude, "Send appeal").click()
    rude.get_by_text("has answered yet").wait_for()

    desk.reload()
    audit(desk)
    link(desk, "Mute: ").click()
    desk.get_by_text("I am sorry.").wait_for()
    desk.get_by_label("Reason").fill("Apology accepted.")
    audit(desk)
    button(desk, "Lift it").click()
    link(rude, "A moderator has ended your penalty").click()
    rude.get_by_text("Why it was ended: Apology accepted.").wait_for()
    say(open_as(rude, sockets[0].visitor, code), "sorry about that")
    victim.locator(".said li", has_text="sorry about that").wait_for()
    rude.wait_for_function("() => document.getElementById('chat-text').value === ''")
    assert (site.log(code), violations) == ([], [])


def test_a_name_changed_after_its_report_is_left_to_its_owner(site, new_page):
    rude, victim, desk = site.player(), new_page(), moderators_page(site, new_page())
    call = "UPDATE accounts_user SET display_name = ? WHERE username = ?"
    site.query(call, "Stinker", rude.name)
    log_in_as(victim, site.player())
    victim.goto(f"http://{LAN_NAME}:{site.port}/players/{rude.name}/report/")
    victim.get_by_label("Their name").check()
    button(victim, "Send report").click()
    victim.get_by_text("We will tell you").wait_for()
    site.query(call, "Robert", rude.name)

    desk.goto(f"http://{LAN_NAME}:{site.port}/admin/")
    link(desk, "Name: Stinker").click()
    desk.get_by_label("Rename").check()
    assert [desk.get_by_label(name).last.is_checked() for name in ("Stinker", "Robert")] == [
        True,
        False,
    ]
    desk.get_by_label("Reason").fill("Rude.")
    assert audit_of(desk) == []
    button(desk, "Decide and close").click()
    desk.get_by_text("Done: renamed").wait_for()
    [row] = site.query("SELECT username FROM accounts_user WHERE display_name = 'Robert'")
    assert row["username"] == rude.name
