"""Immutable-state, pure-function rules for board games.

Start a game with `planetaire.new_game` or `rakieta.new_game`; the functions here play either.
"""

from boardrules._games import variant
from boardrules.core.annotations import Seed
from boardrules.core.documents import from_data, from_json, to_data, to_json
from boardrules.core.encoding import Encoder
from boardrules.core.errors import (
    BoardRulesError,
    DataError,
    IllegalMove,
    NotationError,
    SetupError,
)
from boardrules.core.events import Event, Outcome
from boardrules.core.game import Game
from boardrules.core.interpret import interpret, rules_text
from boardrules.core.phrases import locales
from boardrules.core.play import (
    apply,
    is_over,
    legal_moves,
    observe,
    outcome,
    resample,
    score,
    scoresheet,
    step,
    to_move,
    why_illegal,
    winners,
)
from boardrules.core.record import Record, can_take_back, replay
from boardrules.core.registry import game_names, get_game
from boardrules.core.schemas import json_schema
from boardrules.core.shuffle import random_seed, shuffled
from boardrules.core.speech import say
from boardrules.core.tactics import CardFacts, Playtesting, Tactics
from boardrules.core.values import Between
from boardrules.core.variants import Variant

__version__ = "0.3.0"

__all__ = [
    "Between",
    "BoardRulesError",
    "CardFacts",
    "DataError",
    "Encoder",
    "Event",
    "Game",
    "IllegalMove",
    "NotationError",
    "Outcome",
    "Playtesting",
    "Record",
    "Seed",
    "SetupError",
    "Tactics",
    "Variant",
    "apply",
    "can_take_back",
    "from_data",
    "from_json",
    "game_names",
    "get_game",
    "interpret",
    "is_over",
    "json_schema",
    "legal_moves",
    "locales",
    "observe",
    "outcome",
    "random_seed",
    "replay",
    "resample",
    "rules_text",
    "say",
    "score",
    "scoresheet",
    "shuffled",
    "step",
    "to_data",
    "to_json",
    "to_move",
    "variant",
    "why_illegal",
    "winners",
]
