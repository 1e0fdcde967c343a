"""The library's own decks."""

from functools import lru_cache
from importlib import resources

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from boardrules.rakieta._cards import Card
from boardrules.rakieta._decks.layout import cards_in
from boardrules.rakieta._options import Language, Rules, known_language


def builtin_deck(language: str) -> tuple[Card, ...]:
    """The library's own 55 cards in `"en"` or `"pl"`.

    >>> builtin_deck("en")[0].categories[0].name
    'Pets'
    """
    known = known_language(language)
    if known is None:
        raise SetupError(f'The built-in decks are "en" and "pl", not {describe(language)}.')
    return _packaged_deck(known)


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return rules.deck or _packaged_deck(rules.language)


@lru_cache(maxsize=2)
def _packaged_deck(language: Language) -> tuple[Card, ...]:
    file = resources.files("boardrules.rakieta") / "_decks" / f"{language}.csv"
    return cards_in(file.read_text("utf-8"))
