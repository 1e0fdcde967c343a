"""Planetaire's functions gathered as a `Game`."""

from operator import attrgetter
from typing import Final, TypeAlias

from boardrules.core.game import Game
from boardrules.planetaire._apply import apply_move
from boardrules.planetaire._encoding import ENCODER
from boardrules.planetaire._events import EVENT_TAGS, Event
from boardrules.planetaire._invariants import check_state, check_view
from boardrules.planetaire._listing import list_moves
from boardrules.planetaire._moves import MOVE_TAGS, Move
from boardrules.planetaire._narration import narrate
from boardrules.planetaire._notation import parse_move
from boardrules.planetaire._resample import resample_state
from boardrules.planetaire._results import RoundResult
from boardrules.planetaire._rounds import first_state
from boardrules.planetaire._rules import PLAYERS, Rules
from boardrules.planetaire._snapshot import SavedState, restore, save
from boardrules.planetaire._state import State
from boardrules.planetaire._tactics import TACTICS
from boardrules.planetaire._view import View, view_of

Planetaire: TypeAlias = Game[State, Move, View, Event, RoundResult]

GAME: Final[Planetaire] = Game(
    name="planetaire",
    player_counts=range(PLAYERS.low, PLAYERS.high + 1),
    rules_type=Rules,
    state_type=State,
    move_type=Move,
    view_type=View,
    event_type=Event,
    move_tags=MOVE_TAGS,
    event_tags=EVENT_TAGS,
    new_game=first_state,
    parse_move=parse_move,
    to_move=attrgetter("to_move"),
    legal_moves=list_moves,
    apply=apply_move,
    score=attrgetter("match.scores"),
    outcome=attrgetter("match.outcome"),
    observe=view_of,
    resample=resample_state,
    scoresheet=attrgetter("match.scoresheet"),
    events=narrate,
    check_state=check_state,
    check_view=check_view,
    snapshot=(SavedState, save, restore),
    tactics=TACTICS,
    encoder=ENCODER,
)
GAME.bind()
