"""Playing Rakieta, by clicking and typing in Chromium."""

import pytest
from playwright.sync_api import expect

from boardrules import rakieta
from tests.web.pages import caught_up, check_layout, finish_reading, hand_in, press, resign

pytestmark = pytest.mark.browser

BROKEN_WORDS = """buttons => buttons.flatMap((button) => {
    const text = document.createTreeWalker(button, NodeFilter.SHOW_TEXT).nextNode();
    return [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(String);
})"""


def amend(page, tool, *words):
    for word in words:
        page.locator(".word").get_by_text(word, exact=True).click()
    press(page, tool)
    expect(page.locator(".word[aria-pressed=true]")).to_have_count(0)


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
    amend(ola, "Join words", "auto", "samochód")
    amend(ola, "Strike", "stół", "<b>x</b>")
    amend(ola, "Restore", "<b>x</b>")
    expect(jan.locator(".amendments li").nth(1)).to_have_text("Ola joins: auto, samochód")
    expect(jan.locator(".struck")).to_have_text("stół")
    ola.reload()
    expect(ola.locator(".joined", has_text="auto")).to_contain_text("joined by the table")
    expect(ola.locator(".struck")).to_have_text("stół")
    check_layout(ola, "rakieta-verdict")
    assert all(word.bounding_box()["height"] >= 44 for word in ola.locator(".word").all())
    ola.evaluate("document.documentElement.style.fontSize = '200%'")
    check_layout(ola, "rakieta-big-text")
    assert ola.locator(".word, .pinned .button").evaluate_all(BROKEN_WORDS) == []
    ola.evaluate("document.documentElement.style.fontSize = ''")

    for page in pages:
        page.clock.install(time=0)
        page.clock.pause_at(1000)
    press(ola, "Read the words out")
    spotlight = ola.locator(".spotlight > *")
    expect(spotlight).to_have_text(["kwiat", 'Ola reads "kwiat": no one else has it.'])
    expect(ola.locator(".sheets")).not_to_contain_text("auto")
    ola.clock.run_for(1500)
    expect(spotlight).to_have_text(["auto", 'Ola reads "auto": 1 point to Ola and Jan.'])
    press(ola, "Next word")
    expect(spotlight.first).to_have_text("<b>x</b>")
    press(ola, "Next word")
    press(ola, "Next word")
    expect(spotlight).to_have_text(["kot", 'Jan reads "kot": ROCKET! 2 points to Ola.'])
    check_layout(ola, "rakieta-reveal")

    expect(jan.locator(".cue")).to_have_text(
        "Everyone is waiting for you to pick the next category."
    )
    expect(jan.locator(".cue")).to_be_in_viewport()
    check_layout(jan, "rakieta-next-leader")

    for leader in (jan, None, ola, jan):
        for page in pages:
            finish_reading(page)
        if leader:
            leader.locator('[data-move="choose 2"]').click()
        for page in pages:
            hand_in(page, "qq", "W" * 100, "", "")
        # When the bot leads, the next person decides.
        press(leader or ola, "Read the words out")
    for page in pages:
        finish_reading(page)
        expect(page.locator(".ending")).to_contain_text("Ola wins with the most points.")
        expect(page.locator("tbody :is(th, td)")).to_have_text(
            ["Ola", "11", "1", "Jan", "9", "0", "Bot", "0", "0"]
        )
        expect(page.locator("b")).to_have_count(0)
    check_layout(ola, "rakieta-end")


def test_whoever_resigns_is_out_for_good_and_their_typed_answers_count(server, phone):
    links = server.seat(rakieta.new_game(3, seed=1), "Ola", "Jan", "Ewa")
    links[0].play("choose 1", "write 1 cat", "done")
    jan, ewa = (phone(links[seat].link) for seat in (1, 2))
    with jan.expect_response("**/api/draft*"):
        jan.get_by_label("1", exact=True).fill("cat")
    resign(jan)
    expect(ewa.locator(".players li").nth(1)).to_have_text("resignedJan0")
    expect(jan.get_by_role("button", name="I am back")).to_have_count(0)
    hand_in(ewa, "dog", "", "", "")
    expect(ewa.locator(".word")).to_have_text(["cat ×2", "dog"])
    resign(ewa)
    expect(jan.locator(".ending")).to_contain_text("Ola wins")


def test_a_spectators_screen_follows_a_big_party_untouched(server, phone):
    state = rakieta.new_game(15, seed=2)
    links = server.seat(state, "Ola", *(f"Bot {seat}" for seat in range(1, 15)))
    page = phone(links[None].link)
    page.set_viewport_size({"width": 1280, "height": 720})
    caught_up(page, 0)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    links[0].play("choose 1", "done")
    page.locator(".word").first.click()
    expect(page.get_by_role("alert")).to_have_text("Ola has the last word")
    links[0].play("confront")
    expect(page.locator(".spotlight")).to_contain_text("Bot 1 reads")
    page.clock.run_for(4000)
    check_layout(page, "rakieta-television")
    page.clock.run_for(120_000)
    expect(page.locator(".category p")).to_have_text("Round 2 of 5")
