"""What to say about text that is not a move."""

from collections.abc import Mapping

from boardrules.core.errors import NotationError
from boardrules.core.wording.text import describe, listing, suggestion


def not_a_move(text: str, keyword: str, forms: Mapping[str, str]) -> NotationError:
    """`forms` shows how the move that begins with each keyword is written."""
    if keyword in forms:
        return NotationError(f"{describe(text)} is not a move: write it like {forms[keyword]}.")
    hint = suggestion(keyword, forms) or f" A move begins with {listing(forms, 'or')}."
    return NotationError(f"{describe(text)} is not a move.{hint}")
