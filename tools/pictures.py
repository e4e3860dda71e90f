"""Make the README's pictures, the app icons and the link preview again: `make pictures`."""

import base64
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.prerequisites import find_chromium
from tests.site import ROOT, Site
from tests.visitors import Socket, Visitor, await_choice, play_one

ICONS = ROOT / "static" / "icons"
CLOTH = "#41204f"
FRAMES, FRAME_MS = 80, 50
PRESSES = {15: '.choice[aria-label*=": Capture"]', 52: "#roll"}  # by frame
# A screenshot takes longer than a frame, so the page's animations are moved on by hand.
STEP_BY_STEP = """() => {
    addEventListener("table:changed", () => document.getAnimations().forEach((one) => one.pause()));
    window.step = (ms) => {
        for (const one of document.getAnimations()) one.pause(), (one.currentTime += ms);
    };
}"""
ENTRIES_PLAYED = 250  # enough to spread the pawns over the board


def a_good_moment(site: Site) -> tuple[str, Socket]:
    """Play real matches until one is well under way, with a capture among the choices."""
    ann, bob = Visitor(site).sign_up("Ann"), Visitor(site).sign_up("Bob")
    while True:
        code = ann.open_table(seats=4, preset="relaxed")
        bob.post(f"/matches/{code}/join/")
        ann.post(f"/matches/{code}/guest/", name="Mia")
        ann.post(f"/matches/{code}/bot/", level="greedy")
        sockets = [ann.watch(code), bob.watch(code)]
        await_choice(sockets, 0)
        while not sockets[1].board.finished:
            if sockets[1].board.seq > ENTRIES_PLAYED and ": Capture" in sockets[1].board.html:
                return code, sockets[1]
            play_one(sockets)


def visit(browser: Browser, url: str, player: Visitor, size: tuple[int, int]) -> Page:
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=800 / size[1],
    )
    root, cookies = player.site.url, player.http.cookies.items()
    context.add_cookies([{"name": name, "value": value, "url": root} for name, value in cookies])
    page = context.new_page()
    page.goto(url)
    page.locator('[data-connection="open"]').wait_for()
    while (tip := page.get_by_role("button", name="Got it")).count():
        tip.click()
    return page


def film(page: Page, path: Path) -> None:
    """The capture that is on offer, and the roll that it earns, a frame at a time."""
    page.clock.install()
    page.clock.pause_at(time.time() + 1)
    page.evaluate(STEP_BY_STEP)
    frames = []
    for number in range(FRAMES):
        if button := PRESSES.get(number):
            seq = page.locator("#turn").get_attribute("data-seq")
            page.locator(button).first.evaluate("button => button.click()")
            page.locator(f'#turn:not([data-seq="{seq}"])').wait_for(state="attached")
        page.clock.run_for(FRAME_MS)
        page.evaluate("step", FRAME_MS)
        frames.append(
            Image.open(BytesIO(page.screenshot())).resize((300, 600), Image.Resampling.LANCZOS)
        )
    frames[0].save(
        path, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0, quality=70
    )


def image(data: bytes, kind: str, style: str) -> str:
    return f'<img src="data:image/{kind};base64,{base64.b64encode(data).decode()}" style="{style}">'


def compose(browser: Browser, path: Path, size: tuple[int, int], *parts: str) -> None:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    layout = "display: flex; align-items: center; justify-content: space-evenly; height: 100vh"
    text = "color: #fff7e8; font: 700 150px system-ui"
    page.set_content(
        f'<body style="{layout}; {text}; margin: 0; background: {CLOTH}">{"".join(parts)}'
    )
    page.screenshot(path=path)


def main() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        # Launchers may crop an icon to a circle of 80% of its width.
        logo = image((ROOT / "static" / "icon.svg").read_bytes(), "svg+xml", "width: 58%")
        for size in (192, 512):
            compose(browser, ICONS / f"{size}.png", (size, size), logo)

        with Site(Path(folder)) as site:
            page = browser.new_page()
            page.goto(site.url)
            board = image(
                page.locator(".board").screenshot(omit_background=True), "png", "height: 88%"
            )
            compose(browser, ICONS / "preview.png", (1200, 630), board, "Ludo")

            code, bob = a_good_moment(site)
            url = f"{site.url}/matches/{code}/"
            desktop = visit(browser, url, bob.visitor, (1280, 800)).screenshot()
            home = visit(browser, site.url, bob.visitor, (390, 780)).screenshot()
            film(visit(browser, url, bob.visitor, (390, 780)), ROOT / "docs" / "capture.webp")
        frame = "border: 1px solid #dcc4e4; border-radius: 14px"
        shots = [image(shot, "png", frame) for shot in (desktop, home)]
        compose(browser, ROOT / "docs" / "table.png", (1750, 848), *shots)


if __name__ == "__main__":
    main()
