"""The promises that every game makes, each as a check that raises `Broken`."""

import copy
import pickle
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, islice, zip_longest
from random import Random
from typing import Any

import attrs
from attrs import AttrsInstance, frozen

from boardrules.core.documents import from_json, to_json
from boardrules.core.encoding import Encoder
from boardrules.core.errors import DataError, IllegalMove
from boardrules.core.events import Event, Outcome
from boardrules.core.game import AnyGame
from boardrules.core.interpret import interpret
from boardrules.core.speech import say
from boardrules.core.variants import STANDARD, with_variant
from ._examples import Play, listed_for, may_be_unlisted
from ._faults import Broken, brief, difference, expect, who

GLOBAL_GENERATOR = "The game used the global random generator: use boardrules.shuffled."

_TRIES_FOR_A_TWIN = 6
_TWINS_TO_CONFIRM = 32
_FEWEST_TO_CONFIRM = 8
_SEEDS_TO_VARY = 256
_OTHER_MOVES = 2


# Turns, scores, endings and which moves are accepted.


def check_invariants(game: AnyGame, state: object, check: str = "invariant", how: str = "") -> None:
    expect(type(state) is game.state_type, check, f"{how}This is not a state.")
    try:
        game.check_state(state)
    except (DataError, AssertionError) as error:
        raise Broken(check, f"{how}The state breaks an invariant. {error}") from None


def check_turn(game: AnyGame, state: object, players: int) -> None:
    """Someone can move, or else the game has an outcome."""
    waiting, outcome = game.to_move(state), game.outcome(state)
    expect(_are_seats(waiting, players), "turn", f"to_move gave {waiting!r}, not ascending seats.")
    if waiting:
        expect(outcome is None, "outcome", "The game has an outcome while someone is to move.")
        for seat in {waiting[0], waiting[-1]}:
            listed_for(game, state, seat)
        return
    if outcome is None:
        raise Broken("stuck", "No one is to move, and the game has no outcome.")
    expect(_are_seats(outcome.winners, players), "outcome", f"{outcome} needs ascending seats.")


def check_score(game: AnyGame, state: object, players: int) -> None:
    """The score sheet and the views agree with `score`."""
    score, sheet = game.score(state), game.scoresheet(state)
    is_one_each = isinstance(score, tuple) and len(score) == players
    expect(is_one_each, "score", f"The score is {score!r}, not a tuple with one entry a seat.")
    if sheet:
        # A round that was scored before a newcomer joined has fewer seats.
        rounds = zip_longest([0] * players, *(entry.points for entry in sheet), fillvalue=0)
        totals = tuple(map(sum, rounds))
        expect(totals == score, "score", f"The score is {score}; its sheet adds up to {totals}.")
    check_view_agrees(game, state, game.observe(state, None))


def check_view_agrees(game: AnyGame, state: object, view: Any) -> None:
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


def _gist(entries: tuple[object, ...]) -> tuple[object, ...]:
    """A round's result counts by its points, since a view may keep the reasons secret."""
    return tuple(getattr(entry, "points", entry) for entry in entries)


def check_outcome_shown(game: AnyGame, state: object, shown: Iterable[AttrsInstance]) -> None:
    """Views and events name the winners that `outcome` does."""
    outcome = game.outcome(state)
    for value in shown:
        for part in attrs.astuple(value, recurse=False):
            if isinstance(part, Outcome) and part != outcome:
                problem = f"outcome gives {outcome}, and the {type(value).__name__} has {part}."
                raise Broken("outcome", problem)


def check_listed(game: AnyGame, state: object, seat: int, listed: Sequence[object]) -> None:
    is_tuple = isinstance(listed, tuple) and len(set(listed)) == len(listed)
    expect(is_tuple, "listing", f"Seat {seat}'s legal moves are not a tuple of distinct moves.")
    is_stable = game.legal_moves(state, seat) == listed
    expect(is_stable, "purity", f"Seat {seat}'s legal moves differ when asked for twice.")


def play_listed(
    game: AnyGame, state: object, move: object, seat: int
) -> tuple[object, tuple[Event, ...]]:
    try:
        return game.step(state, move, seat)
    except IllegalMove as refusal:
        problem = f'"{move}" is listed for seat {seat}, and refused: {refusal}'
        raise Broken("listing", problem) from None
    except Exception as error:
        raise Broken("crash", f'"{move}" by seat {seat} raised {error!r}.') from error


def try_unlisted(game: AnyGame, state: object, move: object, seat: int) -> IllegalMove | None:
    """The refusal, which only a free move may escape."""
    try:
        refusal = game.why_illegal(state, move, seat)
    except Exception as error:
        problem = f"Seat {seat}'s {brief(move)} raised {error!r} and not IllegalMove."
        raise Broken("crash", problem) from error
    if refusal is None and not may_be_unlisted(game, move):
        raise not_listed(move, seat)
    return refusal


def not_listed(move: object, seat: int) -> Broken:
    return Broken("listing", f'"{move}" is not listed for seat {seat}, and is accepted.')


def _are_seats(seats: object, players: int) -> bool:
    return isinstance(seats, tuple) and list(seats) == sorted(set(seats) & set(range(players)))


# Values stay as they are, and come back the same from text, JSON and numbers.


@contextmanager
def _failing_as(check: str, doing: str) -> Iterator[None]:
    try:
        yield
    except Broken:
        raise
    except Exception as error:
        raise Broken(check, f"{doing} raised {type(error).__name__}: {error}") from error


def hash_of(value: object) -> int:
    try:
        return hash(value)
    except TypeError as error:
        problem = f"{type(value).__name__} must be frozen all the way down, and has an {error}."
        raise Broken("value", problem) from None


def copy_of(value: Any) -> object:
    """An equal value that shares nothing with `value`."""
    name = type(value).__qualname__
    if getattr(value, "variant", STANDARD) is not STANDARD and value.game.hooks:
        # A variant whose hooks are lambdas cannot be pickled, and is no less sound for that.
        return with_variant(copy_of(with_variant(value, STANDARD)), value.variant)
    with _failing_as("value", f"Copying a {name}"):
        # Nothing can pickle a class defined inside a function, as a test's may be.
        twin = copy.deepcopy(value) if "<locals>" in name else pickle.loads(pickle.dumps(value))
    is_equal = twin == value and hash_of(twin) == hash_of(value)
    expect(is_equal, "value", f"A {name} is not equal to its own copy.")
    return twin


@contextmanager
def untouched(value: object) -> Iterator[None]:
    """Nothing inside may change `value` or the global generator. That fault explains any other."""
    original, generator = copy_of(value), random.getstate()
    try:
        yield
    finally:
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
        if value != original:
            change = difference(value, original)
            raise Broken("purity", f"A {type(value).__name__} was changed in place: {change}.")


def check_json(game: AnyGame, kind: str, value: object) -> None:
    with _failing_as("json", f"Saving and loading a {kind}"):
        loaded = from_json(to_json(value), getattr(game, f"{kind}_type"), game=game)
    if loaded != value:
        raise Broken("json", f"A {kind} changed in JSON: {difference(loaded, value)}.")


def check_text(game: AnyGame, move: object) -> None:
    try:
        parsed = game.parse_move(str(move))
    except Exception as error:
        raise Broken("text", f'"{move}" cannot be parsed: {error}') from error
    if parsed != move:
        raise Broken("text", f'"{move}" is {brief(move)}, and parses as {brief(parsed)}.')


def check_label(game: AnyGame, view: Any, move: object, locale: str) -> None:
    """A game that reads loose text itself must also give its moves distinct labels."""
    label = say(move, locale=locale)
    meant = interpret(view, label)
    is_clear = meant == (move,) if game.interpret else move in meant
    expect(is_clear, "text", f'The label of "{move}", "{label}", is read as {brief(meant)}.')


def check_numbers(encoder: Encoder[object, object], view: object) -> None:
    with _failing_as("encoder", "The encoder"):
        numbers = encoder.encode_view(view)
    in_range = not numbers or -1 <= min(numbers) <= max(numbers) <= 1
    expect(in_range, "encoder", "A view's numbers must be from -1 to 1.")


def check_indexes(encoder: Encoder[object, object], view: object, listed: Sequence[object]) -> None:
    with _failing_as("encoder", "The encoder"):
        for move in listed:
            if encoder.decode_move(encoder.encode_move(move, view), view) != move:
                raise Broken("encoder", f'"{move}" does not come back from its index.')


# Leaks, and resamplers that cheat, found with no knowledge of what a game's secrets are.
#
# Two states that give a seat the same view are twins: whatever differs between them is secret from
# that seat. After a move in both, the seat's views and events must agree on whether they still are.


@frozen
class _Branch:
    """One way that a move may have gone, for all that the watching seat knew."""

    state: object
    events: tuple[object, ...]
    view: object
    seen: tuple[object, ...]


@frozen
class Watcher:
    """The checks from one `seat`'s side. `others` are the seats whose secrets are looked at."""

    game: AnyGame
    seat: int | None
    others: Sequence[int]
    rng: Random

    def twin_of(self, state: object) -> object:
        """A resampled state, checked against the view that it came from."""
        game, seat, seed = self.game, self.seat, self.rng.getrandbits(64)
        view = game.observe(state, seat)
        twin = game.resample(view, seed=seed)
        how = f"Resampled from the view of {who(seat)} with seed {seed}"
        check_invariants(game, twin, "resample", f"{how}. ")
        if (again := game.observe(twin, seat)) != view:
            raise Broken("resample", f"{how}, that view changes: {difference(again, view)}.")
        same_moves = game.legal_moves(twin, seat) == game.legal_moves(state, seat)
        expect(same_moves, "resample", f"{how}, that seat has other legal moves.")
        is_pure = game.resample(copy_of(view), seed=seed) == twin
        expect(is_pure, "resample", f"{how}, an equal view gives another state.")
        return twin

    def check_move(self, before: object, play: Play) -> None:
        real = self._branch(before, play)
        twins = list(islice(self._twin_branches(before, play, 2), 2))
        for twin in twins:
            self._check_view(
                real, twin, "in a state that differs only in what that seat cannot see"
            )
            if twin.view == real.view and twin.seen != real.seen:
                self._confirm_event_leak(before, play, real, twin)
        self.check_resample_varies([twin.state for twin in twins])
        if play[0] != self.seat and play[0] in self.game.to_move(before):
            self._check_secret_moves(before, play)

    def check_resample_varies(self, states: Sequence[object]) -> None:
        """Where two of `states` prove that a view hides something, seeds must vary it."""
        game = self.game
        for one, other in combinations(states, 2):
            view = game.observe(one, self.seat)
            if one == other or game.observe(other, self.seat) != view:
                continue
            for seat in self.others:
                if game.observe(one, seat) != game.observe(other, seat):
                    views = (game.observe(twin, seat) for twin in self._resamples(view))
                    self._expect_variety(views, f"what seat {seat} sees")
            if self._next_view(one) != self._next_view(other):
                self._expect_variety(self._resamples(view), "what comes next")

    def _branch(self, state: object, play: Play) -> _Branch:
        after, events = play_listed(self.game, state, play[1], play[0])
        seen = tuple(filter(None, (event.seen_by(self.seat) for event in events)))
        return _Branch(after, events, self.game.observe(after, self.seat), seen)

    def _twin_branches(self, before: object, play: Play, wanted: int) -> Iterator[_Branch]:
        game, (mover, move) = self.game, play
        for twin in islice(
            self._resamples(game.observe(before, self.seat)), wanted * _TRIES_FOR_A_TWIN
        ):
            if game.why_illegal(twin, move, mover) is None:
                yield self._branch(twin, play)

    def _resamples(self, view: object) -> Iterator[object]:
        for _ in range(_SEEDS_TO_VARY):
            yield self.game.resample(view, seed=self.rng.getrandbits(64))

    def _check_view(self, one: _Branch, other: _Branch, how: str) -> None:
        """A view may gain only what events tell its seat, until the end shows all."""
        is_told = self.game.event_type is not None and not self.game.is_over(one.state)
        if is_told and one.seen == other.seen and one.view != other.view:
            raise Broken(
                "view_leak",
                f"The view of {who(self.seat)} shows a secret. The last move {how} gives that seat "
                f"the same events and another view: {difference(one.view, other.view)}.",
            )

    def _confirm_event_leak(self, before: object, play: Play, real: _Branch, twin: _Branch) -> None:
        # Views can agree by chance, as after dice of 2 + 5 and 3 + 4. With a leak they always do.
        more = list(islice(self._twin_branches(before, play, _TWINS_TO_CONFIRM), _TWINS_TO_CONFIRM))
        if len(more) >= _FEWEST_TO_CONFIRM and all(each.view == real.view for each in more):
            raise self._event_leak(real, twin)

    def _event_leak(self, one: _Branch, other: _Branch) -> Broken:
        return Broken(
            "event_leak",
            f"The events for {who(self.seat)} show what its view does not: in two games that look "
            f"the same to it, events{difference(one.seen, other.seen).removeprefix('it')}.",
        )

    def _check_secret_moves(self, before: object, play: Play) -> None:
        """Moves that a seat's view cannot tell apart must not be told apart by its events."""
        mover, move = play
        alike = [each for each in self.game.legal_moves(before, mover) if type(each) is type(move)]
        moves = self.rng.sample(alike, min(len(alike), _OTHER_MOVES))
        branches = [self._branch(before, (mover, each)) for each in moves]
        for one, other in combinations(branches, 2):
            if one.events != other.events:
                self._check_view(one, other, f'as "{moves[0]}" or as "{moves[1]}"')
            is_secret = one.view == other.view and one.seen != other.seen
            if is_secret and self._differ_for(mover, one.state, other.state):
                raise self._event_leak(one, other)
        self.check_resample_varies([branch.state for branch in branches])

    def _differ_for(self, seat: int, one: object, other: object) -> bool:
        return bool(self.game.observe(one, seat) != self.game.observe(other, seat))

    def _next_view(self, state: object) -> object:
        """What the seat sees after its own first legal move, if it has one."""
        moves = self.game.legal_moves(state, self.seat)
        return self.seat is not None and moves and self._branch(state, (self.seat, moves[0])).view

    def _expect_variety(self, values: Iterator[object], what: str) -> None:
        first = next(values)
        expect(
            any(value != first for value in values),
            "resample",
            f"The view of {who(self.seat)} does not settle {what}, yet {_SEEDS_TO_VARY} seeds all "
            "resample it alike: resample ignores its seed, or returns the truth.",
        )
