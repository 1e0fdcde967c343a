"""Planetaire's functions gathered as a `Game`."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from operator import attrgetter
from typing import Any, Final, TypeAlias, cast

from boardrules.core import speech
from boardrules.core.game import Game
from ._encoding import encoder
from ._events import EVENT_TAGS, CardsMoved, Event, HouseMovePlayed, narrate
from ._house import every_house_move, transfers_of
from ._listing import list_moves
from ._moves import MOVE_TAGS, HouseMove, Move, Resign, parse_move
from ._options import PLAYERS, Rules
from ._playtest import PLAYTESTING
from ._refusals import refuse
from ._rules import apply_move, first_state
from ._saves import SavedState, check_result, check_state, check_view, from_format_1, restore, save
from ._scoring import WORDS_FOR_ENDINGS
from ._state import RoundResult, State
from ._tactics import TACTICS
from ._views import View, resample_state, view_of

Planetaire: TypeAlias = Game[State, Move, View, Event, RoundResult]


def _house_effect(state: State, move: Move, seat: int) -> str | None:
    if not isinstance(move, HouseMove):
        return None
    steps = [
        f"{each.card or 'a card'}: {each.source.area} to {each.target.area}"
        + ("" if each.target.seat is None else f" {each.target.seat}")
        for each in transfers_of(view_of(state, seat), move)
    ]
    return ", ".join(steps) or "nothing"


_is_resigning = Resign.__instancecheck__  # Every step asks, and this needs no call into Python.


def _interpret(view: View, text: str, names: Sequence[str] | None) -> Iterable[Move]:
    from ._chat import meanings  # most programs never need the words

    return meanings(view, text, names)


def _rules_text(view: View, locale: str) -> str:
    from ._help import rules_text

    return rules_text(view, locale)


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
    is_free_move=_is_resigning,
    is_out_of_turn=_is_resigning,
    resignation=Resign(),
    refusals=(*speech.refuse.messages, *refuse.messages),
    endings=WORDS_FOR_ENDINGS,
    check_state=check_state,
    check_view=check_view,
    snapshot=(SavedState, save, restore),
    parts={"result": (RoundResult, check_result)},
    from_format_1=from_format_1,
    tactics=TACTICS,
    encoder=encoder,
    playtesting=PLAYTESTING,
    kernel=partial(import_module, "boardrules.kernel.arena"),
    interpret=_interpret,
    rules_text=_rules_text,
    hooks=("extra_points", "forbid", "finish", "extra_moves"),
    house_moves=every_house_move,
    house_types=(HouseMove, HouseMovePlayed, CardsMoved),
    house_effect=_house_effect,
)
GAME.bind()
