"""What the browser tests do on any page."""

import os
from pathlib import Path

SMALL_PHONE = {"width": 320, "height": 640}
PHONE = {"width": 390, "height": 780}
LAPTOP = {"width": 1366, "height": 650}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def agree(page):
    """Say yes to the next question that the page asks."""
    page.once("dialog", lambda dialog: dialog.accept())


def hand_in(page, *answers, rocket="ROCKET"):
    for field, answer in zip(["1", "2", "3", rocket], answers, strict=True):
        page.get_by_label(field, exact=True).fill(answer)
    page.locator(".sheet button").click()


def finish_reading(page):
    press(page, "Show all")
    press(page, "Continue")


def resign(page):
    page.locator("summary", has_text="resigning").click()
    agree(page)
    press(page, "Resign")


def set_hidden(page, is_hidden):
    """As when a phone is locked or woken. A browser under test never hides a page by itself."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def caught_up(page, version):
    page.wait_for_selector(f'[data-version="{version}"]')


def check_layout(page, name):
    """Nothing sticks out sideways. With SCREENSHOTS set to a folder, also take a picture."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
