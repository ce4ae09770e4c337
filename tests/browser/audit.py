"""What every page is held to: within the screen, easy to hit, and clean under axe."""

from typing import NamedTuple

from axe_playwright_python.base import AXE_SCRIPT

TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter(control => control.checkVisibility({visibilityProperty: true}))
    .map(control => control.closest("label.tick") ?? control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 90))"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("#scores, #dock")]
    .some(part => part.scrollWidth > part.clientWidth)"""
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
# Only the faults leave the page: carrying out all that passed costs a third as much as the audit.
AXE = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"], selectors: false});
    return violations.map(({id, nodes}) => [id, nodes[0].html.slice(0, 100)]);
}"""
HAS = "selector => !!document.querySelector(selector)"
SCREEN = """[
    innerWidth,
    innerHeight,
    parseFloat(getComputedStyle(document.documentElement).fontSize),
    matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
]"""
FITTED_BY_SCRIPT = "#status, #board, .bracket"


class Screen(NamedTuple):
    width: int
    height: int
    text_size: int = 16
    scheme: str = "light"


def layout_faults(page):
    return page.evaluate(TOO_SMALL) + ["sideways"] * page.evaluate(SIDEWAYS)


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(AXE)


def _open_unfolded(phone, path):
    phone.visit(path)
    if phone.page.evaluate(HAS, "#status"):
        phone.wait_for_script()
    phone.page.evaluate(UNFOLD)


def faults_on(phone, paths, with_axe, others=()):
    """Look at every page on every screen. It is loaded anew only where that could matter."""
    page, screens, found = phone.page, [*with_axe, *others], {}
    for path in paths:
        for screen in screens:
            phone.set_screen(screen.width, screen.height, screen.text_size)
            page.emulate_media(color_scheme=screen.scheme)
            if screen == screens[0] or page.evaluate(HAS, FITTED_BY_SCRIPT):
                _open_unfolded(phone, path)
            assert Screen(*page.evaluate(SCREEN)) == screen
            found[path, screen] = layout_faults(page)
            if screen in with_axe:
                found[path, screen] += violations(page)
    return {shown: faults for shown, faults in found.items() if faults}
