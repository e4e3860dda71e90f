from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

# Preloading would break the content security policy, and serves only an experimental rule.
WCAG_22_AA = {"preload": False, "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# Describing each element that passes would take as long as the audit.
WCAG_22_AA["resultTypes"] = ["violations"]
MISSING_SHAPES = """[...document.querySelectorAll("main use")].map(one => one.getAttribute("href"))
    .filter(href => !document.querySelector(href))"""
# axe would take a link that is half scrolled under a result's button for a small one.
UNSTICK = 'document.querySelector(".onward")?.style.setProperty("position", "static")'


def audit_of(page, within=None):
    """What axe-core finds. A page that scrolls sideways, or lacks a shape, fails at once."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert page.evaluate(MISSING_SHAPES) == [], page.url
    page.evaluate(UNSTICK)
    return [
        (page.url, violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in Axe().run(page, within, WCAG_22_AA).response["violations"]
    ]


def clipped_text(page):
    page.evaluate("document.fonts.ready")
    return page.evaluate(Path(__file__).with_name("clipped.js").read_text(encoding="utf-8"))
