"""Moves as indexes and views as numbers. A `write` is numbered by its sample's place."""

from typing import Final

from boardrules.core.encoding import Encoder
from boardrules.rakieta._encoding.views import Features, sample_places
from boardrules.rakieta._listing import listed_verdict
from boardrules.rakieta._model.answers import fault_in
from boardrules.rakieta._model.sheets import FIELDS, spelling_of
from boardrules.rakieta._model.state import CONFRONT, WRITE
from boardrules.rakieta._moves import Choose, Confront, Done, Move, Write
from boardrules.rakieta._options import Rules
from boardrules.rakieta._views import View

# Trained agents depend on these indexes.
_FIXED: Final[tuple[Move, ...]] = (Choose(1), Choose(2), Done())
_CONFRONT: Final = len(_FIXED)
_FIRST_SAMPLE: Final = _CONFRONT + 1


def _encoder(players: int, rules: Rules | None = None) -> Encoder[Move, View]:
    first = View.game.observe(View.game.new_game(players, seed=0, rules=rules), None)
    features = Features(first)
    action_count = _FIRST_SAMPLE + features.most_samples

    def encode_move(move: Move, view: View) -> int | None:
        index = _index_of(move, view)
        # A saved game may hold a category that has since left the built-in deck.
        return index if index is not None and index < action_count else None

    return Encoder(
        action_count=action_count,
        longest_game=first.rules.rounds * (2 + first.players * (len(FIELDS) + 1)),
        features=features.lengths,
        encode_move=encode_move,
        decode_move=_move_at,
        encode_view=features.of,
    )


def _index_of(move: Move, view: View) -> int | None:
    if isinstance(move, Write) and not fault_in(move.text):
        place = sample_places(view.category).get(spelling_of(move.text))
        if place is None or move != _move_at(_FIRST_SAMPLE + place, view):
            return None
        return _FIRST_SAMPLE + place
    if isinstance(move, Confront):
        return _CONFRONT if move == _move_at(_CONFRONT, view) else None
    return _FIXED.index(move) if isinstance(move, Move) and move in _FIXED else None


def _move_at(index: int, view: View) -> Move | None:
    if index < _CONFRONT:
        return _FIXED[index]
    if index == _CONFRONT:
        return listed_verdict(view) if view.phase is CONFRONT else None
    if view.phase is not WRITE or not view.category or not view.sheet:
        return None
    written = [*map(spelling_of, view.sheet)]
    if all(written) or index - _FIRST_SAMPLE >= len(view.category.samples):
        return None
    return Write(FIELDS[written.index("")], view.category.samples[index - _FIRST_SAMPLE])


ENCODER: Final = _encoder
