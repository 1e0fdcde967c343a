"""What the browser tests do on any page."""

import os
from pathlib import Path


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check_layout(page, name):
    """Nothing sticks out sideways. With SCREENSHOTS set to a folder, also take a picture."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
