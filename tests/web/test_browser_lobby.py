"""Setting up a table in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import agree, check_layout, press

pytestmark = pytest.mark.browser


def test_a_table_is_set_up_and_each_guests_lobby_lists_it(server, phone):
    host = phone(server.url)
    host.get_by_label("Name in seat 1").click()
    host.keyboard.type("Ola\nJan\nEwa\n")
    expect(host.locator("#tables")).to_have_count(0)
    expect(host.get_by_label("Who plays seat 2")).to_have_value("bot")
    host.get_by_label("Who plays seat 2").select_option("Person")
    host.get_by_label("A short game").check()
    check_layout(host, "lobby")
    press(host, "Create table")
    expect(host.locator(".link bdi")).to_have_text(["Ola", "Jan", "Spectators"])
    check_layout(host, "lobby-links")

    host.reload()
    guest = phone(host.get_by_label("Link: Jan").input_value())
    guest.locator("a.brand").click()
    check_layout(guest, "lobby-guest")
    guest.get_by_role("link", name="Back to Planetaire: Ola, Jan and Ewa").click()
    guest.get_by_text("How to play").click()
    expect(guest.locator("aside")).to_contain_text("toured 4 planets")
    agree(host)
    press(host, "Remove")
    expect(host.locator("#tables")).to_have_count(0)
    expect(guest.locator("main")).to_contain_text("This link opens no table")


def test_a_wrong_option_is_named_in_the_players_words(server, phone):
    host = phone(server.url, locale="pl")
    host.get_by_text("Zasady domowe").click()
    for label, typed, right in [("Liczba kart na ręce", "7.5", "7"), ("Mnożnik planet", "", "10")]:
        host.get_by_label(label).fill(typed)
        press(host, "Utwórz stół")
        expect(host.get_by_role("alert")).to_contain_text(f"{label}: Podaj liczbę całkowitą od")
        host.get_by_label(label).fill(right)
    check_layout(host, "lobby-rules")
    host.get_by_label("Gra w parach").check()
    press(host, "Utwórz stół")
    expect(host.get_by_role("alert")).to_contain_text("w grze w parach to 4, a nie 3.")
