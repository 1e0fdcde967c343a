"""Rakieta imprezowa, a party game of guessing what the others will write. Unofficial.

Two to a hundred players each write three answers and a ROCKET for a category, and score for
thinking alike. The decks are our own. docs/rakieta.md gives the rules and marks our rulings.
"""

from boardrules.core.play import with_types
from boardrules.words import Reason, same_word, spelling, why_same
from ._cards import Card, Category
from ._decks import builtin_deck, load_deck
from ._events import (
    CardDrawn,
    CategoryChosen,
    Event,
    GameEnded,
    HandedIn,
    Joined,
    LeadPassed,
    Left,
    Resigned,
    RoundScored,
    SheetsOpened,
    WordRead,
    Wrote,
)
from ._game import GAME, Rakieta
from ._listing import judge_sheets, near_misses, propose
from ._moves import Choose, Confront, Done, Field, Join, Leave, Move, Resign, Write
from ._options import Rules
from ._scoring import Standings, score_round, standings
from ._state import Answer, Mark, Phase, RoundResult, State, Word
from ._views import View


def new_game(players: int, *, seed: int, rules: Rules = Rules()) -> State:  # noqa: B008
    """The first state of a game, in which seat 0 holds the first card.

    Args:
        players: From 2 to 100. More can join later.
        seed: From 0 to 2**256 - 1. It decides the cards, so for people use `random_seed()`.
        rules: The options.

    >>> state = new_game(3, seed=7)
    >>> to_move(state), [str(move) for move in legal_moves(state)]
    ((0,), ['choose 1', 'choose 2'])
    """
    return GAME.new_game(players, seed=seed, rules=rules)


parse_move = with_types(GAME.parse_move, Rakieta)
to_move = with_types(GAME.to_move, Rakieta)
legal_moves = with_types(GAME.legal_moves, Rakieta)
apply = with_types(GAME.apply, Rakieta)
step = with_types(GAME.step, Rakieta)
why_illegal = with_types(GAME.why_illegal, Rakieta)
score = with_types(GAME.score, Rakieta)
scoresheet = with_types(GAME.scoresheet, Rakieta)
is_over = with_types(GAME.is_over, Rakieta)
winners = with_types(GAME.winners, Rakieta)
outcome = with_types(GAME.outcome, Rakieta)
observe = with_types(GAME.observe, Rakieta)
resample = with_types(GAME.resample, Rakieta)

__all__ = [
    "Answer",
    "Card",
    "CardDrawn",
    "Category",
    "CategoryChosen",
    "Choose",
    "Confront",
    "Done",
    "Event",
    "Field",
    "GameEnded",
    "HandedIn",
    "Join",
    "Joined",
    "LeadPassed",
    "Leave",
    "Left",
    "Mark",
    "Move",
    "Phase",
    "Reason",
    "Resign",
    "Resigned",
    "RoundResult",
    "RoundScored",
    "Rules",
    "SheetsOpened",
    "Standings",
    "State",
    "View",
    "Word",
    "WordRead",
    "Write",
    "Wrote",
    "apply",
    "builtin_deck",
    "is_over",
    "judge_sheets",
    "legal_moves",
    "load_deck",
    "near_misses",
    "new_game",
    "observe",
    "outcome",
    "parse_move",
    "propose",
    "resample",
    "same_word",
    "score",
    "score_round",
    "scoresheet",
    "spelling",
    "standings",
    "step",
    "to_move",
    "why_illegal",
    "why_same",
    "winners",
]
