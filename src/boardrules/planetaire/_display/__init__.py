"""Views and score sheets as text and as pictures."""

from boardrules.planetaire._picture import view_svg
from boardrules.planetaire._text import result_text, view_text

__all__ = ["result_text", "view_svg", "view_text"]
