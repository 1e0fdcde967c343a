"""Planetaire: The Grand Tour, an astronomy rummy for one to four players. Unofficial.

Lay planets with their moons, two asteroids and two comets to go out; tour all nine planets to end
the game. One player is solitaire, and `Rules(teams=True)` pairs four. The published description
is incomplete: docs/planetaire.md gives the rules and marks the rulings that fill its gaps.
"""

from boardrules.planetaire._game import GAME
from boardrules.planetaire._model.cards import CARDS, SUITES, Card, Kind, Row, Zone, card
from boardrules.planetaire._model.moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Take,
)
from boardrules.planetaire._model.options import Rules
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._model.state import Phase, State
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._saves.position import position
from boardrules.planetaire._seen.events import (
    Dealt,
    Discarded,
    Drew,
    Event,
    Forfeited,
    GameEnded,
    Laid,
    MoonDemanded,
    PhantomDrew,
    PickedUp,
    Replaced,
    Reshuffled,
    Reversed,
    RoundScored,
    SuiteLaid,
    TookDiscard,
    TurnBegan,
    WentOut,
)
from boardrules.planetaire._seen.view import View


def new_game(players: int, *, seed: int, rules: Rules = Rules()) -> State:  # noqa: B008
    """The first round, dealt. `seed` is from 0 to 2**256 - 1: see `boardrules.random_seed`."""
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
    "CARDS",
    "SUITES",
    "Card",
    "Deal",
    "Dealt",
    "Discard",
    "Discarded",
    "Draw",
    "DrawDiscard",
    "Drew",
    "Event",
    "Forfeit",
    "Forfeited",
    "GameEnded",
    "Kind",
    "Laid",
    "Lay",
    "LaySuite",
    "MoonDemanded",
    "Move",
    "Pass",
    "PhantomDrew",
    "Phase",
    "PickedUp",
    "Reason",
    "Replace",
    "Replaced",
    "Reshuffled",
    "Reversed",
    "RoundResult",
    "RoundScored",
    "Row",
    "Rules",
    "ScoreLine",
    "State",
    "Suite",
    "SuiteLaid",
    "Table",
    "Take",
    "TookDiscard",
    "TurnBegan",
    "View",
    "WentOut",
    "Zone",
    "apply",
    "card",
    "is_over",
    "legal_moves",
    "new_game",
    "observe",
    "outcome",
    "parse_move",
    "position",
    "resample",
    "score",
    "scoresheet",
    "step",
    "to_move",
    "why_illegal",
    "winners",
]
