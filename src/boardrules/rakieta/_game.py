"""Rakieta's functions gathered as a `Game`."""

from operator import attrgetter
from types import SimpleNamespace
from typing import Any, Final, TypeAlias, cast

from boardrules.core.game import Game
from boardrules.rakieta._cards import Card
from boardrules.rakieta._encoding import ENCODER
from boardrules.rakieta._events import EVENT_TAGS, Event, narrate
from boardrules.rakieta._listing import apply_move, list_moves
from boardrules.rakieta._moves import (
    MOVE_TAGS,
    Move,
    is_free_move,
    is_joining,
    is_out_of_turn,
    parse_move,
)
from boardrules.rakieta._options import PLAYERS, Rules
from boardrules.rakieta._refusals import not_your_turn
from boardrules.rakieta._rules import first_state
from boardrules.rakieta._saves import (
    SavedState,
    check_deck,
    check_result,
    check_state,
    check_view,
    restore,
    save,
)
from boardrules.rakieta._state import RoundResult, State
from boardrules.rakieta._tactics import TACTICS
from boardrules.rakieta._views import View, resample_state, view_of

Rakieta: TypeAlias = Game[State, Move, View, Event, RoundResult]


def _display() -> SimpleNamespace:
    from boardrules.rakieta import _picture, _text  # most programs draw nothing

    return SimpleNamespace(
        view_text=_text.view_text, result_text=_text.result_text, view_svg=_picture.view_svg
    )


GAME: Final[Rakieta] = Game(
    name="rakieta",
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
    is_free_move=is_free_move,
    is_out_of_turn=is_out_of_turn,
    is_joining=is_joining,
    not_your_turn=not_your_turn,
    check_state=check_state,
    check_view=check_view,
    snapshot=(SavedState, save, restore),
    tactics=TACTICS,
    encoder=ENCODER,
    display=_display,
    parts={"result": (RoundResult, check_result), "deck": (tuple[Card, ...], check_deck)},
)
GAME.bind()
