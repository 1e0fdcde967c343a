"""Checks that values stay as they are, and come back the same from text, JSON and numbers."""

import copy
import pickle
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from boardrules.core.binding import takes_variants
from boardrules.core.codec import codec_for
from boardrules.core.encoding import Encoder
from boardrules.core.game import AnyGame
from boardrules.core.hooks import STANDARD
from boardrules.core.saving import json_text
from boardrules.core.saving.kinds import from_saved, saved_type, to_saved
from boardrules.testing._faults import Broken, brief, difference, expect

GLOBAL_GENERATOR = "The game used the global random generator: use boardrules.shuffled."


@contextmanager
def _failing_as(check: str, doing: str) -> Iterator[None]:
    try:
        yield
    except Broken:
        raise
    except Exception as error:
        raise Broken(check, f"{doing} raised {type(error).__name__}: {error}") from error


def hash_of(value: Any) -> int:
    try:
        return hash(value)
    except TypeError as error:
        problem = f"{type(value).__name__} must be frozen all the way down, and has an {error}."
        raise Broken("value", problem) from None


def copy_of(value: Any) -> Any:
    """An equal value that shares nothing with `value`."""
    name = type(value).__qualname__
    if takes_variants(type(value)) and value._variant is not STANDARD:
        # A variant whose hooks are lambdas cannot be pickled, and is no less sound for that.
        return copy_of(value._with_variant(STANDARD))._with_variant(value._variant)
    with _failing_as("value", f"Copying a {name}"):
        # Nothing can pickle a class defined inside a function, as a test's may be.
        twin = copy.deepcopy(value) if "<locals>" in name else pickle.loads(pickle.dumps(value))
    is_equal = twin == value and hash_of(twin) == hash_of(value)
    expect(is_equal, "value", f"A {name} is not equal to its own copy.")
    return twin


@contextmanager
def untouched(value: Any) -> Iterator[None]:
    """Nothing inside may change `value` or the global generator. That fault explains any other."""
    original, generator = copy_of(value), random.getstate()
    try:
        yield
    finally:
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
        if value != original:
            change = difference(value, original)
            raise Broken("purity", f"A {type(value).__name__} was changed in place: {change}.")


def check_json(game: AnyGame, kind: str, value: Any) -> None:
    # `to_json` would ask the value for its game, and so miss a copy made with `attrs.evolve`.
    with _failing_as("json", f"Saving and loading a {kind}"):
        codec, saved = codec_for(game), saved_type(game, kind)
        text = json_text.write(codec.dump(to_saved(game, kind, value), saved), None)
        loaded = from_saved(game, kind, codec.load(json_text.read(text), saved, "data"))
    if loaded != value:
        raise Broken("json", f"A {kind} changed in JSON: {difference(loaded, value)}.")


def check_text(game: AnyGame, move: Any) -> None:
    try:
        parsed = game.parse_move(str(move))
    except Exception as error:
        raise Broken("text", f'"{move}" cannot be parsed: {error}') from error
    if parsed != move:
        raise Broken("text", f'"{move}" is {brief(move)}, and parses as {brief(parsed)}.')


def check_numbers(encoder: Encoder[Any, Any], view: Any) -> None:
    with _failing_as("encoder", "The encoder"):
        numbers = encoder.encode_view(view)
    in_range = not numbers or -1 <= min(numbers) <= max(numbers) <= 1
    expect(in_range, "encoder", "A view's numbers must be from -1 to 1.")


def check_indexes(encoder: Encoder[Any, Any], view: Any, listed: Sequence[Any]) -> None:
    with _failing_as("encoder", "The encoder"):
        for move in listed:
            if encoder.decode_move(encoder.encode_move(move, view), view) != move:
                raise Broken("encoder", f'"{move}" does not come back from its index.')
