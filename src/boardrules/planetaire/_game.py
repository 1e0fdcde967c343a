"""Planetaire's functions gathered as a `Game`."""

from operator import attrgetter
from types import SimpleNamespace
from typing import Any, Final, TypeAlias, cast

from boardrules.core.game import Game
from boardrules.planetaire._encoding import ENCODER
from boardrules.planetaire._events import EVENT_TAGS, Event, narrate
from boardrules.planetaire._listing import list_moves
from boardrules.planetaire._moves import MOVE_TAGS, Move, parse_move
from boardrules.planetaire._options import PLAYERS, Rules
from boardrules.planetaire._rules import apply_move, first_state
from boardrules.planetaire._saves import (
    SavedState,
    check_result,
    check_state,
    check_view,
    restore,
    save,
)
from boardrules.planetaire._state import RoundResult, State
from boardrules.planetaire._tactics import TACTICS
from boardrules.planetaire._views import View, resample_state, view_of

Planetaire: TypeAlias = Game[State, Move, View, Event, RoundResult]


def _display() -> SimpleNamespace:
    from boardrules.planetaire import _picture, _text  # most programs draw nothing

    return SimpleNamespace(
        view_text=_text.view_text, result_text=_text.result_text, view_svg=_picture.view_svg
    )


GAME: Final[Planetaire] = Game(
    name="planetaire",
    player_counts=range(PLAYERS.low, PLAYERS.high + 1),
    rules_type=Rules,
    state_type=State,
    move_type=cast(Any, Move),
    view_type=View,
    event_type=cast(Any, Event),
    move_tags=MOVE_TAGS,
    event_tags=EVENT_TAGS,
    new_game=first_state,
    parse_move=parse_move,
    to_move=attrgetter("_to_move"),
    legal_moves=list_moves,
    apply=apply_move,
    score=attrgetter("_match.scores"),
    outcome=attrgetter("_match.outcome"),
    observe=view_of,
    resample=resample_state,
    scoresheet=attrgetter("_match.scoresheet"),
    events=narrate,
    check_state=check_state,
    check_view=check_view,
    snapshot=(SavedState, save, restore),
    tactics=TACTICS,
    encoder=ENCODER,
    display=_display,
    parts={"result": (RoundResult, check_result)},
)
GAME.bind()
