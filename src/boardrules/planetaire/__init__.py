"""Planetaire: The Grand Tour, an astronomy rummy for one to four players. Unofficial.

Lay planets with their moons, two asteroids and two comets to go out; tour all nine planets to end
the game. One player is solitaire, and `Rules(teams=True)` pairs four. The published description
is incomplete: docs/planetaire.md gives the rules and marks the rulings that fill its gaps.
"""

from boardrules.core.binding import with_types
from boardrules.planetaire._cards import CARDS, SUITES, Card, Kind, Row, Zone, card
from boardrules.planetaire._events import (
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
    Spot,
    SuiteLaid,
    TookDiscard,
    Transfer,
    TurnBegan,
    WentOut,
)
from boardrules.planetaire._game import GAME, Planetaire
from boardrules.planetaire._moves import (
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
from boardrules.planetaire._options import Rules
from boardrules.planetaire._positions import position
from boardrules.planetaire._scorepad import Standings, score_round, standings
from boardrules.planetaire._selection import Sacrifice, Selection, gives_up, select
from boardrules.planetaire._state import Phase, Reason, RoundResult, ScoreLine, State
from boardrules.planetaire._table import Suite, Table
from boardrules.planetaire._views import View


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
