"""Setting up a table and playing Rakieta, by clicking and typing in Chromium."""

import pytest
from playwright.sync_api import expect

from boardrules import rakieta
from tests.web.pages import check_layout, press

pytestmark = pytest.mark.browser


def hand_in(page, *answers):
    for field, answer in zip(["1", "2", "3", "ROCKET"], answers, strict=True):
        page.get_by_label(field, exact=True).fill(answer)
    page.get_by_role("button", name="Hand in").click()


def amend(page, tool, *words):
    for word in words:
        page.locator(".word").get_by_text(word, exact=True).click()
    press(page, tool)
    expect(page.locator(".word[aria-pressed=true]")).to_have_count(0)


def test_the_lobby_makes_a_table_and_keeps_its_links(server, phone):
    host = phone(server.url)
    host.get_by_label("Seat 1 name").fill("Ola")
    check_layout(host, "lobby")
    host.get_by_text("Options").click()
    host.get_by_label("Teams").check()
    press(host, "Create table")
    expect(host.get_by_role("alert")).to_have_text("Teams need 4 players, not 3.")

    host.get_by_label("Rakieta imprezowa").check()
    host.get_by_label("Language").select_option("Polski")
    host.get_by_label("Rounds").fill("2")
    press(host, "Remove seat 3")
    press(host, "Add a person")
    press(host, "Create table")
    expect(host.locator(".link bdi")).to_have_text(["Ola", "Player 3", "Spectators"])
    check_layout(host, "lobby-links")
    host.reload()
    guest = phone(host.get_by_label("Link for Player 3").input_value())
    host.get_by_role("link", name="Play: Ola").click()
    host.locator('[data-move="choose 2"]').click()
    expect(guest.locator(".category p")).to_have_text("Round 1 of 2")
    expect(guest.locator(".category h1")).to_have_attribute("lang", "pl")
    expect(guest.locator(".players li")).to_have_text(["Ola0", "✓Halley0", "Player 30"])


def test_a_wrong_link_says_so(server, phone):
    page = phone(f"{server.url}/table.html#wrong")
    expect(page.locator("main")).to_contain_text("This link opens no seat")


def test_a_whole_game_with_overruling(server, phone):
    state = rakieta.new_game(3, seed=1, rules=rakieta.Rules(language="pl"))
    links = server.seat(state, "Ola", "Jan", "Bot")
    ola, jan = pages = [phone(links[seat].link) for seat in (0, 1)]
    expect(jan.locator(".waiting")).to_have_text("Ola is choosing a category…")
    check_layout(ola, "rakieta-choose")
    ola.locator('[data-move="choose 1"]').click()

    # Jan is in mid-word, with the caret not at its end, when Ola's sheet comes in.
    jan.get_by_label("1", exact=True).press_sequentially("kwiek")
    jan.keyboard.press("ArrowLeft")
    jan.keyboard.press("ArrowLeft")
    hand_in(ola, "kwiat", "auto", "<b>x</b>", "kotek")
    expect(jan.locator(".players .done")).to_have_count(2)
    jan.keyboard.type("at\nsamochód")
    jan.reload()
    expect(jan.get_by_label("1", exact=True)).to_have_value("kwiatek")
    expect(jan.get_by_label("2", exact=True)).to_have_value("samochód")
    assert "kotek" not in jan.content()
    check_layout(jan, "rakieta-write")
    hand_in(jan, "kwiatek", "samochód", "kot", "stół")

    expect(ola.locator(".joined", has_text="kwiatek")).to_contain_text("a diminutive")
    amend(ola, "Part", "kwiatek")
    amend(ola, "Join", "auto", "samochód")
    amend(ola, "Strike", "stół", "<b>x</b>")
    amend(ola, "Restore", "<b>x</b>")
    ola.reload()
    expect(ola.locator(".joined", has_text="auto")).to_contain_text("joined by the leader")
    expect(ola.locator(".struck")).to_have_text("stół")
    check_layout(ola, "rakieta-verdict")

    for page in pages:
        page.clock.install(time=0)
        page.clock.pause_at(1000)
    press(ola, "Read the words out")
    spotlight = ola.locator(".spotlight > *")
    expect(spotlight).to_have_text(["Ola reads", "kwiat", "No one else has it."])
    expect(ola.locator(".sheets")).not_to_contain_text("auto")
    ola.clock.run_for(1500)
    expect(spotlight).to_have_text(["Ola reads", "auto", "+1 to Ola and Jan"])
    press(ola, "Next word")
    expect(spotlight).to_have_text(["Ola reads", "<b>x</b>", "No one else has it."])
    press(ola, "Next word")
    press(ola, "Next word")
    expect(spotlight).to_have_text(["Jan reads", "kot", "ROCKET! +2 to Ola"])
    check_layout(ola, "rakieta-reveal")

    def finish_reading(page):
        press(page, "Show all")
        check_layout(page, "rakieta-sheets")
        press(page, "Continue")

    for leader in (jan, None, ola, jan):
        for page in pages:
            finish_reading(page)
        if leader:
            leader.locator('[data-move="choose 2"]').click()
        for page in pages:
            hand_in(page, "qq", "W" * 100, "", "")
        if leader:
            press(leader, "Read the words out")
    for page in pages:
        finish_reading(page)
        expect(page.locator(".ending h1")).to_have_text("Ola wins!")
        expect(page.locator("tbody :is(th, td)")).to_have_text(
            ["Ola", "11", "1", "Jan", "9", "0", "Bot", "0", "0"]
        )
        expect(page.locator("b")).to_have_count(0)
    check_layout(ola, "rakieta-end")


def test_a_spectators_screen_follows_a_big_party_untouched(server, phone):
    state = rakieta.new_game(15, seed=2)
    links = server.seat(state, "Ola", *(f"Bot {seat}" for seat in range(1, 15)))
    page = phone(links[None].link)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    links[0].play("choose 1", "done")
    expect(page.locator(".waiting")).to_have_text("Ola is checking the words…")
    page.get_by_text("Peek at the words").click()
    expect(page.locator(".word").first).to_be_disabled()
    links[0].play("confront")
    expect(page.locator(".spotlight")).to_contain_text("Bot 1 reads")
    page.clock.run_for(4000)
    check_layout(page, "rakieta-television")
    page.clock.run_for(120_000)
    expect(page.locator(".category p")).to_have_text("Round 2 of 5")
