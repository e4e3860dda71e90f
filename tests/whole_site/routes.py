"""Every route and socket action, with each role's due. A new one must be added to these tables."""

from tests.notices.phones import Phone
from tests.visitors import PASSWORD

# The seated player hosts every table, and is on turn. The sanctioned one is suspended, and has
# seats as if a crash had kept them from being taken out.
ROLES = ["visitor", "outsider", "seated", "sanctioned", "moderator"]

# A letter for each role, in that order:
#   r  reads: gets the page, and nothing is stored
#   W  writes: something is stored
#   -  is turned away with a message or a redirection, and nothing is stored
#   L  is sent to log in or sign up
#   F  is forbidden, or finds no such page
TABLE = {"seats": 2, "preset": "quick", "visibility": "private"}
CUP = TABLE | {"name": "Cup", "format": "knockout", "clock": "fast", "stakes": "casual"}
CLUB = {"name": "Cousins", "door": "link", "preset": "quick", "clock": "fast"}
PHONE = Phone("https://fcm.googleapis.com/1").form
REASON = {"reason": "Because."}
PAGES = [
    ("rrrrr", "/"),
    ("rrrrr", "/healthz"),
    ("-----", "/favicon.ico"),
    ("rrrrr", "/manifest.webmanifest"),
    ("FFFFF", "/language/"),
    ("-WWWW", "/language/", {"language": "ur"}),
    ("rrrrr", "/rules/"),
    ("rrrrr", "/dice/"),
    ("rrrrr", "/rankings/"),
    ("rrrrr", "/players/ann/"),
    ("LWWW-", "/players/mod/block/", {}),
    ("LWW--", "/players/mod/report/", {"kind": "name"}),
    ("LWW-W", "/tables/new/", TABLE),
    ("LWW-W", "/tables/computer/", {"bots": 1, "level": "random", "preset": "quick"}),
    ("W----", "/tables/new/by-name/", {"name": "Nani"}),
    # The seated player is led back to their match against a bot.
    ("WW--W", "/tables/computer/by-name/", {"name": "Nani"}),
    ("-----", "/tables/find/?code={live}"),
    ("WW--W", "/matches/{waiting}/join/by-name/", {"name": "Nani"}),
    ("Lrrrr", "/pairing/2/quick/"),
    ("-----", "/pairing/leave/", {}),
    ("rrrrr", "/matches/"),
    ("Lrrrr", "/matches/mine.jsonl"),
    ("rrrrr", "/matches/{live}/"),
    ("rrrrr", "/matches/{over}/"),
    ("-----", "/matches/{live}/review/"),
    ("-----", "/matches/{live}/review/0/"),
    ("rrrrr", "/matches/{over}/review/"),
    ("-----", "/MATCHES/{live}"),
    ("rrrrr", "/matches/{live}/record.json"),
    ("L-W--", "/matches/{live}/act/", {"action": "roll", "seq": "{seq}"}),
    ("L----", "/matches/{barred}/act/", {"action": "roll", "seq": "{barred_seq}"}),
    ("L-WW-", "/matches/{live}/act/", {"action": "resign"}),
    ("L-W--", "/matches/{live}/stand-in/{own_seat}/", {}),
    ("L-W--", "/matches/{idle}/stand-in/", {}),
    ("L-W--", "/matches/{idle}/nudge/", {}),
    ("W----", "/matches/{live}/watch/by-name/", {"name": "Nani"}),
    ("WW--W", "/matches/{away}/join/by-name/", {"name": "Nani"}),
    ("LW--W", "/matches/{idle}/ask-for-a-seat/", {}),
    ("LW---", "/matches/{asked}/stop-asking/", {}),
    ("L-W--", "/matches/{asked}/not-now/{asker}/", {}),
    ("L-W--", "/matches/{asked}/give/{bots_seat}/{asker}/", {}),
    ("L-W--", "/matches/{live}/give/{own_seat}/guest/", {"name": "Nani"}),
    ("L-W--", "/matches/{live}/give/{own_seat}/bot/", {}),
    ("L-W--", "/matches/{live}/pause/", {}),
    ("L-W--", "/matches/{live}/finish/", {}),
    ("L-W--", "/matches/{paused}/agree/", {"asked_at": "{asked_at}"}),
    ("L-W--", "/matches/{paused}/play-on/", {"asked_at": "{asked_at}"}),
    ("L-W--", "/matches/{paused}/resume/", {}),
    ("L-W--", "/matches/{live}/take-backs/", {"take_backs": "off"}),
    ("L-W--", "/matches/{moved}/act/", {"action": "undo", "seq": "{moved_seq}"}),
    ("L-W--", "/matches/{away}/come-back/", {}),
    ("LWWWW", "/matches/{live}/auto-roll/", {"auto_roll": "on"}),
    ("L-W--", "/matches/{coached}/coach/", {"coach": "off"}),
    ("FFrFF", "/matches/{coached}/coach/{coached_seq}/hint/"),
    ("L----", "/matches/{choosing}/coach/", {"coach": "on"}),
    *(("FFFFF", f"/matches/{{choosing}}/coach/0/{what}/") for what in ("hint", "mistake")),
    ("-WWWW", "/puzzles/", {"day": "{today}", "pawn": "{todays_pawn}"}),
    ("rrrrr", "/puzzles/1/"),
    ("-----", "/puzzles/more/"),
    ("rr-rr", "/puzzles/mine/"),
    ("LFWFF", "/puzzles/mine/{mistaken}/{mistake}/", {"pawn": "{better_pawn}"}),
    ("L----", "/matches/{live}/chat/"),
    ("LWW-W", "/matches/{live}/say/", {"phrase": "hello"}),
    ("LWWWW", "/matches/{live}/typing/", {}),
    ("LWW-W", "/matches/{live}/report/", {"comment": "Odd."}),
    ("LFW-F", "/matches/{live}/report/{said}/", {}),
    ("LrrFr", "/matches/{watched}/report/{remark}/"),
    ("LW--W", "/matches/{waiting}/join/", {}),
    ("L--W-", "/matches/{shared}/leave/", {}),
    ("L-W--", "/matches/{shared}/sit/", {"position": 2}),
    ("L-W--", "/matches/{shared}/color/{shared_seat}/", {"color": "blue"}),
    ("L-W--", "/matches/{shared}/add-seat/", {"seats": 6}),
    ("L-W--", "/matches/{shared}/remove/{other_seat}/", {}),
    ("L-W--", "/matches/{waiting}/cancel/", {}),
    ("L-W--", "/matches/{waiting}/bot/", {"level": "random"}),
    ("L-W--", "/matches/{waiting}/guest/", {"name": "Mia"}),
    ("L-W--", "/matches/{waiting}/invite/", {"name": "Dan"}),
    ("L-W--", "/matches/{over}/rematch/", {}),
    ("LW---", "/matches/{next}/next/ask/", {}),
    ("L-W--", "/matches/{next}/next/swap-in/{asker}/", {"seat": "{next_seat}"}),
    ("L-W--", "/matches/{next}/next/hold/", {}),
    ("L-W--", "/matches/{next}/start/", {}),
    ("L-r--", "/matches/{next}/next/rules/"),
    ("L-W--", "/matches/{next}/next/rules/", TABLE),
    ("rrrrr", "/tournaments/"),
    ("LWW-W", "/tournaments/new/", CUP),
    *(("rrrrr", f"/tournaments/{{running}}/{path}") for path in ("", "standings.csv", "withdraw/")),
    ("-----", "/TOURNAMENTS/{running}"),
    # Where there is nothing to do, as in joining twice, the revision is raised all the same.
    ("LWW-W", "/tournaments/{upcoming}/join/", {}),
    ("LW--W", "/tournaments/{upcoming}/report/", {"comment": "Rude."}),
    ("L-W--", "/tournaments/{running}/arrive/", {}),
    ("LWWWW", "/tournaments/{running}/withdraw/", {}),
    ("LWWWW", "/tournaments/{upcoming}/leave/", {}),
    ("L-W--", "/tournaments/{upcoming}/manage/", CUP),
    ("L-W--", "/tournaments/{upcoming}/start/", {}),
    ("L-W--", "/tournaments/{upcoming}/remove/", {"name": "Dan"}),
    ("L-W--", "/tournaments/{running}/cancel/", {}),
    *(("rrrrr", f"/api/v1/tournaments/{path}") for path in ("", "{running}/")),
    ("LWW-W", "/accounts/", {"name": "Nani"}),
    ("rrrrr", "/accounts/handle/"),
    ("rrrrr", "/accounts/alerts/current/"),
    ("L----", "/accounts/keep/", {"password": PASSWORD}),
    ("L----", "/accounts/move/"),
    ("-----", "/accounts/move/forged/", {}),
    ("-----", "/accounts/aside/{nani}/", {}),
    ("L----", "/accounts/aside/{nani}/bring/", {}),
    ("LWWWW", "/accounts/avatar/", {"avatar": "owl"}),
    ("W----", "/accounts/signup/", {"username": "Eve", "password1": PASSWORD}),
    ("W----", "/accounts/login/", {"login": "Dan", "password": PASSWORD}),
    ("-WWWW", "/accounts/logout/", {}),
    ("rrrrr", "/accounts/inactive/"),
    ("Lrrrr", "/accounts/password/change/"),
    ("L----", "/accounts/password/set/"),
    ("rrrrr", "/accounts/password/reset/"),
    ("rrrrr", "/accounts/recover/{dans_key}/forged/"),
    ("WWWWW", "/accounts/recover/{dans_key}/{dans_token}/"),
    ("Lrrrr", "/accounts/blocks/"),
    ("LWWWW", "/accounts/notices/"),
    ("LWWWW", "/accounts/notices/later/", {"seen": 10**6}),
    ("LWWWW", "/accounts/alerts/", {}),
    ("LWWWW", "/accounts/alerts/on/", PHONE),
    ("L----", "/accounts/alerts/off/", {}),
    ("L----", "/next/"),
    *(("rrrrr", path) for path in ("/sw.js", "/offline/", "/about/", "/privacy/", "/clubs/")),
    ("Lrrrr", "/friends/"),
    ("LWWWW", "/friends/privacy/", {"hides_online": "on"}),
    ("LWW-W", "/friends/add/", {"name": "Dan"}),
    ("L----", "/friends/accept/", {"name": "Dan"}),
    ("L----", "/friends/remove/", {"name": "Dan"}),
    ("LWW-W", "/tables/challenge/", {"name": "Dan"}),
    ("LWW-W", "/clubs/new/", CLUB),
    ("FFrrF", "/clubs/{club}/"),
    ("WW--W", "/clubs/join/{door}/", {"name": "Nani"}),
    ("FF--F", "/clubs/{club}/join/", {"name": "Nani"}),
    ("L--W-", "/clubs/{club}/leave/", {}),
    ("LFW-F", "/clubs/{club}/invite/", {"name": "Mod"}),
    ("LFW-F", "/clubs/{club}/table/", {"seats": 2}),
    ("LF--F", "/clubs/{club}/is-this-you/"),
    ("LF--F", "/clubs/{club}/claim/", {"member": "{nani}"}),
    ("LFW-F", "/clubs/{club}/claim/confirm/", {"claim": "{claim}"}),
    ("LFW-F", "/clubs/{club}/claim/refuse/", {"claim": "{claim}"}),
    ("LFW-F", "/clubs/{club}/manage/", CLUB),
    ("LFW-F", "/clubs/{club}/link/", {"key": "{door}"}),
    ("LFW-F", "/clubs/{club}/remove/", {"name": "Dan"}),
    ("LFW-F", "/clubs/{club}/hand-over/", {"name": "Dan"}),
    ("LFW-F", "/clubs/{club}/close/", {}),
    ("LF--F", "/clubs/{club}/report/", {"comment": "Rude."}),
    ("LFW-F", "/tournaments/new/?club={club}", CUP),
    ("-----", "/tournaments/{upcoming}/event.ics"),
    ("LFFWF", "/accounts/notices/{suspension}/appeal/", {"appeal": "Sorry."}),
    ("Lrrrr", "/accounts/data.json"),
    ("LWWWW", "/accounts/close/", {"password": PASSWORD}),
    ("FFFFF", "/api/v1/matches/", {}),
    ("FFFFF", "/api/v1/"),
    ("-----", "/api/v1/docs/"),
    *(
        ("rrrrr", f"/api/v1/{path}")
        for path in ("docs", "openapi.json", "matches/", "matches/{live}/", "rankings/")
    ),
    ("rrrrr", "/api/v1/matches/{over}/review/"),
    *(("rrrrr", f"/api/v1/players/{path}") for path in ("", "ann/")),
    ("LFFF-", "/admin/login/"),
    ("----W", "/admin/logout/", {}),
    *(
        ("LLLLr", f"/admin/{path}")
        for path in ("", "jsi18n/", "password_change/", "password_change/done/", "moderation/")
    ),
    ("LLLLF", "/admin/autocomplete/?app_label=account&model_name=emailaddress&field_name=email"),
    ("LLLLF", "/admin/r/0/0/"),
    ("LLLLF", "/admin/nowhere/"),
    (
        "LLLLF",
        "/admin/accounts/user/{user}/password/",
        {"password1": "x" * 9, "password2": "x" * 9},
    ),
    ("LLLLF", "/admin/accounts/user/{user}/recovery/", REASON),
    ("LLLLr", "/admin/moderation/report/pairs/"),
    ("LLLLW", "/admin/moderation/act/add/?user={user}", REASON | {"sanction": "warn"}),
]

# By model, what a moderator gets of: the list, a row, its history, saving it, adding, deleting.
LOOKS, NOTHING = "rrrFFF", "FFFFFF"
ADMIN = {
    "account/emailaddress": NOTHING,
    "accounts/invitation": NOTHING,
    "accounts/sitesettings": NOTHING,
    "accounts/user": LOOKS,
    "auth/group": NOTHING,
    "chat/message": LOOKS,
    "clubs/club": "rrr-FF",
    "matches/match": LOOKS,
    "matches/matchevent": LOOKS,
    "matches/seat": LOOKS,
    "moderation/act": "rrrWFF",
    "moderation/report": "rrrWFF",
    "ratings/ratingchange": LOOKS,
    "tournaments/tournament": "rrr-FF",
}
for model, outcomes in ADMIN.items():
    row = f"/admin/{model}/{{{model}}}"
    edit = REASON | {"is_superuser": "on", "post": "yes"}
    tries = [(f"/admin/{model}/",), (f"{row}/change/",), (f"{row}/history/",)]
    tries += [(f"{row}/change/", edit), (f"/admin/{model}/add/", edit), (f"{row}/delete/", edit)]
    PAGES += [(f"LLLL{outcome}", *one) for outcome, one in zip(outcomes, tries, strict=True)]
    PAGES += [("LLLL-", f"{row}/")]

# Three more roles fare as the outsider does, but for these.
BARRED = dict.fromkeys(
    [
        "/players/mod/report/",
        "/tables/new/",
        "/tables/computer/",
        "/tables/computer/by-name/",
        "/matches/{waiting}/join/by-name/",
        "/matches/{away}/join/by-name/",
        "/matches/{idle}/ask-for-a-seat/",
        "/matches/{next}/next/ask/",
        "/matches/{asked}/stop-asking/",
        "/accounts/",
        "/friends/add/",
        "/tables/challenge/",
        "/clubs/new/",
        "/clubs/join/{door}/",
        "/matches/{live}/say/",
        "/matches/{live}/report/",
        "/matches/{waiting}/join/",
        "/tournaments/new/",
        "/tournaments/{upcoming}/join/",
        "/tournaments/{upcoming}/report/",
    ],
    "-",
)
UNLIKE_THE_OUTSIDER = {
    "former moderator": {"/matches/{asked}/stop-asking/": "-", "/matches/{next}/next/ask/": "-"},
    "banned moderator": BARRED | {"/admin/login/": "-", "ws/pairing/2/quick/": "L"},
    # By the seated player, who has spoken among the spectators of another table.
    "blocked": {
        "/matches/{waiting}/join/": "-",
        "/matches/{away}/join/by-name/": "-",
        "/matches/{idle}/ask-for-a-seat/": "-",
        "/matches/{asked}/stop-asking/": "-",
        "/matches/{next}/next/ask/": "-",
        "/clubs/join/{door}/": "-",
        "/matches/{waiting}/join/by-name/": "-",
        "/tournaments/{upcoming}/join/": "-",
        "/matches/{watched}/report/{remark}/": "F",
        "/matches/{live}/say/": "-",
    },
}

# For connecting, and then for each action. L is being sent away.
ACTIONS = {"ping": "rrrrr", "roll": "-----", "move": "-----", "undo": "-----", "resign": "-----"}
FOR_USERS = {"open": "Lrrrr"} | {action: "L" + row[1:] for action, row in ACTIONS.items()}
SOCKETS = {
    "ws/page/": FOR_USERS,
    "ws/lobby/": FOR_USERS,
    "ws/friends/": FOR_USERS,
    "ws/friends/{over}/": FOR_USERS,
    "ws/clubs/{club}/": {"open": "LLrrL"} | {a: f"LL{r[2:4]}L" for a, r in ACTIONS.items()},
    "ws/replays/{over}/": FOR_USERS,
    "ws/tournaments/{running}/": ACTIONS | {"open": "rrrrr"},
    "ws/pairing/2/quick/": {"open": "LWWLW"} | {a: f"L{r[1:3]}L{r[4]}" for a, r in ACTIONS.items()},
    "ws/matches/{live}/": ACTIONS | {"open": "rrrrr", "roll": "--W--", "resign": "--WW-"},
    "ws/matches/{choosing}/": ACTIONS | {"open": "rrrrr", "move": "--W--", "resign": "--WW-"},
    "ws/matches/{moved}/": ACTIONS | {"open": "rrrrr", "undo": "--W--", "resign": "--WW-"},
    "ws/matches/{barred}/": ACTIONS | {"open": "rrrrr", "resign": "--WW-"},
}
