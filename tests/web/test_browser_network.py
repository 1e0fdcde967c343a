"""Slow, dropped and half-answered requests, in Chromium."""

import pytest
from playwright.sync_api import expect

import boardrules as br
from boardrules import planetaire, rakieta
from tests.web.pages import caught_up, hand_in, press

pytestmark = pytest.mark.browser


def test_a_page_that_cannot_load_its_games_says_so_and_recovers(server, phone):
    page = phone(server.url, before=lambda page: page.route("**/api/games*", lambda r: r.abort()))
    expect(page.locator("#status")).to_have_text("The server is not answering. Trying again…")
    page.unroute("**/api/games*")
    expect(page.get_by_role("button", name="Create table")).to_be_visible()
    expect(page.locator("#status")).to_be_empty()


def test_a_lost_reply_is_not_taken_for_a_lost_move(server, phone):
    ola = server.seat(planetaire.new_game(2, seed=1), "Ola", "Jan")[0]
    page = phone(ola.link)
    page.route("**/api/moves*", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_response("**/api/table*"):
        press(page, "Draw from the stock")
    caught_up(page, 1)
    expect(page.locator("#status")).to_be_empty()
    expect(page.get_by_role("alert")).to_be_empty()
    assert ola.look()["version"] == 1


def test_nothing_typed_is_lost_to_a_closed_tab_or_a_slow_hand_in(server, phone):
    state = br.apply(rakieta.new_game(2, seed=1), rakieta.Choose(1))
    links = server.seat(state, "Ola", "Jan")
    first = phone(links[0].link)
    first.get_by_label("2", exact=True).fill("half a wo")
    page = first.context.new_page()
    first.close()
    page.goto(links[0].link)
    expect(page.get_by_label("2", exact=True)).to_have_value("half a wo")

    held = []
    page.route("**/api/moves*", lambda route: held.append(route), times=1)
    hand_in(page, "cat", "dog", "", "")
    expect(page.locator("#status")).to_contain_text("Waiting for an answer…")
    expect(page.get_by_label("3", exact=True)).not_to_be_editable()
    held[0].abort()
    caught_up(page, 5)
    assert links[0].look()["view"]["sheet"] == ["cat", "dog", "", ""]

    links[1].play("write 1 cats", "done")
    page.route("**/api/confront*", lambda route: route.abort(), times=1)
    press(page, "Read the words out")
    expect(page.locator(".spotlight")).to_contain_text("1 point to Ola and Jan")
