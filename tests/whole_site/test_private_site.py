"""Every route and socket of a private site. test_permissions.py checks that none is missing."""

from accounts.models import SiteSettings
from tests.whole_site.routes import PAGES, SOCKETS
from tests.whole_site.test_permissions import for_all_roles, try_page, try_socket
from tests.whole_site.trying import ask, filled

# A visitor fares at these as on any site.
AS_EVER = {
    *("/healthz", "/favicon.ico", "/manifest.webmanifest", "/sw.js", "/offline/", "/language/"),
    *("/privacy/", "/accounts/handle/", "/accounts/alerts/current/", "/accounts/inactive/"),
    *("/accounts/login/", "/accounts/logout/", "/accounts/password/reset/"),
    *("/accounts/move/forged/", "/accounts/aside/{nani}/"),
    *("/accounts/recover/{dans_key}/forged/", "/accounts/recover/{dans_key}/{dans_token}/"),
    *("/first-run/", "/first-run/forged/", "/screens/{screen}/"),
    *("/tables/find/?code={live}", "/MATCHES/{live}", "/TOURNAMENTS/{running}"),
    # The links, and their forms.
    *("/matches/{live}/", "/matches/{live}/watch/by-name/", "/matches/{away}/join/by-name/"),
    *("/matches/{waiting}/join/by-name/", "/tournaments/{upcoming}/join/by-name/"),
    "/clubs/join/{door}/",
}
# A banned player fares at these as on any site. Of the links, none is left.
LINKS = {path for path in AS_EVER if path.startswith(("/matches/", "/tournaments/", "/clubs/"))}
KEPT_WHEN_BANNED = AS_EVER - LINKS | {
    *("/accounts/notices/{suspension}/appeal/", "/accounts/close/"),
    *("/accounts/data.json", "/matches/mine.jsonl"),
}


def is_shut(path, form, cookie="", page="private/front_door.html"):
    answer, written = ask(cookie, path, form)
    if written:
        return False
    if path.startswith("/api/"):
        return answer.status_code >= 400 and list(answer.json()) == ["detail"]
    if form is not None:
        return answer.get("Location") == "/"
    return answer.templates[0].name == page if answer.templates else False


def test_outsiders_get_only_the_listed_routes_and_a_player_fares_as_on_any_site(world):
    """In one test, since the world takes seconds to make."""
    names, cookies = world
    SiteSettings.objects.create(pk=1, audience="my_people")
    player, banned, wrong = cookies["seated"], cookies["banned moderator"], []
    column = list(cookies).index("banned moderator")
    for due, template, *given in PAGES:
        path, form = filled(names, template, *given)
        if template in AS_EVER:
            is_right = try_page("", path, form) == due[0]
        else:
            is_right = is_shut(path, None) and is_shut(path, form or {})
        if not (is_right and try_page(player, path, form) == due[2]):
            wrong.append(template)
        if template in KEPT_WHEN_BANNED:
            is_right = try_page(banned, path, form) == for_all_roles(due, template)[column]
        else:
            tries = (None, form or {})
            is_right = all(is_shut(path, one, banned, "private/banned.html") for one in tries)
        if not is_right:
            wrong.append(f"{template}, when banned")
    for template, actions in SOCKETS.items():
        path = template.format_map(names)
        due = ("rr" if template.startswith("ws/screens/") else "LL") + actions["open"][2]
        if "".join(try_socket(cookie, path, "open") for cookie in ("", banned, player)) != due:
            wrong.append(template)
    assert wrong == []
    assert {template for _, template, *_ in PAGES} >= AS_EVER | KEPT_WHEN_BANNED
