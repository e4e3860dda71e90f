"""Picking a player, opening a table, and waiting in a queue."""

from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.pages import button, connection_is, open_as, open_at, submit
from tests.site import wait_until


def test_a_face_is_chosen_where_two_have_the_name_and_the_answer_comes_live(site, new_page):
    ann, bob, other = site.player(), site.player(), site.player()
    other.post("/accounts/", name=bob.name)
    page = open_at(new_page(), ann, "/friends/")
    page.get_by_label("Add a friend by name").fill(bob.name)
    button(page, "Add").click()
    submit(page, f"{bob.name} @{other.name}")
    connection_is(page, "open")
    page.get_by_label("Add a friend by name").fill("half a na")
    other.post("/friends/accept/", name=ann.name)
    expect(page.locator("#accepted")).to_contain_text(f"@{other.name}")
    expect(page.get_by_label("Add a friend by name")).to_have_value("half a na")

    table = open_as(page, ann, ann.open_table())
    table.get_by_text("Add a bot, guest or friend").click()
    table.get_by_label("Invite a player of this site").fill(bob.name)
    button(table, "Invite").click()
    expect(table.get_by_text("Which one do you mean?")).to_be_in_viewport()
    submit(table, f"{bob.name} @{bob.name}")
    assert site.query(
        "SELECT username FROM accounts_user u JOIN matches_seat s ON s.user_id = u.id WHERE invited"
    ) == [{"username": bob.name}]


def test_picking_official_leaves_last_times_house_rules_behind(site, new_page):
    ann = site.player()
    ann.open_table(enter_on_one="on")
    page = open_at(new_page(), ann, "/tables/new/")
    expect(page.get_by_role("radio", name="Your house rules")).to_be_checked()
    page.get_by_role("radio", name="Official About").check()
    submit(page, "Create table")
    expect(page.get_by_text("Official rules, No rush clock")).to_be_attached()


def test_back_after_leaving_the_queue_does_not_join_it_again(site, new_page):
    page = open_at(new_page(), site.player(), "/pairing/2/relaxed/")
    page.get_by_role("link", name="Puzzles").click()
    page.wait_for_url("**/puzzles/")
    wait_until(lambda: not site.query("SELECT 1 FROM lobby_ticket"))
    page.go_back()
    connection_is(page, "open")
    expect(page.get_by_text("You are not in the queue")).to_be_visible()
    assert site.query("SELECT 1 FROM lobby_ticket") == []
    page.get_by_role("link", name="Try the queue again").click()
    submit(page, "Leave the queue")


def test_a_change_of_transport_keeps_the_place_in_the_queue(site, new_page):
    with Network(site.port) as school:
        school.websockets = "refuse"
        page = open_at(new_page(), site.player(), "/pairing/4/relaxed/", school.port)
        button(page, "Leave the queue").wait_for()
        [before] = site.query("SELECT channel, joined_at FROM lobby_ticket")
        school.websockets = "pass"
        anew = "SELECT joined_at FROM lobby_ticket WHERE channel != ?"
        [after] = wait_until(lambda: site.query(anew, before["channel"]))
        assert after["joined_at"] == before["joined_at"]
        submit(page, "Leave the queue")


def test_the_partner_tick_covers_reactions_and_goes_with_the_partner(site, new_page):
    code, (red, green, yellow, _blue) = site.started_match(seats=4, teams="on")
    page, rival = (open_as(new_page(), one.visitor, code) for one in (red, green))
    tick = page.get_by_label("Send to my partner only")
    tick.check()
    page.get_by_label("React", exact=True).click()
    page.locator("#reactions").get_by_label("Ha ha!").click()
    expect(page.get_by_role("log")).to_contain_text("Partners only")

    page.get_by_label("Your message").fill("a secret")
    yellow.visitor.post(f"/players/{red.visitor.name}/block/")
    page.locator("#room:not(.has-partner)").wait_for()
    expect(tick).to_be_visible()
    expect(tick).to_be_checked()
    page.get_by_label("Your message").fill("")
    expect(tick).to_be_hidden()
    button(page, "Hello!").click()
    expect(rival.get_by_role("log")).to_have_text(f"{red.visitor.name} Hello! Report")


def test_back_to_the_new_table_form_chooses_no_other_rules(site, new_page):
    (host := site.player()).open_table(preset="official", base="official", safe_starts="on")
    page = open_at(new_page(), host, "/tables/new/")
    page.locator("[name=preset][value=official]").check(force=True)
    submit(page, "Create table")
    page.go_back()
    expect(page.locator("[name=preset][value=official]")).to_be_checked()
