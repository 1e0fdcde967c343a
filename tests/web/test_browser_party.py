"""A party on several phones, at an address that is not secure: seats, latecomers and rematches."""

import pytest
from playwright.sync_api import expect

from boardrules import rakieta
from tests.web.pages import PHONE, agree, caught_up, check_layout, finish_reading, hand_in, press

pytestmark = pytest.mark.browser


def host_a_party(server, phone, *expected, rounds):
    """Ola's page at a new table, and its invitation as she would paste it into a chat."""
    host = phone(server.url.replace("127.0.0.1", "party.test"), size=PHONE)
    assert host.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    host.get_by_label("Rakieta imprezowa").check()
    host.get_by_label("Name in seat 1").fill("Ola")
    for number, name in enumerate(expected, 2):
        press(host, "Add a person")
        host.get_by_label(f"Name in seat {number}").fill(name)
    host.get_by_text("House rules").click()
    host.get_by_label("Rounds", exact=True).fill(str(rounds))
    press(host, "Create table")
    if expected:
        host.get_by_role("link", name="Play: Ola").click()
    caught_up(host, 0)
    press(host, "Copy")
    expect(host.get_by_role("alert")).to_have_text("The link is copied.")
    check_layout(host, "party-invitation")
    chat = host.context.new_page()
    chat.set_content("<input>")
    chat.locator("input").press("ControlOrMeta+V")
    invitation = chat.locator("input").input_value()
    assert invitation == host.get_by_role("textbox", name="Link: Invitation").input_value()
    chat.close()
    return host, invitation


def arrive(phone, invitation, name):
    page = phone(invitation)
    page.get_by_label("Your name").fill(name)
    check_layout(page, "party-join")
    page.keyboard.press("Enter")
    return page


def test_a_party_by_one_link_goes_on_without_its_host(server, phone):
    host, invitation = host_a_party(server, phone, rounds=1)
    jan = arrive(phone, invitation, "Jan")
    host.locator('[data-move="choose 1"]').click()
    played = jan.locator(".category h1").inner_text()
    ewa = arrive(phone, invitation, "Ewa")
    with host.expect_response("**/api/draft*"):
        host.get_by_label("1", exact=True).fill("desert")
    host.close()
    jan.once("dialog", lambda dialog: dialog.dismiss())
    jan.locator(".sheet button").click()
    hand_in(jan, "dessert", "", "", "")
    hand_in(ewa, "pie", "", "", "")
    expect(ewa.get_by_role("button", name="Go on without: Ola")).to_be_in_viewport()
    check_layout(ewa, "party-waiting")
    agree(ewa)
    press(ewa, "Go on without: Ola")

    expect(ewa.locator(".doubt")).to_have_text("Are “desert” and “dessert” one word?")
    check_layout(jan, "party-near-miss")
    press(jan, "Yes")
    expect(ewa.locator(".joined")).to_contain_text("dessert")
    press(jan, "Read the words out")
    finish_reading(ewa)
    expect(ewa.locator(".ending")).to_contain_text("Ola and Jan win")
    press(ewa, "Rematch")
    expect(ewa.locator(".players li")).to_have_text(["awayOla0", "Jan0", "Ewa0"])
    finish_reading(jan)
    press(jan, "Join the rematch")
    expect(jan.locator("[data-move]")).to_have_count(2)
    assert played not in jan.locator("[data-move]").all_inner_texts()


def test_a_seat_goes_to_another_phone_only_if_the_host_agrees_and_without_its_draft(server, phone):
    host, invitation = host_a_party(server, phone, "Ewa", "Jan", rounds=2)
    ewa, jan = arrive(phone, invitation, "ewa"), phone(invitation)
    press(jan, "I am Jan")
    host.locator('[data-move="choose 1"]').click()
    with ewa.expect_response("**/api/draft*"):
        ewa.get_by_label("1", exact=True).fill("zebra")
    hand_in(jan, "cat", "", "", "")
    agree(jan)
    press(jan, "Go on without: Ewa")

    def claim():
        page = arrive(phone, invitation, "Ewa")
        press(page, "It is my seat: ask the host")
        code = page.locator(".ending h1").inner_text()
        expect(host.get_by_text(f"the code {code} asks for this seat: Ewa")).to_be_in_viewport()
        expect(ewa.get_by_text("Another device asks for your seat")).to_be_in_viewport()
        expect(jan.get_by_role("button", name="Agree")).to_have_count(0)
        check_layout(page, "party-claim")
        check_layout(host, "party-claim-host")
        return page

    thief = claim()
    press(host, "Refuse")
    expect(thief.locator("main")).to_contain_text("The host has not given you that seat.")
    expect(ewa.get_by_label("1", exact=True)).to_have_value("zebra")

    new_phone = claim()
    press(host, "Agree")
    expect(new_phone.get_by_label("1", exact=True)).to_be_editable()
    expect(new_phone.get_by_label("1", exact=True)).to_have_value("")
    assert "zebra" not in new_phone.content()
    expect(ewa.locator("main")).to_contain_text("This seat has gone to another device")
    ewa.reload()
    expect(ewa.locator("main")).to_contain_text("This seat has gone to another device")

    for page in host, new_phone:
        hand_in(page, "cat", "", "", "")
    press(host, "Read the words out")
    expect(host.locator(".spotlight")).to_be_visible()
    late = arrive(phone, invitation, "Iza")
    expect(late.locator(".banner")).to_contain_text("Welcome, Iza! You join in round 2 of 2.")
    expect(late.locator(".waiting")).to_have_text("Ewa is choosing a category…")
    expect(late.get_by_role("button", name="Copy")).to_be_in_viewport()
    check_layout(late, "party-late-guest")


def test_a_rematch_leaves_every_page_its_result_and_the_finished_game_is_kept(server, phone):
    state = rakieta.new_game(3, seed=1, rules=rakieta.Rules(rounds=1))
    links = server.seat(state, "Ola", "Jan", "Ewa")
    ola, jan, ewa = pages = [phone(links[seat].link) for seat in range(3)]
    for page in pages:
        caught_up(page, 0)
    ewa.goto("about:blank")  # She misses both the end and the rematch.
    links[0].play("choose 1", "write rocket cat", "done")
    for seat in (1, 2):
        links[seat].play("write 1 cat", "done")
    press(ola, "Read the words out")
    press(jan, "Show all")
    expect(jan.locator(".cue")).to_contain_text("Game over. That was the last round: Ola wins")
    check_layout(jan, "party-last-sheet")
    finish_reading(ola)
    press(ola, "Rematch")
    ola.locator('[data-move="choose 1"]').click()

    expect(jan).to_have_title("● Jan · Rakieta imprezowa")
    press(jan, "Continue")
    jan.reload()
    ewa.goto(links[2].link)
    finish_reading(ewa)
    for page in jan, ewa:
        expect(page.locator(".ending")).to_contain_text("Ola wins")
        check_layout(page, "party-rematch")
        press(page, "Join the rematch")
        expect(page.locator(".sheet")).to_be_visible()

    ola.get_by_text("Earlier games").click()
    press(ola, "Game 1")
    expect(ola.locator("tbody tr").first).to_have_text("Ola21")
    press(ola, "Go to the latest game")
    expect(ola.locator(".sheet")).to_be_visible()
