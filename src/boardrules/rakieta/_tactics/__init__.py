"""How to play well: write what the others are likely to, but not always the same."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from boardrules.core.tactics import Tactics
from boardrules.rakieta._model.cards import Category
from boardrules.rakieta._model.moves import Choose, Confront, Move, Write
from boardrules.rakieta._model.sheets import FIELDS, Field, Sheet
from boardrules.rakieta._model.state import CHOOSE, State
from boardrules.rakieta._rules.scoring import scored
from boardrules.rakieta._seen.view import View

T = TypeVar("T")

_SETTLES_FOR = {Field.ONE: 0.35, Field.TWO: 0.35, Field.THREE: 0.35, Field.ROCKET: 0.7}
"""The chance of taking each answer in turn, likeliest first. ROCKET pays double."""
_SHORTLIST_DRAWS = 6
_SHEETS_SCORED = 5000
"""By one search, whatever the number of players."""
_SPELLING_ONLY = Confront()


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if view.phase is CHOOSE and view.card:
        categories = view.card.categories
        choices = [move for move in moves if isinstance(move, Choose)]
        rng.shuffle(choices)
        # A bot has nothing to write without samples.
        return max(
            choices, key=lambda move: _fields_filled(categories[move.number - 1]), default=moves[0]
        )
    writes = [move for move in moves if isinstance(move, Write)]
    return _likely(writes, writes[0].field, rng) if writes else moves[0]


def _fields_filled(category: Category) -> int:
    return min(len(category.samples), len(FIELDS))


def _likely(answers: Sequence[T], field: Field, rng: Random) -> T:
    return next((answer for answer in answers if rng.random() < _SETTLES_FOR[field]), answers[0])


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    """A few of greedy's whims, so that searching bots differ from each other too."""
    draws = 1 if view.phase is CHOOSE else _SHORTLIST_DRAWS
    return list(dict.fromkeys(_greedy(view, moves, rng) for _ in range(draws)))


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's lead over the others this round, once every sheet is filled as greedy would."""
    assert state._category
    sheets = [list(sheet) for sheet in state._sheets]
    if isinstance(move, Write):
        sheets[seat][FIELDS.index(move.field)] = move.text
    filled = [_filled(sheet, state._category.samples, rng) for sheet in sheets]
    points = scored("", filled, _SPELLING_ONLY, leader=0).points
    return points[seat] - sum(points) / len(points)


def _filled(sheet: list[str], samples: Sequence[str], rng: Random) -> Sheet:
    for place, field in enumerate(FIELDS):
        if not sheet[place] and (unused := [word for word in samples if word not in sheet]):
            sheet[place] = _likely(unused, field, rng)
    one, two, three, rocket = sheet
    return one, two, three, rocket


def _iterations(view: View) -> int:
    return _SHEETS_SCORED // (view.players + 1)


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, shortlist=_shortlist, rollout=_rollout, iterations=_iterations
)
