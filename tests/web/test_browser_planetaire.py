"""Planetaire, played by clicking in Chromium."""

from random import Random

import pytest
from playwright.sync_api import expect

import boardrules as br
from boardrules import bots, planetaire
from tests.web.pages import check_layout, press
from tests.web.server import running

pytestmark = pytest.mark.browser


def click_move(page, move):
    """Tap the move's cards until it is offered, and take the offer."""
    offer = page.locator(f'[data-move="{move}"]')
    match move:
        case planetaire.Take(card):
            page.locator(f'.mine [data-place={card.row}] [data-card="{card}"]').first.click()
        case _:
            cards = getattr(move, "cards", [getattr(move, key, None) for key in ("card", "moon")])
            for card in filter(None, cards):
                page.locator(f'.hand [data-card="{card}"][aria-pressed=false]').first.click()
                if offer.count():
                    break
    offer.click()


def caught_up(page, version):
    page.wait_for_selector(f'[data-version="{version}"]')


def test_a_whole_game_against_a_bot(server, phone):
    ola = server.seat(planetaire.new_game(2, seed=1), "Ola", "Bot")[0]
    page, greedy, rng = phone(ola.link), bots.get("planetaire", "greedy"), Random(0)
    sheets_read = 0
    while True:
        page.wait_for_selector(".dock.my-turn, .scoresheet, .ending")
        if page.locator(".scoresheet").count():
            expect(page.locator("h1")).to_contain_text("went out")
            check_layout(page, "planetaire-scoresheet")
            press(page, "Continue")
            sheets_read += 1
            continue
        seen = ola.look()
        document = {"format": 1, "game": "planetaire", "kind": "view", "data": seen["view"]}
        view = br.from_data(document, planetaire.View)
        if view.outcome:
            break
        click_move(page, greedy(view, br.legal_moves(view), rng))
        caught_up(page, seen["version"] + 1)
    assert view.outcome.reason == "grand_tour"
    assert sheets_read == len(view.scoresheet)
    (winner,) = view.outcome.winners
    expect(page.locator(".ending h1")).to_have_text(f"{['Ola', 'Bot'][winner]} wins!")
    check_layout(page, "planetaire-end")


def test_wilds_action_cards_and_refusals_in_teams(server, phone):
    state = planetaire.position(
        ["mars phobos deimos wild-dactyl io lose-moon titan saturn ceres", "luna", "eros", "ida"],
        tables=[
            ["jupiter: planet-x wild-phoebe europa ganymede callisto", "wild-chiron"],
            ["earth luna", "halley"],
            ["neptune triton proteus nereid wild-cruithne", "vesta pallas"],
            ["venus: planet-x"],
        ],
        discards="shoemaker-levy",
        rules=planetaire.Rules(teams=True),
    )
    links = server.seat(state, "Ola", "<b>x</b>", "Ewa", "W" * 20)
    page, watcher = phone(links[0].link), phone(links[None].link)
    expect(page.locator(".seat bdi").first).to_have_text("<b>x</b>")
    check_layout(page, "planetaire-draw")
    page.locator(".piles [data-card=shoemaker-levy]").click()
    caught_up(page, 1)

    page.locator(".hand [data-card=saturn]").click()
    expect(page.locator(".facts")).to_contain_text(planetaire.card("saturn").facts[0])
    expect(page.locator(".facts .missing")).to_have_text(["Rhea", "Iapetus", "Dione"])
    press(page, "Why can't I lay it?")
    expect(page.get_by_role("alert")).to_contain_text("Saturn needs 4 moons")
    check_layout(page, "planetaire-refusal")
    press(page, "Put the card back")

    moves = [
        "suite mars: mars deimos wild-dactyl",
        "replace outer wild-phoebe with io",
        "take wild-chiron",
        "discard lose-moon with titan",
    ]
    for version, text in enumerate(moves, 2):
        click_move(page, planetaire.parse_move(text))
        caught_up(page, version)
    expect(watcher.locator(".recent")).to_contain_text("Ola discards Lose a Moon and Titan.")
    expect(watcher.locator(".hand .card")).to_have_count(0)
    check_layout(watcher, "planetaire-spectator")


def test_solitaire_survives_a_double_click_a_reload_and_a_killed_server(tmp_path, phone):
    with running(tmp_path) as server:
        state = planetaire.position(["reverse reverse io"], phase="play")
        ola = server.seat(state, "Ola")[0]
        page = phone(ola.link)
        page.locator(".hand [data-card=reverse]").first.click()
        # Slowly enough for Draw to have taken the button's place.
        page.get_by_role("button", name="Discard Reverse").dblclick(delay=200)
        page.reload()
        expect(page.locator(".hand .card")).to_have_count(2)
        assert ola.look()["version"] == 1

        server.kill()
        expect(page.locator(".offline")).to_be_visible()
        server.start()
        expect(page.locator(".offline")).to_be_hidden()
        press(page, "Draw")
        expect(page.locator(".hand .card")).to_have_count(10)
        check_layout(page, "planetaire-solitaire")


def test_forfeiting_and_drawing_from_the_stock(server, phone):
    state = planetaire.position(["io mars", "luna"], phase="forfeit")
    page = phone(server.seat(state, "Ola", "Jan")[0].link)
    expect(page.locator(".hand .playable .name")).to_have_text(["Io"])
    click_move(page, planetaire.Forfeit("io"))
    page.get_by_role("button", name="Stock").click()
    expect(page.locator(".hand .card")).to_have_count(10)
    expect(page.locator(".hand .drawn")).to_have_count(9)
