"""Rakieta imprezowa, a party game of guessing what the others will write. Unofficial.

Two to a hundred players each write three answers and a ROCKET for a category, and score for
thinking alike. The decks are our own. docs/rakieta.md gives the rules and marks our rulings.
"""

from boardrules.rakieta._decks.deck_file import builtin_deck, load_deck
from boardrules.rakieta._game import GAME
from boardrules.rakieta._model.cards import Card, Category
from boardrules.rakieta._model.moves import Choose, Confront, Done, Move, Write
from boardrules.rakieta._model.options import Rules
from boardrules.rakieta._model.results import Answer, Mark, RoundResult, Word
from boardrules.rakieta._model.sheets import Field
from boardrules.rakieta._model.state import Phase, State
from boardrules.rakieta._rules.proposal import judge_sheets, propose
from boardrules.rakieta._rules.scoring import score_round
from boardrules.rakieta._seen.events import (
    CardDrawn,
    CategoryChosen,
    Event,
    GameEnded,
    HandedIn,
    RoundScored,
    SheetsOpened,
    WordRead,
    Wrote,
)
from boardrules.rakieta._seen.view import View
from boardrules.words import Reason, same_word, spelling, why_same


def new_game(players: int, *, seed: int, rules: Rules = Rules()) -> State:  # noqa: B008
    """The first round's card, drawn. `seed` is from 0 to 2**256 - 1: see `random_seed`."""
    return GAME.new_game(players, seed=seed, rules=rules)


parse_move = GAME.parse_move
to_move = GAME.to_move
legal_moves = GAME.legal_moves
apply = GAME.apply
step = GAME.step
why_illegal = GAME.why_illegal
score = GAME.score
scoresheet = GAME.scoresheet
is_over = GAME.is_over
winners = GAME.winners
outcome = GAME.outcome
observe = GAME.observe
resample = GAME.resample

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
    "Mark",
    "Move",
    "Phase",
    "Reason",
    "RoundResult",
    "RoundScored",
    "Rules",
    "SheetsOpened",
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
    "step",
    "to_move",
    "why_illegal",
    "why_same",
    "winners",
]
