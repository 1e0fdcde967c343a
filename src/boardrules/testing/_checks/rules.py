"""Checks of turns, scores, endings and which moves are accepted."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

import attrs

from boardrules.core.binding import takes_variants
from boardrules.core.errors import DataError, IllegalMove
from boardrules.core.game import AnyGame
from boardrules.core.outcome import Outcome
from boardrules.core.play import game_of
from boardrules.testing._faults import Broken, brief, expect, who
from boardrules.testing._making.candidates import may_be_unlisted


def check_invariants(game: AnyGame, state: Any, check: str = "invariant", how: str = "") -> None:
    expect(type(state) is game.state_type, check, f"{how}This is not a state.")
    try:
        game.check_state(state)
    except (DataError, AssertionError) as error:
        raise Broken(check, f"{how}The state breaks an invariant. {error}") from None


def check_turn(game: AnyGame, state: Any, players: int) -> None:
    """Someone can move, or else the game has an outcome."""
    waiting, outcome = game.to_move(state), game.outcome(state)
    expect(_are_seats(waiting, players), "turn", f"to_move gave {waiting!r}, not ascending seats.")
    if waiting:
        expect(outcome is None, "outcome", "The game has an outcome while someone is to move.")
        for seat in {waiting[0], waiting[-1]}:
            expect(game.legal_moves(state, seat), "stuck", f"Seat {seat} has no legal move.")
        return
    expect(outcome is not None, "stuck", "No one is to move, and the game has no outcome.")
    assert outcome
    expect(_are_seats(outcome.winners, players), "outcome", f"{outcome} needs ascending seats.")


def check_score(game: AnyGame, state: Any, players: int) -> None:
    """The score sheet, the views and the top-level function all agree with `score`."""
    score, sheet = game.score(state), game.scoresheet(state)
    is_one_each = isinstance(score, tuple) and len(score) == players
    expect(is_one_each, "score", f"The score is {score!r}, not a tuple with one entry a seat.")
    if sheet:
        # A round that was scored before a newcomer joined has fewer seats.
        rounds = zip_longest([0] * players, *(entry.points for entry in sheet), fillvalue=0)
        totals = tuple(map(sum, rounds))
        expect(totals == score, "score", f"The score is {score}; its sheet adds up to {totals}.")
    check_view_agrees(game, state, game.observe(state, None))
    if not takes_variants(game.state_type) and (found := game_of(state).score(state)) != score:
        problem = f"The score is {score}, and boardrules.score gives {found}: call bind() on it."
        raise Broken("score", problem)


def check_view_agrees(game: AnyGame, state: Any, view: Any) -> None:
    """Where a view has a tuple named for a public fact, it holds what the game's function gives."""
    for name, check, function in (
        ("score", "score", game.score),
        ("scores", "score", game.score),
        ("scoresheet", "score", game.scoresheet),
        ("to_move", "turn", game.to_move),
    ):
        shown = getattr(view, name, None)
        if isinstance(shown, tuple) and _gist(shown) != (true := _gist(function(state))):
            problem = f"The view of {who(view.seat)} has {name} of {brief(_gist(shown))}"
            raise Broken(check, f"{problem}, and {function.__name__} gives {brief(true)}.")
    if hasattr(view, "outcome") and view.outcome is None:
        expect(not game.outcome(state), "outcome", "The game is over, and a view has no outcome.")
    check_outcome_shown(game, state, [view])


def _gist(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    """A round's result counts by its points, since a view may keep the reasons secret."""
    return tuple(getattr(entry, "points", entry) for entry in entries)


def check_outcome_shown(game: AnyGame, state: Any, shown: Iterable[Any]) -> None:
    """Views and events name the winners that `outcome` does."""
    outcome = game.outcome(state)
    for value in shown:
        for part in attrs.astuple(value, recurse=False):
            if isinstance(part, Outcome) and part != outcome:
                problem = f"outcome gives {outcome}, and the {type(value).__name__} has {part}."
                raise Broken("outcome", problem)


def check_listed(game: AnyGame, state: Any, seat: int, listed: Sequence[Any]) -> None:
    is_tuple = isinstance(listed, tuple) and len(set(listed)) == len(listed)
    expect(is_tuple, "listing", f"Seat {seat}'s legal moves are not a tuple of distinct moves.")
    expect(listed, "stuck", f"Seat {seat} has no legal move.")
    is_stable = game.legal_moves(state, seat) == listed
    expect(is_stable, "purity", f"Seat {seat}'s legal moves differ when asked for twice.")


def play_listed(game: AnyGame, state: Any, move: Any, seat: int) -> tuple[Any, tuple[Any, ...]]:
    try:
        return game.step(state, move, seat)
    except IllegalMove as refusal:
        problem = f'"{move}" is listed for seat {seat}, and refused: {refusal}'
        raise Broken("listing", problem) from None
    except Exception as error:
        raise Broken("crash", f'"{move}" by seat {seat} raised {error!r}.') from error


def try_unlisted(game: AnyGame, state: Any, move: Any, seat: int) -> IllegalMove | None:
    """The refusal, which only a free move may escape."""
    try:
        refusal = game.why_illegal(state, move, seat)
    except Exception as error:
        problem = f"Seat {seat}'s {brief(move)} raised {error!r} and not IllegalMove."
        raise Broken("crash", problem) from error
    if refusal is None and not may_be_unlisted(game, move):
        raise not_listed(move, seat)
    return refusal


def not_listed(move: Any, seat: int) -> Broken:
    return Broken("listing", f'"{move}" is not listed for seat {seat}, and is accepted.')


def _are_seats(seats: Any, players: int) -> bool:
    return isinstance(seats, tuple) and list(seats) == sorted(set(seats) & set(range(players)))
