"""Plays many games between bots, on any number of cores, and says how sure the figures are.

`simulate` measures one set of rules, `compare` two and `sweep` many. `tournament` rates bots.
"""

from boardrules.simulation._experiments import compare, simulate, sweep, tournament
from boardrules.simulation._figures import Estimate, Figures, Standing
from boardrules.simulation._games import BotError, Row, play_game
from boardrules.simulation._reports import Comparison, Report, Sweep, Tournament

__all__ = [
    "BotError",
    "Comparison",
    "Estimate",
    "Figures",
    "Report",
    "Row",
    "Standing",
    "Sweep",
    "Tournament",
    "compare",
    "play_game",
    "simulate",
    "sweep",
    "tournament",
]
