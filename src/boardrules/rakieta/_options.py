"""The options of a game."""

from collections.abc import Iterable, Sequence, Set
from typing import Annotated, Final, Literal, TypeAlias, cast, get_args

from attrs import field, frozen

from boardrules.core.annotations import SAFE_INTEGERS, check_settings
from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe, phrase, plural
from boardrules.core.values import Between
from ._cards import Card, checked_deck, checked_name, deck_language

Language: TypeAlias = Literal["en", "pl"]

LANGUAGES: Final[tuple[Language, ...]] = get_args(Language)
PLAYERS: Final = Between(2, 100)
POINTS: Final = Between(0, 10)
BUILTIN_CARDS: Final = 55


class _Unnamed(str):
    """A language that no caller named, so that `attrs.evolve` works it out again for a new deck."""

    __slots__ = ()


def known_language(given: object) -> Language | None:
    """`given` as plain text if it is one of the languages, even as a member of a str-Enum."""
    return next((each for each in LANGUAGES if isinstance(given, str) and given == each), None)


def _deck(cards: Sequence[Card] | None) -> tuple[Card, ...] | None:
    return None if cards is None else checked_deck(cards)


def _category_names(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise SetupError(f"avoid must be a list of category names, not {describe(names)}.")
    checked = tuple(map(checked_name, names))
    return tuple(sorted(checked)) if isinstance(names, Set) else checked


@frozen(kw_only=True, cache_hash=True)
class Rules:
    """The options of a game. The defaults are the published game, with our English deck.

    Attributes:
        rounds: How many cards are played, from 1 to the size of the deck.
        language: The language of the judge and of the built-in deck, `"en"` or `"pl"`. By default
            it is that of the `deck`, or else English. `None` is for a `deck` in another language,
            in which only answers that are spelt alike are joined.
        deck: Your own cards, as from `load_deck`, in place of the built-in deck.
        match_points: What a match in a numbered field pays, from 0 to 10.
        rocket_points: What a ROCKET hit pays, from 0 to 10.
        shared_rockets: Whether a word in two or more ROCKETs, and in no numbered field, is a hit
            for each of them.
        avoid: Names of categories, such as those of the last game. A card with any of them is
            drawn only when the other cards have run out.

    >>> Rules(rounds=3, language="pl", rocket_points=3).match_points
    1
    """

    rounds: Annotated[int, Between(1, SAFE_INTEGERS.high)] = 5
    language: Language | None = cast(Language, _Unnamed("en"))  # noqa: RUF009
    deck: tuple[Card, ...] | None = field(default=None, converter=_deck)
    match_points: Annotated[int, POINTS] = 1
    rocket_points: Annotated[int, POINTS] = 2
    shared_rockets: bool = False
    avoid: tuple[str, ...] = field(default=(), converter=_category_names)

    def __attrs_post_init__(self) -> None:
        given, language = self.language, known_language(self.language)
        if language is None and given is not None:
            message = phrase('language must be "en", "pl" or None, not {given}.')
            raise SetupError(message.given(given=describe(given)), code="bad_language")
        object.__setattr__(self, "language", language)
        if self.deck is None and language is None:
            message = phrase("With no language there is no built-in deck: give a deck of your own.")
            raise SetupError(message, code="no_deck")
        size = len(self.deck) if self.deck else BUILTIN_CARDS
        name = plural("With a deck of {count} card, rounds", "With a deck of {count} cards, rounds")
        Between(1, size).check(self.rounds, name.given(count=size))
        check_settings(self)
        if isinstance(given, _Unnamed):
            found = deck_language(self.deck) if self.deck else "en"
            object.__setattr__(self, "language", _Unnamed(found))
