"""Make the README's screenshots, the app icons and the link preview again: `make pictures`."""

import base64
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from playwright.sync_api import Browser, sync_playwright

from tests.site import ROOT, Site
from tests.visitors import Socket, Visitor, await_choice, play_one

Scheme = Literal["light", "dark"]
ICONS = ROOT / "static" / "icons"
PAPER = "#f6f2e9"
ENTRIES_PLAYED = 250  # enough to spread the pawns over the board


def a_good_moment(site: Site) -> tuple[str, Socket]:
    """Play real matches until one is well under way, with a capture among the choices."""
    ann, bob = Visitor(site).sign_up("Ann"), Visitor(site).sign_up("Bob")
    while True:
        code = ann.open_table(seats=4, clock="standard")
        bob.post(f"/matches/{code}/join/")
        ann.post(f"/matches/{code}/guest/", name="Mia")
        ann.post(f"/matches/{code}/bot/", level="greedy")
        sockets = [ann.watch(code), bob.watch(code)]
        await_choice(sockets, 0)
        while not sockets[1].board.finished:
            if sockets[1].board.seq > ENTRIES_PLAYED and ": Capture" in sockets[1].board.html:
                return code, sockets[1]
            play_one(sockets)


def photograph(
    browser: Browser, url: str, player: Visitor, size: tuple[int, int], scheme: Scheme
) -> bytes:
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=800 / size[1],
        color_scheme=scheme,
    )
    root, cookies = player.site.url, player.http.cookies.items()
    context.add_cookies([{"name": name, "value": value, "url": root} for name, value in cookies])
    page = context.new_page()
    page.goto(url)
    page.locator('[data-connection="open"]').wait_for()
    while (tip := page.get_by_role("button", name="Got it")).count():
        tip.click()
    return page.screenshot()


def image(data: bytes, kind: str, style: str) -> str:
    return f'<img src="data:image/{kind};base64,{base64.b64encode(data).decode()}" style="{style}">'


def compose(browser: Browser, path: Path, size: tuple[int, int], *parts: str) -> None:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    layout = "display: flex; align-items: center; justify-content: space-evenly; height: 100vh"
    text = "color: #1d2230; font: 700 150px system-ui"
    page.set_content(
        f'<body style="{layout}; {text}; margin: 0; background: {PAPER}">{"".join(parts)}'
    )
    page.screenshot(path=path)


def main() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # Launchers may crop an icon to a circle of 80% of its width.
        logo = image((ROOT / "static" / "icon.svg").read_bytes(), "svg+xml", "width: 58%")
        for size in (192, 512):
            compose(browser, ICONS / f"{size}.png", (size, size), logo)

        with Site(Path(folder)) as site:
            page = browser.new_page()
            page.goto(site.url)
            board = image(page.locator("#board").screenshot(), "png", "height: 88%")
            compose(browser, ICONS / "preview.png", (1200, 630), board, "Ludo")

            code, bob = a_good_moment(site)
            url = f"{site.url}/matches/{code}/"
            desktop = photograph(browser, url, bob.visitor, (1280, 800), "light")
            phone = photograph(browser, url, bob.visitor, (390, 664), "dark")
        frame = "border: 1px solid #8b8571; border-radius: 14px"
        shots = [image(shot, "png", frame) for shot in (desktop, phone)]
        compose(browser, ROOT / "docs" / "table.png", (1820, 848), *shots)


if __name__ == "__main__":
    main()
