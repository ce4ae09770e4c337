"""How long a hand takes to reach a second phone: two pages in Chromium, and the real server."""

from collections.abc import Iterator
from importlib import import_module
from random import Random
from time import sleep

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.club import NAMES, Club
from benchmarks.load import serving

# By name, because mypy knows the scripts as top-level modules.
chromium = import_module("scripts.chromium")

HANDS = 30
# Both pages read one clock: when the last key is tapped, and when the new line has been drawn.
WATCH = """() => {
    addEventListener("click", () => (window.tapped = Date.now()), true);
    window.drawn = [];
    new MutationObserver(() => {
        drawn[document.querySelectorAll("#lines details").length] ??= Date.now();
    }).observe(document.getElementById("scores"), {childList: true, subtree: true});
}"""


def _phone(browser: Browser, address: str) -> Page:
    page = browser.new_context(viewport={"width": 390, "height": 844}).new_page()
    page.goto(address)
    page.locator("#lines").wait_for(state="attached")
    page.evaluate(WATCH)
    return page


def _delays(scorer: Page, watcher: Page) -> Iterator[float]:
    random = Random(0)
    for number in range(1, HANDS + 1):
        for group, name in (("Picker", NAMES[0]), ("Partner", NAMES[1])):
            keys = scorer.get_by_role("group", name=group, exact=True)
            keys.get_by_role("radio", name=name).click()
        sleep(random.random())  # So that the taps fall anywhere between two polls.
        scorer.get_by_role("button", name="61–90 Won").click()
        watcher.locator("#lines details").nth(number - 1).wait_for()
        yield (watcher.evaluate("n => drawn[n]", number) - scorer.evaluate("tapped")) / 1000


def seconds(club: Club) -> list[float]:
    """Give, for each hand, the time from the tap to the line on the other phone."""
    new_game = {"game": "sheepshead", "players": NAMES[:5]}
    bearer = {"Authorization": f"Bearer {club.key}"}
    game = club.app.test_client().post("/api/games", json=new_game, headers=bearer).get_json()
    with serving(club.data) as (port, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium.installed(), args=chromium.ARGUMENTS
        )
        address = f"http://{chromium.HOST}:{port}/join/{club.key}?game={game['id']}"
        return sorted(_delays(_phone(browser, address), _phone(browser, address)))
