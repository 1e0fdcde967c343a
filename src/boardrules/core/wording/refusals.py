"""Refusing a move, or text that is not one."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from boardrules.core.errors import IllegalMove, NotationError
from boardrules.core.phrases import Phrase, describe, phrase, suggestion


class Refusals:
    """A table of messages by code: `raise refuse("not_in_hand", card=card)`.

    Where the words depend on the values, the entry is a function that is given them by name.
    """

    def __init__(self, **messages: Phrase | Callable[..., Phrase]) -> None:
        self.messages = MappingProxyType(messages)

    def __call__(self, code: str, /, **values: object) -> IllegalMove:
        entry = self.messages[code]
        words = entry if isinstance(entry, Phrase) else entry(**values)
        return IllegalMove(words.given(**values), code)


refuse = Refusals(
    game_over=phrase("The game is over: no more moves can be made."),
    not_your_turn=phrase("It is not your turn: the game is waiting for {to_move:player}."),
    not_a_move=phrase(
        "This is not a move of {game}: it is {given}. Use its legal_moves or parse_move."
    ),
    variant=phrase("{reason}"),
)


def not_a_move(text: str, keyword: str, forms: Mapping[str, object]) -> NotationError:
    """`forms` shows how the move that begins with each keyword is written."""
    if keyword in forms:
        message = phrase("{text} is not a move: write it like {form}.", form=forms[keyword])
        return NotationError(message.given(text=describe(text), keyword=keyword), code="bad_form")
    keywords = tuple(forms)
    hint = suggestion(keyword, forms) or phrase(" A move begins with {words:or}.", words=keywords)
    message = phrase("{text} is not a move.{hint}", text=describe(text), hint=hint)
    return NotationError(message.given(keywords=keywords), code="unknown_move")
