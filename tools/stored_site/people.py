"""Accounts, clubs, moderation, puzzles, alerts and the site's own settings."""

import re

from tests.notices.phones import Phone
from tests.visitors import PASSWORD, Visitor
from tools.stored_site.steps import ACT, Cast, close_pages, last_id, play, stored, table, user_id


def clubs(cast: Cast) -> None:
    """Friends, a family's club with a claim from a new phone, and an open club that shuts."""
    site, ann, bob, dan = cast.site, cast.ann, cast.bob, cast.dan
    ann.post("/friends/add/", name="Bob")
    bob.post("/friends/accept/", name="Ann")
    terms = {"preset": "relaxed", "clock": "no_rush"}
    club = ann.post("/clubs/new/", name="परिवार", door="link", pawns_out=3, **terms).url.path
    door, new_phone = f"/clubs/join/{stored(site, 'clubs_club')['key']}/", Visitor(site)
    cast.nani.post("/language/", language="ur")
    for member in (bob, dan, cast.nani):
        member.post(door, name="نانی")
    old = user_id(site, "نانی")
    new_phone.post(door, name="نانی")
    new_phone.post(f"{club}claim/", member=old)
    for act in ("remove", "invite"):
        ann.post(f"{club}{act}/", name="Dan")
    ann.post(f"{club}table/", seats=4)

    club = dan.post("/clubs/new/", name="Rude", door="open", **terms).url.path
    bob.post(f"{club}join/")
    bob.post(f"{club}report/", comment="Its name.")
    desk = f"/admin/clubs/club/{last_id(site, 'clubs_club')}/change/"
    cast.admin.post(desk, act="reword", name="Park", names="Rude", reason="Rude.")
    dan.post(f"{club}manage/", name="Park", door="link", **terms)
    stored(site, "clubs_club WHERE taken_names != '[]' AND NOT is_open")


def moderation(cast: Cast) -> None:
    """A case with a void and a lifted mute. A closed account, a rename, a ban, a moderator."""
    site, ann, cat, admin = cast.site, cast.ann, cast.cat, cast.admin
    play([ann, cat], code := table(ann, cat, stakes="rated"), 4)
    cat.post(f"/matches/{code}/say/", text="Well played 🎲")
    ann.post(f"/matches/{code}/say/", text="Too slow 🐌")
    cat.post(f"/matches/{code}/act/", action="resign")
    cat.post(f"/matches/{code}/report/{last_id(site, 'chat_message')}/", block="on")
    case = f"/admin/moderation/report/{last_id(site, 'moderation_report')}/change/"
    admin.post(case, sanction="mute", length=1, hide="on", void="on", reason="A test.")
    ann.post(f"/accounts/notices/{last_id(site, 'accounts_sanction')}/appeal/", appeal="A joke.")
    mute = stored(site, "moderation_act WHERE kind = 'mute'")["id"]
    admin.post(f"/admin/moderation/act/{mute}/change/", reason="So it was.")
    cat.post("/accounts/close/", password=PASSWORD)

    troll, about = Visitor(site).sign_up("Troll"), f"{ACT}?user={user_id(site, 'Troll')}"
    admin.post(about, sanction="rename", names="Troll", reason="Rude.")
    admin.post(about, sanction="ban", reason="Abuse.")
    troll.post(f"/accounts/notices/{last_id(site, 'accounts_sanction')}/appeal/", appeal="Sorry.")
    stored(site, "accounts_sanction WHERE kind = 'ban' AND appeal != ''")

    rights = {"groups": last_id(site, "auth_group"), "user_permissions": 1, "is_active": "on"}
    admin.post(f"/admin/accounts/user/{user_id(site, 'Dan')}/change/", **rights)


def accounts(cast: Cast) -> None:
    cast.dan.post("/players/eve/block/", block="on")
    cast.dan.post("/accounts/email/", action_add="", email="dan@example.org")
    cast.eve.post("/accounts/avatar/", avatar="owl")
    cast.eve.post("/friends/privacy/", hides_online="on", friends_only="on")
    page = cast.ann.http.get("/puzzles/").text
    day, pawn = (re.findall(rf'name="{name}" value="(.*?)"', page)[0] for name in ("day", "pawn"))
    cast.ann.post("/puzzles/", day=day, pawn=pawn)
    cast.ann.post("/puzzles/1/", pawn=1)


def settings(cast: Cast) -> None:
    site = {"name": "Raos", "notice": "Welcome.", "sign_up": "open", "name_only": "on"}
    site |= {"contact": "admin@example.org", "about": "For us.", "privacy": "We keep little."}
    cast.admin.post("/admin/accounts/sitesettings/", audience="my_people", **site)
    expiry = {"expires_at_0": "2099-01-01", "expires_at_1": "00:00"}
    cast.admin.post("/admin/accounts/invitation/add/", uses_left=2, **expiry)


def alerts(cast: Cast) -> None:
    """Nothing listens at the push service's address, so an alert is left to be sent again."""
    for player in (cast.ann, cast.bob):
        player.post("/accounts/alerts/", wanted="turn")
        endpoint = f"https://{cast.site.variables['LUDO_PUSH_HOSTS']}/{player.name}"
        player.post("/accounts/alerts/on/", **Phone(endpoint).form)
    close_pages(cast.site)
    stored(cast.site, "notices_alert, notices_reminder")
