"""Planetaire, played by clicking in Chromium."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import boardrules as br
from boardrules import bots, planetaire
from tests.web.pages import LAPTOP, PHONE, agree, caught_up, check_layout, press, resign
from tests.web.server import install_variant, running

pytestmark = pytest.mark.browser
SHORT = planetaire.Rules(planets_to_win=4)


def tap(page, *cards):
    for card in cards:
        page.locator(f'.hand [data-card="{card}"][aria-pressed=false]').first.click()


def click_move(page, move):
    """Tap the move's cards, and take the offer."""
    match move:
        case planetaire.Take(card):
            page.locator(f'.places [data-place={card.row}] [data-card="{card}"]').last.click()
        case planetaire.Replace(zone, wild, card):
            tap(page, card)
            page.locator(f'.mine [data-place={zone}] [data-card="{wild}"]').first.click()
        case planetaire.LaySuite(_, cards):
            tap(page, *cards)
        case _:
            tap(page, *filter(None, (getattr(move, key, None) for key in ("card", "moon"))))
    page.locator(f'[data-move="{move}"]').click()


def test_a_whole_game_against_a_bot(server, phone):
    ola = server.seat(planetaire.new_game(2, seed=1, rules=SHORT), "Ola", "Bot")[0]
    page, greedy, rng = phone(ola.link), bots.get("planetaire", "greedy"), Random(0)
    sheets_read = 0
    while True:
        page.wait_for_selector(".dock.my-turn, .scoresheet, .ending")
        if page.locator(".scoresheet").count():
            expect(page.locator("h1")).to_contain_text("goes out")
            check_layout(page, "planetaire-scoresheet")
            press(page, "Continue")
            sheets_read += 1
            continue
        seen = ola.look()
        document = {"format": 2, "game": "planetaire", "kind": "view", "data": seen["view"]}
        view = br.from_data(document, planetaire.View)
        if view.outcome:
            break
        click_move(page, greedy(view, br.legal_moves(view), rng))
        caught_up(page, seen["version"] + 1)
    assert view.outcome.reason == "grand_tour"
    assert sheets_read == len(view.scoresheet)
    (winner,) = view.outcome.winners
    expect(page.locator(".ending")).to_contain_text(f"{['Ola', 'Bot'][winner]} wins.")
    check_layout(page, "planetaire-end")
    press(page, "Rematch")
    expect(page.locator(".recent strong")).to_have_text("Round 1")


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
    expect(page.locator(".chosen")).to_contain_text("A comet.")
    assert links[0].look()["version"] == 0
    press(page, "Take the top discard")
    caught_up(page, 1)

    page.locator(".hand [data-card=saturn]").click()
    expect(page.locator(".facts")).to_contain_text(planetaire.card("saturn").facts[0])
    expect(page.locator(".chosen")).to_contain_text("add: Titan, Rhea, Iapetus and Dione.")
    tap(page, "titan")
    expect(page.locator(".refusal")).to_contain_text("Saturn needs 4 moons")
    check_layout(page, "planetaire-refusal")
    press(page, "Put the cards back")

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
        expect(page.locator("#status")).to_contain_text("Reconnecting")
        server.start()
        expect(page.locator("#status")).to_be_empty()
        press(page, "Draw from the stock")
        expect(page.locator(".hand .card")).to_have_count(10)
        check_layout(page, "planetaire-solitaire")


def test_forfeiting_and_drawing_from_the_stock(server, phone):
    state = planetaire.position(["io mars", "luna"], phase="forfeit")
    link_of_0_1_0 = server.seat(state, "Ola", "Jan")[0].link.replace("/#", "/table.html#")
    page = phone(link_of_0_1_0)
    expect(page.locator(".hand .playable .name")).to_have_text(["Io"])
    tap(page, "mars")
    expect(page.locator(".refusal")).to_contain_text("must be a moon")
    expect(page.locator(".prompt")).to_contain_text("give up a moon")
    click_move(page, planetaire.Forfeit("io"))
    caught_up(page, 1)
    page.locator(".card.back").click()
    expect(page.locator(".hand .card")).to_have_count(10)
    expect(page.locator(".hand .drawn")).to_have_count(9)


def test_a_tap_that_does_nothing_says_why(server, phone):
    state = planetaire.position(
        ["io wild-chiron", "io"], tables=[[], ["earth luna"]], discards="reverse"
    )
    links = server.seat(state, "Ola", "Jan")
    ola, jan = (phone(links[seat].link) for seat in (0, 1))

    def says(page, selector, reason):
        page.locator(selector).first.click()
        expect(page.locator(".refusal, #notice:not(:empty)")).to_contain_text(reason)

    says(jan, ".hand .card", "waiting for Ola")
    says(ola, ".hand [data-card=io]", "first draw")
    says(ola, ".piles [data-card=reverse]", "An action card (Reverse)")
    links[0].play("draw", "lay wild-chiron")
    caught_up(ola, 2)
    says(ola, ".mine [data-card=wild-chiron]", "You put Chiron down this turn")
    says(ola, ".seats .chip[data-card=earth]", "Only a wild")
    press(ola, "Put the cards back")
    says(ola, ".card.back", "You cannot do that now")


def test_a_swap_warns_and_nothing_needed_is_hidden_on_a_laptop(server, phone):
    hand = "mercury planet-x wild-dactyl io titan rhea ceres halley luna reverse"
    tables = [["mars: planet-x phobos deimos"], ["pluto charon"], []]
    state = planetaire.position([hand, "", ""], tables=tables, phase="play")
    page = phone(server.seat(state, "Ola", "Jan", "Ewa")[0].link, size=LAPTOP)
    tap(page, "mercury")
    expect(page.locator('[data-move^="suite"]')).to_contain_text("Mars, its 102 points")
    check_layout(page, "planetaire-laptop")
    mine, dock = (page.locator(part).bounding_box() for part in (".mine", ".dock"))
    assert mine["y"] + mine["height"] <= dock["y"]
    page.set_viewport_size(PHONE)
    tap(page, "planet-x", "wild-dactyl")
    expect(page.locator('[data-move^="suite"]')).to_have_count(2)
    for offer in page.locator("[data-move]").all():
        expect(offer).to_be_in_viewport(ratio=1)
    check_layout(page, "planetaire-offers")


def test_a_teams_sheet_adds_up_in_polish_and_is_shown_once(server, phone):
    tables = [["mercury", "pluto charon", "ceres vesta encke"], [], ["earth luna"], []]
    rules = planetaire.Rules(teams=True)
    state = planetaire.position(
        ["halley", "saturn io", "mars", ""], tables=tables, phase="play", rules=rules
    )
    ola = server.seat(state, "Ola", "W" * 20, "Ewa", "Jan")[0]
    page = phone(ola.link, locale="pl-PL")
    caught_up(page, 0)
    check_layout(page, "planetaire-polish")
    click_move(page, planetaire.Lay("halley"))
    team = page.locator(".scoresheet section").first
    expect(team).to_contain_text("Pluton dołącza do Podróży: 10 × 9 + 1 = 91.")
    total, *lines = (int(n.replace("−", "-")) for n in team.locator(".score").all_inner_texts())
    assert total == sum(lines) == 132
    check_layout(page, "planetaire-teams-sheet")
    press(page, "Dalej")
    other_tab = page.context.new_page()
    other_tab.goto(ola.link)
    other_tab.get_by_text("Punktacja").click()
    press(other_tab, "Runda 1")
    expect(other_tab.locator("h1")).to_have_text("Runda 1: Ola zamyka rundę")


def test_a_turn_by_keyboard_with_a_hint(server, phone):
    page = phone(server.seat(planetaire.position(["io"]), "Ola")[0].link, size=LAPTOP)

    def tab_to(selector):
        page.wait_for_selector(selector)
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return page.keyboard.press("Enter")
        pytest.fail(f"{selector} is out of reach.")

    tab_to("[data-move=draw]")
    expect(page.locator(".prompt")).to_be_focused()
    tab_to(".actions .quiet")
    expect(page.locator(".chosen p")).to_have_count(1)
    tab_to("[data-move]")
    caught_up(page, 2)
    assert page.evaluate("document.activeElement.closest('.dock') !== null")


def test_a_bot_takes_over_a_seat_in_plain_sight_until_its_owner_is_back(server, phone):
    tables = [[], ["mercury", "pluto charon", "ceres vesta encke"]]
    rules = planetaire.Rules(max_rounds=1)
    state = planetaire.position(["io", "halley"], tables=tables, phase="play", rules=rules)
    links = server.seat(state, "Ola", "Jan")
    ola, jan = (phone(links[seat].link) for seat in (0, 1))
    ola.locator("aside summary").last.click()
    agree(jan)
    press(jan, "Let a bot play for: Ola")
    expect(ola.get_by_text("A bot is playing for you.")).to_be_in_viewport(ratio=1)
    expect(ola.locator(".log")).to_contain_text("Bot (Ola) discards Io.")
    check_layout(ola, "planetaire-stand-in")

    links[1].play("draw", "lay halley")
    expect(ola.locator(".cue")).to_have_text(re.compile("^Game over.*Jan wins"))
    check_layout(ola, "planetaire-last-sheet")
    press(ola, "I am back")
    expect(ola.locator(".banner")).to_have_count(0)
    assert links[1].post("rematch", match=0).json()["away"] == []


def test_the_game_waits_for_a_lone_player_who_steps_away(server, phone):
    page = phone(server.seat(planetaire.new_game(2, seed=1), "Ola", "Bot")[0].link)
    page.get_by_text("Leaving and resigning").click()
    agree(page)
    press(page, "Step away")
    expect(page.get_by_text("The game waits until someone is back.")).to_be_in_viewport()
    press(page, "I am back")
    expect(page.locator(".prompt")).to_have_text("Your turn: draw to fill your hand.")
    expect(page.locator(".log li")).to_have_count(0)


def test_the_wild_that_is_tapped_is_the_one_picked_up(server, phone):
    own = ["earth: earth wild-dactyl", "wild-chiron"]
    rivals = [["mars: mars wild-dactyl phobos", "wild-chiron"], ["pluto wild-phoebe"]]
    rules = planetaire.Rules(steal_wilds=True, copies={"wild-dactyl": 2, "wild-chiron": 3})
    state = planetaire.position(
        ["luna deimos wild-chiron wild-cruithne io titan rhea ceres halley", "", ""],
        tables=[own, *rivals],
        phase="play",
        rules=rules,
    )
    links = server.seat(state, "Ola", "Jan", "Ewa")
    page = phone(links[0].link, size={"width": 360, "height": 640})
    press(page, "OK")

    def offers(*moves):
        expect(page.locator("[data-move]")).to_have_count(len(moves))
        for move in moves:
            expect(page.locator(f'[data-move="{move}"]')).to_be_visible()

    tap(page, "wild-chiron")
    offers("lay wild-chiron", "discard wild-chiron")
    expect(page.locator(".chip.playable")).to_have_count(3)
    assert page.locator(".dock").bounding_box()["height"] < 640 * 0.55
    check_layout(page, "planetaire-wild-in-hand")
    page.locator(".seats [data-card=wild-dactyl]").click()
    offers("replace inner wild-dactyl with wild-chiron from 1")
    press(page, "Put the cards back")

    page.locator(".mine [data-card=wild-chiron]").click()
    offers("take wild-chiron")
    rivals_wild = page.locator(".seats [data-card=wild-chiron]")
    expect(rivals_wild).to_have_text("Chiron")
    assert min(rivals_wild.bounding_box()[side] for side in ("width", "height")) >= 44
    rivals_wild.click()
    check_layout(page, "planetaire-rivals-wild")
    press(page, "Take Chiron from Jan")
    caught_up(page, 1)
    assert [each["comets"] for each in links[0].look()["view"]["tables"]] == [
        ["wild-chiron"],
        [],
        [],
    ]
    jan = phone(links[1].link)
    expect(jan.locator(".known")).to_have_text("Everyone saw these go into the hand:Chiron")


def test_the_rest_play_on_after_a_resignation_until_one_is_left(server, phone):
    links = server.seat(planetaire.new_game(3, seed=1), "Ola", "Bot", "Jan")
    ola, jan = (phone(links[seat].link) for seat in (0, 2))
    resign(ola)
    expect(ola.get_by_text("You have resigned")).to_be_in_viewport()
    expect(jan.locator(".my-turn")).to_be_visible()
    expect(jan.locator(".log")).to_contain_text("Bot draws")
    resign(jan)
    expect(ola.locator(".ending")).to_contain_text("Bot wins")
    expect(ola.locator("tbody th")).to_have_text(["Ola (resigned)", "Bot", "Jan (resigned)"])
    check_layout(ola, "planetaire-resigned")
    press(ola, "Rematch")
    expect(ola.locator(".my-turn")).to_be_visible()


def test_an_installed_variant_is_offered_explained_and_played(tmp_path, phone):
    install_variant(tmp_path)
    with running(tmp_path) as server:
        host = phone(server.url)
        host.get_by_label("Who plays seat 2").select_option("Person")
        press(host, "Remove seat 3")
        host.get_by_label("Variant").select_option("house")
        expect(host.get_by_text("You may take the whole pile")).to_be_visible()
        host.get_by_text("House rules").click()
        host.get_by_label("Wilds may be taken").check()
        press(host, "Create table")
        guest = phone(host.get_by_label("Link: Player 2").input_value())
        host.get_by_role("link", name="Play: Player 1").click()

        expect(guest.locator(".banner p")).to_have_text(
            "House rules: Variant: house; Wilds may be taken from other tables."
        )
        check_layout(guest, "planetaire-house-rules")
        press(guest, "Read the rules")
        for rule in ("You may steal wilds", "You may take the whole pile"):
            expect(guest.locator("#rules")).to_contain_text(rule)
        check_layout(guest, "planetaire-rules")

        press(host, "Draw from the stock")
        caught_up(host, 1)
        card = host.locator(".hand .card").first.get_attribute("data-card")
        click_move(host, planetaire.HouseMove("give", card))
        expect(host.locator(f".known [data-card={card}]")).to_be_visible()
        expect(guest.locator(f".hand .drawn[data-card={card}]")).to_be_visible()
        check_layout(guest, "planetaire-house-move")
        click_move(guest, planetaire.Discard(card))
        expect(host.locator(f".piles [data-card={card}]")).to_be_visible()
        host.locator('[data-move="house take-pile"]').click()
        expect(host.locator(f".hand .drawn[data-card={card}]")).to_be_visible()
        expect(guest.locator(".piles .gap")).to_be_visible()


def test_a_deal_is_not_called_a_turn(server, phone):
    tables = [["mercury", "pluto charon", "ceres vesta encke"], []]
    links = server.seat(planetaire.position(["halley", ""], tables=tables, phase="play"), "A", "B")
    pages = [phone(links[seat].link) for seat in (0, 1)]
    for page in pages:
        caught_up(page, 0)
    (dealer,) = links[0].play("lay halley")["view"]["to_move"]
    expect(pages[dealer].locator(".cue")).to_have_text("Everyone is waiting for you to deal.")
    press(pages[1 - dealer], "Continue")
    expect(pages[1 - dealer].locator(".prompt")).to_have_text(f"Next to deal: {'AB'[dealer]}")
