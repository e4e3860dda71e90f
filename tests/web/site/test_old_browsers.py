"""Scripts and styles against too-new.txt, which lists what the oldest supported browsers lack.

It goes by names, so it misses a new option of an old function, and a new member that shares its
name with an old one. Admin's styles, the API docs and libraries are not checked.
"""

import re

import pytest

from tests.site import ROOT
from tools.browsers import LIST

NEW_IN_STYLES, NEW_IN_SCRIPTS = (set(part.split()) for part in LIST.read_text().split("\n\n")[1:])
NEW_SYNTAX = {"lookbehind": r"\(\?<[=!]", "static block": r"\bstatic \{"}

STYLES = [p for p in ROOT.glob("static/*/*.css") if p.parent.name not in ("admin", "api")]
SCRIPTS = [*ROOT.glob("static/*/*.js"), *ROOT.glob("templates/*/*.js")]

# A browser skips a declaration that it does not know, and these are not missed.
POLISH = {
    *("accent-color:", "color-scheme:only", "forced-color-adjust:", "overflow:clip", "resize:"),
    *("cursor:pointer", "cursor:progress", "scrollbar-width:", "text-wrap:"),
    "-webkit-tap-highlight-color:",
    *("contain:", "content-visibility:", "contain-intrinsic-size:"),  # only for speed
    "overflow-wrap:anywhere",  # the body's `break-word` is left
    # Only flex boxes lack these. There, write `flex-start` and `flex-end`.
    *("align-content:start", "align-content:end", "align-self:start", "align-self:end"),
}
# It skips the whole rule for a selector. So each in the list must have one of these.
DISPENSABLE = (
    *(":focus-visible", "::backdrop"),
    *(".page:has(> h1", ".tray:has(", ":has(.newcomer)::before"),
    *(".playing .panel:has(", ".lobby:has(", "body:has(.open-matches"),  # more room
    ".choices label:has(",
    *("form:has(", ".terms-form:not(:has("),  # a field that does not apply stays in view
)
# What each script does without, where it is missing.
OPTIONAL = {
    "alerts.js": "Notification Notification.permission Notification.requestPermission"
    " .endpoint .getSubscription .pushManager .requestPermission .subscribe .unsubscribe",
    "attention.js": ".hasBeenActive .userActivation .vibrate .wakeLock",
    "coach.js": ".showModal",
    "copy.js": ".share",
    "leaving.js": ".showModal",
    "rounds.js": ".hasBeenActive .userActivation .vibrate",
    "share.js": ".share",
    "sound.js": ".hasBeenActive .userActivation",
    "worker.js": ".getNotifications .notification .showNotification",
}
# Our own objects, and an old formatter, whose members may share a name with something new.
OURS = (
    r"\b(?:dataset|feedback|this|words)\.\w+|\bwindow\.connection"
    r"|\.(?:at|hand|messages|to|token)\b(?!\()"
)


def in_selector(selector):
    names = re.findall(r"[:@][\w-]+|&", selector)
    names += [f"({feature})" for feature in re.findall(r"\(([\w-]+)[:)]", selector)]
    if selector.startswith("@media") and re.search("[<>]", selector):
        names.append("(range_syntax)")
    return {name for name in names if name in NEW_IN_STYLES or name == "&"}


def in_declaration(name, value):
    names = {f"{name}:", *(f"{name}:{word}" for word in re.findall(r"[\w-]+", value))}
    names |= {f"{function}()" for function in re.findall(r"([\w-]+)\(", value)}
    names |= {f"1{unit}" for unit in re.findall(r"\d([a-z]+)\b", value)}
    if name == "content" and " / " in value:
        names.add("content:alt_text")
    return names & NEW_IN_STYLES - POLISH


def too_new_in_styles(text):
    text = re.sub(r"/\*.*?\*/|@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", text, flags=re.S)
    found = set()
    for selectors in re.findall(r"([^{};]+)\{", text):
        each = re.split(r",(?![^(]*\))", selectors)
        if not all(any(part in one for part in DISPENSABLE) for one in each):
            found |= in_selector(selectors.strip())
    for block in re.findall(r"\{([^{}]*)\}", text):
        earlier = set()
        for name, value in re.findall(r"([\w-]+):\s*([^;]+)", block):
            # With a variable in it, a value is found wanting only after its fallback is gone.
            can_fall_back = not name.startswith("--") and "var(" not in value
            if not (can_fall_back and earlier & {name, f"-webkit-{name}"}):
                found |= in_declaration(name, value)
            earlier.add(name)
    return found


def too_new_in_script(text):
    text = re.sub(r"(?m)(?:^| )// .*", "", text)
    found = {name for name, pattern in NEW_SYNTAX.items() if re.search(pattern, text)}
    for selector in re.findall(r"(?:querySelector|querySelectorAll|closest|matches)\((.*)", text):
        found |= set(re.findall(r":[\w-]+", selector)) & NEW_IN_STYLES
    code = re.sub(OURS, "", re.sub(r'"[^"\n]*"', "", text).replace("?.", "."))
    names = re.findall(r"\.?\w+", code) + re.findall(r"(?=\b(\w+\.\w+))", code)
    return found | set(names) & NEW_IN_SCRIPTS


@pytest.mark.parametrize("path", STYLES, ids=lambda path: path.name)
def test_no_style_depends_on_what_an_old_browser_lacks(path):
    assert too_new_in_styles(path.read_text()) == set()


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_no_script_depends_on_what_an_old_browser_lacks(path):
    found = {name.removeprefix("navigator") for name in too_new_in_script(path.read_text())}
    assert found - set(OPTIONAL.get(path.name, "").split()) == set()


@pytest.mark.parametrize(
    ("style", "name"),
    [
        ("body:has(.playing) .call { top: 0; }", ":has"),
        ("a:focus-visible, .buttons { top: 0; }", ":focus-visible"),
        ("a { --room: 100vh; --room: 100svh; }", "1svh"),
        ("a { user-select: none; }", "user-select:"),
        ('a::before { content: "x" / ""; }', "content:alt_text"),
        ("a { color: color-mix(in srgb, red, blue); }", "color-mix()"),
        ("@container (width: 1px) { a { top: 0; } }", "@container"),
        ("@media (width > 1px) { a { top: 0; } }", "(range_syntax)"),
    ],
)
def test_a_style_that_is_too_new_is_noticed(style, name):
    assert too_new_in_styles(style) == {name}


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("AbortSignal.timeout(5);", "AbortSignal.timeout"),
        ("pawns.at(-1);", ".at"),
        ("form?.requestSubmit();", ".requestSubmit"),
        ("mute.ariaPressed;", ".ariaPressed"),
        ("structuredClone(pawns);", "structuredClone"),
        ('chat.querySelector("button:focus-visible");', ":focus-visible"),
        ("/(?<=a)b/;", "lookbehind"),
    ],
)
def test_a_script_that_is_too_new_is_noticed(script, name):
    assert too_new_in_script(script) == {name}
