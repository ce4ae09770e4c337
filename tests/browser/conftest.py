"""Chromium as a phone, on a plain-HTTP host name that is not localhost."""

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.phone import Phone
from tests.support.server import Server

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium.installed(), args=chromium.ARGUMENTS
        )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "data")
    yield server
    server.kill()


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def make(width=390, height=844, key=None, text_size=16, browser=browser, **options):
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, has_touch=True, **options)
        phones.append(Phone(context, f"http://{chromium.HOST}:{server.port}"))
        devtools = context.new_cdp_session(phones[-1].page)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        phones[-1].visit(f"/join/{key or server.key}")
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
