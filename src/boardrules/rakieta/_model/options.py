"""The options of a game."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, TypeAlias, get_args

from attrs import field, frozen

from boardrules.core.annotations import SAFE_INTEGERS, check_settings
from boardrules.core.errors import SetupError
from boardrules.core.numbers import Between
from boardrules.core.wording.phrases import describe
from boardrules.core.wording.text import counted
from boardrules.rakieta._decks.deck_file import builtin_deck
from boardrules.rakieta._model.cards import Card, first_repeat

Language: TypeAlias = Literal["en", "pl"]

PLAYERS: Final = Between(2, 100)
BUILTIN_CARDS: Final = 55


def _deck(cards: Sequence[Card] | None) -> tuple[Card, ...] | None:
    if cards is None:
        return None
    if isinstance(cards, str) or not isinstance(cards, Sequence):
        raise SetupError(
            f"deck must be a tuple of cards, as from load_deck, not {describe(cards)}."
        )
    for index, card in enumerate(cards):
        if not isinstance(card, Card):
            raise SetupError(f"deck[{index}] must be a rakieta.Card, not {describe(card)}.")
    if repeat := first_repeat(cards):
        name, earlier, later = repeat
        raise SetupError(f"The category {describe(name)} is in deck[{earlier}] and deck[{later}].")
    return tuple(cards)


@frozen(kw_only=True, cache_hash=True)
class Rules:
    """The options of a game. The defaults are the published game, with our English deck."""

    rounds: Annotated[int, Between(1, SAFE_INTEGERS.high)] = 5
    """How many cards are played, up to the size of the deck."""
    language: Language | None = "en"
    """The judge and the built-in deck. With `None` the judge proposes nothing."""
    deck: tuple[Card, ...] | None = field(default=None, converter=_deck)
    """Your own cards, in place of the built-in deck."""

    def __attrs_post_init__(self) -> None:
        language: object = self.language
        if not isinstance(language, str | None) or language not in (*get_args(Language), None):
            raise SetupError(f'language must be "en", "pl" or None, not {describe(language)}.')
        if self.deck is None and language is None:
            raise SetupError("With no language there is no built-in deck: give a deck of your own.")
        size = BUILTIN_CARDS if self.deck is None else len(self.deck)
        if not size:
            raise SetupError("The deck is empty: a game needs a card for each round.")
        Between(1, size).check(self.rounds, f"With a deck of {counted(size, 'card')}, rounds")
        check_settings(self)


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return rules.deck or builtin_deck(rules.language or "")
