"""Rakieta's functions gathered as a `Game`."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, Final, TypeAlias, cast

from boardrules.core import speech
from boardrules.core.game import Game
from boardrules.core.tactics import Playtesting
from ._cards import Card
from ._encoding import encoder
from ._events import EVENT_TAGS, Event, narrate
from ._listing import apply_move, is_listed, list_moves
from ._moves import MOVE_TAGS, Move, Resign, is_free_move, is_joining, is_out_of_turn, parse_move
from ._options import PLAYERS, Rules
from ._refusals import not_your_turn, refuse
from ._rules import first_state
from ._saves import (
    SavedState,
    check_deck,
    check_result,
    check_state,
    check_view,
    from_format_1,
    restore,
    save,
)
from ._scoring import WORDS_FOR_ENDINGS
from ._state import RoundResult, State
from ._tactics import TACTICS
from ._views import View, resample_state, view_of

Rakieta: TypeAlias = Game[State, Move, View, Event, RoundResult]


def _interpret(view: View, text: str, names: Sequence[str] | None) -> Iterable[Move]:
    from ._chat import meanings  # most programs never need the words

    return meanings(view, text, names)


def _rules_text(view: View, locale: str) -> str:
    from ._help import rules_text

    return rules_text(view, locale)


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
    resignation=Resign(),
    is_listed=is_listed,
    not_your_turn=not_your_turn,
    refusals=(*speech.refuse.messages, *refuse.messages),
    endings=WORDS_FOR_ENDINGS,
    check_state=check_state,
    check_view=check_view,
    snapshot=(SavedState, save, restore),
    parts={"result": (RoundResult, check_result), "deck": (tuple[Card, ...], check_deck)},
    from_format_1=from_format_1,
    tactics=TACTICS,
    encoder=encoder,
    playtesting=Playtesting(dealing=("deck", "language", "avoid")),
    interpret=_interpret,
    rules_text=_rules_text,
    hooks=("extra_points", "forbid", "finish"),
)
GAME.bind()
