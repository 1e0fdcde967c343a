"""Before play: a card is drawn for each round, and each round begins with blank sheets."""

from collections.abc import Iterable, Sequence

from boardrules.core.hooks import STANDARD
from boardrules.core.shuffle import shuffled
from boardrules.rakieta._cards import Card, names_on
from boardrules.rakieta._decks.builtin import deck_of
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import BLANK_SHEET, spelling_of
from boardrules.rakieta._model.state import CHOOSE, State
from boardrules.rakieta._options import Rules


def first_state(players: int, seed: int, rules: Rules) -> State:
    match = Match(
        variant=STANDARD,
        rules=rules,
        leader=0,
        absent=(),
        scoresheet=(),
        scores=(0,) * players,
        hits=(0,) * players,
        outcome=None,
    )
    return begin_round(match, draw_cards(deck_of(rules), rules.rounds, seed, rules))


def draw_cards(deck: Sequence[Card], count: int, seed: int, rules: Rules) -> tuple[Card, ...]:
    """The top of the shuffled deck, once the cards to avoid have gone to the bottom."""
    if not rules.avoid:
        return tuple(shuffled(deck, seed, "cards", first=count))
    avoided = cards_with(rules.avoid, deck)
    return tuple(sorted(shuffled(deck, seed, "cards"), key=avoided.__contains__)[:count])


def cards_with(names: Iterable[str], deck: Iterable[Card]) -> set[Card]:
    """The cards that carry any of these categories."""
    spellings = set(map(spelling_of, names))
    return {card for card in deck if not spellings.isdisjoint(map(spelling_of, names_on(card)))}


def begin_round(match: Match, cards: tuple[Card, ...]) -> State:
    return State(match, CHOOSE, (match.leader,), cards, None, (BLANK_SHEET,) * match.players)
