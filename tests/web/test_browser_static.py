"""The build with no server: the rules in WebAssembly, in Chromium."""

import inspect
import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from examples.web.build_static import build
from tests.planetaire import test_pinned as pinned_planetaire
from tests.rakieta import helpers
from tests.rakieta import test_pinned as pinned_rakieta
from tests.web.pages import check_layout, hand_in, press, resign
from tests.web.server import ROOT

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("static")
    build(built)
    fix_the_seed(built / "python.zip")
    return built


def fix_the_seed(path):
    """The page then deals the same cards in every run."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["boardrules/__init__.py"] += b"random_seed = lambda: 7\n"
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


@pytest.fixture(scope="module")
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://party.test:{files.server_port}/"
        files.shutdown()


def test_both_games_are_played_against_bots_and_kept_over_a_reload(site, phone):
    page = phone(site)
    expect(page.locator("#status")).to_contain_text("Loading the rules")
    press(page, "Create table")
    press(page, "Draw from the stock")
    expect(page.locator(".hand .card")).to_have_count(10)
    hand = page.locator(".hand .name").all_inner_texts()
    page.reload()
    expect(page.locator(".hand .name")).to_have_text(hand)
    page.locator(".hand .card:not([data-kind=action])").first.click()
    page.locator('[data-move^="discard"]').click()
    expect(page.locator(".log")).to_contain_text("Halley discards")
    expect(page.locator("#rules")).to_contain_text("Planetaire is a rummy game")
    check_layout(page, "static-planetaire")
    resign(page)
    expect(page.get_by_text("You have resigned")).to_be_visible()

    page.locator("a.brand").click()
    page.get_by_label("Rakieta imprezowa").check()
    press(page, "Create table")
    page.locator('[data-move="choose 1"]').click()
    hand_in(page, "zebra", "zerbras", "", "")
    expect(page.locator(".joined", has_text="zerbras")).to_contain_text("a typo")
    press(page, "Read the words out")
    expect(page.locator(".spotlight")).to_be_visible()

    other_tab = page.context.new_page()
    other_tab.goto(site)
    expect(page.locator("#status")).to_contain_text("open in another tab")


def test_a_failed_download_is_reported(site, folder, phone):
    (folder / "python.zip").rename(folder / "aside")
    try:
        expect(phone(site).locator("#status")).to_contain_text("could not be loaded")
    finally:
        (folder / "aside").rename(folder / "python.zip")


def test_the_guides_page_runs_and_pinned_games_are_the_same_in_webassembly(site, folder, phone):
    guide = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```js\n(.*?)```", guide, re.DOTALL)
    own = f'<script type="module">{script}\nwindow.shown = {{ python, moves }};</script>'
    (folder / "own.html").write_text(own, encoding="utf-8")
    page = phone(f"{site}own.html")
    page.wait_for_function("window.shown")
    assert page.evaluate("shown.moves") == ["Dobierz z talii"]

    def in_webassembly(sources, expression):
        imports = "import hashlib, json, random; from boardrules import planetaire, rakieta"
        program = "\n".join([imports, *sources, f"json.dumps({expression})"])
        return json.loads(page.evaluate("code => shown.python.runPython(code)", program))

    for (players, seed, rules), expected in pinned_planetaire.GAMES.values():
        sources = [
            "from boardrules.planetaire import *",
            inspect.getsource(pinned_planetaire.random_game),
        ]
        played = in_webassembly(sources, f"random_game({players}, {seed}, {rules!r})")
        assert played == json.loads(json.dumps(expected))
    for setup, expected in pinned_rakieta.GAMES.items():
        functions = map(
            inspect.getsource, (helpers.deck, helpers.choosing, pinned_rakieta.random_game)
        )
        played = in_webassembly([f"PETS = {helpers.PETS}", *functions], f"random_game{setup}")
        assert played == json.loads(json.dumps(expected))
