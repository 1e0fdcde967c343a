"""Planetaire: The Grand Tour, an astronomy rummy for one to four players. Unofficial.

Lay planets with their moons, two asteroids and two comets to go out; tour all nine planets to end
the game. One player is solitaire, and `Rules(teams=True)` pairs four. The published description
is incomplete: docs/planetaire.md gives the rules and marks the rulings that fill its gaps.
"""

from boardrules.core.play import with_types
from ._cards import CARDS, SUITES, Card, Kind, Row, Zone, card
from ._events import (
    CardsMoved,
    Dealt,
    Discarded,
    Drew,
    Event,
    Forfeited,
    GameEnded,
    HouseMovePlayed,
    Laid,
    MoonDemanded,
    PhantomDrew,
    PickedUp,
    Replaced,
    Reshuffled,
    Resigned,
    Reversed,
    RoundScored,
    SuiteLaid,
    TookDiscard,
    TurnBegan,
    WentOut,
)
from ._game import GAME, Planetaire
from ._moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    HouseMove,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Resign,
    Take,
)
from ._options import Rules
from ._positions import position
from ._scorepad import Standings, score_round, standings
from ._selection import Sacrifice, Selection, gives_up, select
from ._state import Phase, Reason, RoundResult, ScoreLine, State
from ._table import Spot, Suite, Table, Transfer
from ._views import View


def new_game(players: int, *, seed: int, rules: Rules = Rules()) -> State:  # noqa: B008
    """The first round, dealt. `seed` is from 0 to 2**256 - 1: see `boardrules.random_seed`.

    >>> state = new_game(2, seed=7)
    >>> state = apply(state, legal_moves(state)[0])
    >>> observe(state, 0).hand_sizes
    (10, 9)
    """
    return GAME.new_game(players, seed=seed, rules=rules)


parse_move = with_types(GAME.parse_move, Planetaire)
to_move = with_types(GAME.to_move, Planetaire)
legal_moves = with_types(GAME.legal_moves, Planetaire)
apply = with_types(GAME.apply, Planetaire)
step = with_types(GAME.step, Planetaire)
why_illegal = with_types(GAME.why_illegal, Planetaire)
score = with_types(GAME.score, Planetaire)
scoresheet = with_types(GAME.scoresheet, Planetaire)
is_over = with_types(GAME.is_over, Planetaire)
winners = with_types(GAME.winners, Planetaire)
outcome = with_types(GAME.outcome, Planetaire)
observe = with_types(GAME.observe, Planetaire)
resample = with_types(GAME.resample, Planetaire)

__all__ = [
    "CARDS",
    "SUITES",
    "Card",
    "CardsMoved",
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
    "HouseMove",
    "HouseMovePlayed",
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
    "Resign",
    "Resigned",
    "Reversed",
    "RoundResult",
    "RoundScored",
    "Row",
    "Rules",
    "Sacrifice",
    "ScoreLine",
    "Selection",
    "Spot",
    "Standings",
    "State",
    "Suite",
    "SuiteLaid",
    "Table",
    "Take",
    "TookDiscard",
    "Transfer",
    "TurnBegan",
    "View",
    "WentOut",
    "Zone",
    "apply",
    "card",
    "gives_up",
    "is_over",
    "legal_moves",
    "new_game",
    "observe",
    "outcome",
    "parse_move",
    "position",
    "resample",
    "score",
    "score_round",
    "scoresheet",
    "select",
    "standings",
    "step",
    "to_move",
    "why_illegal",
    "winners",
]
