"""Plays many games between bots, on any number of cores, and says how sure the figures are."""

from boardrules.simulation._figures.estimates import Estimate
from boardrules.simulation._figures.report import Comparison, Figures, Report, Standing
from boardrules.simulation._games.play import BotError, play_game
from boardrules.simulation._games.rows import Row
from boardrules.simulation._run import compare, simulate

__all__ = [
    "BotError",
    "Comparison",
    "Estimate",
    "Figures",
    "Report",
    "Row",
    "Standing",
    "compare",
    "play_game",
    "simulate",
]
