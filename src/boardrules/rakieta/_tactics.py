"""How to play well: write what the others are likely to, but not always the same."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from boardrules.core.errors import SetupError
from boardrules.core.events import Outcome
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.tactics import Tactics, foreseen_outcome
from ._cards import Card, Category
from ._moves import FIELDS, Choose, Confront, Field, Move, Sheet, Write
from ._options import Rules
from ._scoring import outcome_after, scored, with_extra_points
from ._state import CHOOSE, RoundResult, State
from ._views import View

T = TypeVar("T")

# The chance of taking each answer in turn, likeliest first. These are set so that two bots share
# about as many answers as two people do. Higher ones score more, and make every sheet the same.
_ROCKET_KEENNESS = 0.5
_NUMBERED_KEENNESS = 0.17
_SHORTLIST_DRAWS = 2
_SHEETS_SCORED = 5000
"""By one search, whatever the number of players."""
_SPELLING_ONLY = Confront()

_MORE_TO_WRITE = phrase("The bot knows more answers for this category than for the other.")
_EITHER = phrase("No other category on offer is better, so any will do.")
_LIKELY_MATCH = phrase("Others are likely to write this too, and a match scores.")
_LIKELY_HIT = phrase("Someone is likely to read this out, which would make it a ROCKET hit.")
_LONG_SHOT = phrase("This is a long shot, but a word that no one has in ROCKET can still match.")
_UNLIKELY = phrase("Matches pay nothing, so write what no one is likely to have in ROCKET.")
_NOTHING_TO_ADD = phrase("The bot has no more answers to write on this sheet.")
_JUDGES_VERDICT = phrase("The bot leaves the verdict to the judge.")
_LIKELY_PLACES = 6
"""How many of the answers on offer count as likely, when the bot explains itself."""


def _advise(view: View, moves: Sequence[Move], rng: Random) -> tuple[Move, Phrase]:
    if view.card and (choices := [move for move in moves if isinstance(move, Choose)]):
        return _category_to_choose(view.card, choices, rng)
    if writes := [move for move in moves if isinstance(move, Write)]:
        field = writes[0].field
        write = _pick(writes, field, view.rules, rng)
        if field is Field.ROCKET:
            return write, _LIKELY_HIT
        if _keenness(field, view.rules) == 0:
            return write, _UNLIKELY
        return write, _LIKELY_MATCH if write in writes[:_LIKELY_PLACES] else _LONG_SHOT
    return moves[0], _JUDGES_VERDICT if isinstance(moves[0], Confront) else _NOTHING_TO_ADD


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return _advise(view, moves, rng)[0]


def _category_to_choose(card: Card, choices: list[Choose], rng: Random) -> tuple[Move, Phrase]:
    """A bot has nothing to write without samples, so it prefers a category that has them."""
    rng.shuffle(choices)
    filled = {move: _fields_filled(card.categories[move.number - 1]) for move in choices}
    reason = _MORE_TO_WRITE if len(set(filled.values())) > 1 else _EITHER
    return max(filled, key=filled.__getitem__), reason


def _fields_filled(category: Category) -> int:
    return min(len(category.samples), len(FIELDS))


def _pick(answers: Sequence[T], field: Field, rules: Rules, rng: Random) -> T:
    """One of `answers`, which come likeliest first."""
    keenness = _keenness(field, rules)
    if keenness == 0:
        return answers[-1]
    return next((answer for answer in answers if rng.random() < keenness), rng.choice(answers))


def _keenness(field: Field, rules: Rules) -> float:
    """A likely word in a numbered field may give others a hit: the more that pays, the warier."""
    if field is Field.ROCKET:
        return _ROCKET_KEENNESS
    if 2 * rules.match_points >= rules.rocket_points:
        return _NUMBERED_KEENNESS
    return _NUMBERED_KEENNESS * 2 * rules.match_points / rules.rocket_points


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    """A few of greedy's picks, so that searching bots differ from each other too."""
    if view.phase is CHOOSE:
        return [_greedy(view, moves, rng)]
    picks = [_greedy(view, moves, rng) for _ in range(_SHORTLIST_DRAWS)]
    # Greedy cannot know what a variant pays for, so then every move is worth a look.
    others = moves if view.variant.hooks.keys() & {"extra_points", "finish"} else ()
    return list(dict.fromkeys((*picks, *others)))


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's lead over the others this round, once the sheets are filled as greedy would."""
    assert state._category
    match, samples = state._match, state._category.samples
    sheets = [list(sheet) for sheet in state._sheets]
    finished = set(match.absent)
    if isinstance(move, Write):
        sheets[seat][FIELDS.index(move.field)] = move.text
    else:
        finished.add(seat)
    filled = [
        _filled(sheet, () if writer in finished else samples, match.rules, rng)
        for writer, sheet in enumerate(sheets)
    ]
    result = scored(state._category.name, filled, _SPELLING_ONLY, match.leader, match.rules)
    result = with_extra_points(result, match, state.variant)
    if "finish" in state.variant.hooks:  # Points may not be what wins.

        def ending(results: Sequence[RoundResult]) -> Outcome | None:
            outcome = outcome_after(results, match.rules, match.resigned)
            return outcome or state.variant.finish(results, match.resigned)

        if outcome := foreseen_outcome(ending, (*match.scoresheet, result)):
            return 1 / len(outcome.winners) if seat in outcome.winners else 0.0
    return result.points[seat] - sum(result.points) / len(result.points)


def _filled(sheet: list[str], samples: Sequence[str], rules: Rules, rng: Random) -> Sheet:
    for place, field in enumerate(FIELDS):
        if not sheet[place] and (unused := [word for word in samples if word not in sheet]):
            sheet[place] = _pick(unused, field, rules, rng)
    one, two, three, rocket = sheet
    return one, two, three, rocket


def _iterations(view: View) -> int:
    return _SHEETS_SCORED // (view.players + 1)


def _check_rules(rules: Rules) -> None:
    if rules.deck and not any(each.samples for card in rules.deck for each in card.categories):
        message = phrase(
            "Bots write only a deck's sample answers, and this deck has none. "
            "Add samples to it, or play without bots."
        )
        raise SetupError(message, code="bots_cannot_play")


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy,
    advise=_advise,
    shortlist=_shortlist,
    rollout=_rollout,
    iterations=_iterations,
    check_rules=_check_rules,
)
