import shutil

import pytest

from tests.web.pages import SMALL_PHONE
from tests.web.server import PATIENCE, running

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("web")) as shared:
        yield shared


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000 / 2)
    with sync_playwright() as playwright:
        flags = [*OFFLINE, "--disable-quic", "--disable-gpu", "--no-proxy-server"]
        # A plain-HTTP origin that is not localhost, as at a party.
        flags.append("--host-resolver-rules=MAP party.test 127.0.0.1")
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def phone(browser):
    """Opens a link on a phone of its own. A script error or a request to another host fails."""
    faults = []

    def open_link(link, *, size=SMALL_PHONE, locale="en-GB", before=None):
        page = browser.new_context(viewport=size, reduced_motion="reduce", locale=locale).new_page()
        page.set_default_timeout(PATIENCE * 1000 / 2)
        if before:
            before(page)
        home = "/".join(link.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(link)
        return page

    yield open_link
    for context in browser.contexts:
        context.close()
    assert not faults
