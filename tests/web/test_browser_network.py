"""Slow, dropped and half-answered requests, in Chromium."""

import pytest
from playwright.sync_api import expect

import boardrules as br
from boardrules import planetaire, rakieta
from tests.web.pages import agree, caught_up, finish_reading, hand_in, press, set_hidden
from tests.web.server import running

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


def writers(server, phone):
    """Ola's and Ewa's pages, once Ola has handed in three answers."""
    links = server.seat(br.apply(rakieta.new_game(2, seed=1), rakieta.Choose(1)), "Ola", "Ewa")
    ola, ewa = (phone(links[seat].link) for seat in (0, 1))
    hand_in(ola, "cat", "dog", "hen", "")
    expect(ewa.locator(".players .done")).to_have_count(1)
    return ola, ewa


def type_three(page):
    for field, answer in zip("123", ["cat", "dog", "hen"], strict=True):
        page.get_by_label(field, exact=True).fill(answer)


def all_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((k) => k.endsWith('unsent'))")


def go_on_without_ewa(page):
    agree(page)
    press(page, "Go on without: Ewa")
    expect(page.locator(".word")).to_have_count(3)


def check_that_all_three_score(page):
    expect(page.locator(".word")).to_have_text(["cat ×2", "dog ×2", "hen ×2"])
    press(page, "Read the words out")
    finish_reading(page)
    expect(page.locator(".players strong")).to_have_text(["3", "3"])


def test_typed_answers_count_after_a_restart_with_their_phone_gone(tmp_path, phone):
    with running(tmp_path) as server:
        ola, ewa = writers(server, phone)
        type_three(ewa)
        all_sent(ewa)
        ewa.close()
        server.kill()
        server.start()
        go_on_without_ewa(ola)
        check_that_all_three_score(ola)


@pytest.mark.parametrize("back", ["before they go on", "with the sheets open", "after the verdict"])
def test_answers_typed_offline_on_a_phone_that_sleeps_and_comes_back(server, phone, back):
    ola, ewa = writers(server, phone)
    ewa.context.set_offline(True)
    expect(ewa.locator("#status")).to_contain_text("Reconnecting")
    type_three(ewa)
    set_hidden(ewa, True)
    # No timer runs on a sleeping phone, so waking must be enough.
    ewa.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")

    def wake():
        ewa.context.set_offline(False)
        set_hidden(ewa, False)
        expect(ewa.locator("#status")).to_be_empty()
        all_sent(ewa)

    if back == "before they go on":
        wake()
        go_on_without_ewa(ola)
        check_that_all_three_score(ola)
    elif back == "with the sheets open":
        go_on_without_ewa(ola)
        wake()
        expect(ola.locator(".cue")).to_have_text("These sheets came in late: Ewa.")
        check_that_all_three_score(ola)
    else:
        go_on_without_ewa(ola)
        press(ola, "Read the words out")
        expect(ola.locator(".spotlight")).to_be_visible()
        wake()
        expect(ewa.get_by_text("scored before your last answers arrived")).to_be_visible()
    press(ewa, "I am back")
    expect(ewa.get_by_text("going on without you")).to_be_hidden()


def test_a_page_that_is_shown_again_reconnects_and_misses_nothing(server, phone):
    links = server.seat(planetaire.new_game(2, seed=1), "Ola", "Jan")
    jan = phone(links[1].link)
    caught_up(jan, 0)
    set_hidden(jan, True)
    links[0].play("draw")
    with jan.expect_websocket():
        set_hidden(jan, False)
    links[0].play("discard venus")
    expect(jan.locator(".my-turn")).to_be_visible()
    expect(jan.locator(".log li")).to_have_text(links[1].sentences())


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
