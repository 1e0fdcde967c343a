"""Plays many games between bots, on any number of cores, and says how sure the figures are.

`simulate` measures one set of rules, `compare` two and `sweep` many. `tournament` rates bots.
`playtest` says what is wrong with a set of rules, and `find_rules` searches for broken ones.
"""

from ._experiments import compare, simulate, sweep, tournament
from ._figures import Estimate, Figures, Standing
from ._games import BotError, play_game
from ._playtest import CardFigures, Playtest, Problem, playtest
from ._reports import Comparison, Report, Sweep, Tournament
from ._rows import Row
from ._search import find_rules

__all__ = [
    "BotError",
    "CardFigures",
    "Comparison",
    "Estimate",
    "Figures",
    "Playtest",
    "Problem",
    "Report",
    "Row",
    "Standing",
    "Sweep",
    "Tournament",
    "compare",
    "find_rules",
    "play_game",
    "playtest",
    "simulate",
    "sweep",
    "tournament",
]
