"""What a seat knows: its view as exact text, its memory, and the games that fit that memory."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple, Self

import attrs
from attrs import frozen

from boardrules.adapters._node import Node, Setup


class _Describer:
    """Writes an attrs value in full, a field to a line.

    A score sheet is long and seldom changes, so each field's latest text is kept.
    """

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, str]] = {}

    def __call__(self, value: Any) -> str:
        lines = []
        for field in attrs.fields(type(value)):
            if field.name == "variant":
                continue
            part, latest = getattr(value, field.name), self._latest.get(field.name)
            if latest is None or latest[0] is not part:
                latest = self._latest[field.name] = part, f"{field.name}: {part!r}"
            lines.append(latest[1])
        return "\n".join(lines)


describe_view = _Describer()
describe_state = _Describer()


@frozen
class _Memory:
    """A digest of each view that a seat has had and each action that it took, up to `node`."""

    node: Node
    actions_read: int
    view: bytes
    digest: bytes


@frozen
class Recall:
    """Each seat's memory. It catches up only when asked, so that a step costs nothing more."""

    start: Node
    actions_before: int
    """How much of the history is chance, from before `start`."""
    memories: Mapping[int | None, _Memory] = attrs.field(factory=dict)

    def caught_up(self, seat: int | None, history: Sequence[int], now: Node) -> "Recall":
        memory = self.memories.get(seat) or self._first_memory(seat)
        node, view, digest = memory.node, memory.view, memory.digest
        for read, action in enumerate(history[memory.actions_read :], memory.actions_read + 1):
            own = f"{action}:".encode() if node.seat == seat else b""
            node = now if read == len(history) else node.after(action)
            before, view = view, _view_digest(node, seat)
            # A move that changes nothing for this seat is a secret, and must leave no trace.
            if own or view != before:
                digest = _digest(digest + own + view)
        memories = {**self.memories, seat: _Memory(node, len(history), view, digest)}
        return Recall(self.start, self.actions_before, memories)

    def moved_to(self, node: Node, seat: int | None) -> "Recall":
        """For a resampled world, which has no history, and where only `seat` has a past."""
        return Recall(node, 0, {seat: attrs.evolve(self.memories[seat], node=node, actions_read=0)})

    def _first_memory(self, seat: int | None) -> _Memory:
        view = _view_digest(self.start, seat)
        return _Memory(self.start, self.actions_before, view, view)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _view_digest(node: Node, seat: int | None) -> bytes:
    return _digest(describe_view(node.view(seat)).encode())


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


class _Sight(NamedTuple):
    """A move that a seat made or noticed, and the true actions since the one before it."""

    is_own: bool
    view: object
    actions: list[int]


def lookalike(
    setup: Setup, deals: int, history: Sequence[int], seat: int, rng: Random
) -> list[int]:
    """A history, from any of the first `deals` seeds, in which `seat` sees and does the same."""
    node = setup.deal(history[0])
    first, sights, actions = node.view(seat), [], []
    for action in history[1:]:
        before, node = node, node.after(action)
        actions.append(action)
        if before.seat == seat or node.view(seat) != before.view(seat):
            sights.append(_Sight(before.seat == seat, node.view(seat), actions))
            actions = []
    wanted, hashes = hash(first), _first_views(setup, deals, seat)
    seeds = [seed for seed, each in enumerate(hashes) if each == wanted]
    rng.shuffle(seeds)
    alike = (seed for seed in seeds if setup.deal(seed).view(seat) == first)
    found = ((seed, _retrace(setup.deal(seed), seat, sights, rng)) for seed in alike)
    # The true deal is among them, and can always be retraced.
    return next([seed, *actions] for seed, actions in found if actions is not None)


@lru_cache(maxsize=8)
def _first_views(setup: Setup, deals: int, seat: int) -> "array[int]":
    """A hash of what `seat` first sees in each deal."""
    return array("q", (hash(setup.deal(seed).view(seat)) for seed in range(deals)))


def _retrace(start: Node, seat: int, sights: list[_Sight], rng: Random) -> list[int] | None:
    """Actions that show `seat` these sights. The others' secret moves are drawn afresh.

    A guess fails where a secret is shown. The true actions are then tried first up to that sight,
    which gives away no more than it did.
    """
    trail: list[tuple[Node, list[int]]] = [(start, [])]
    shown = 0
    while (place := len(trail) - 1) < len(sights):
        if found := _reach(trail[-1][0], seat, sights[place], place < shown, rng):
            trail.append(found)
        elif place < shown:
            return None
        else:
            del trail[shown + 1 :]
            shown = place + 1
    return [action for _, actions in trail for action in actions]


def _reach(
    node: Node, seat: int, sight: _Sight, is_shown: bool, rng: Random
) -> tuple[Node, list[int]] | None:
    """The node at which `seat` has this sight, with the actions that lead there from `node`."""
    view, played = node.view(seat), list[int]()
    while node.seat is not None:
        if node.seat == seat:
            options = sight.actions[-1:]
        else:
            true = sight.actions[len(played) :][:1] if is_shown else []
            options = true + rng.sample(sorted(node.moves()), len(node.moves()))
        for action in filter(node.moves().__contains__, options):
            after = node.after(action)
            if after.view(seat) == sight.view and (node.seat == seat) == sight.is_own:
                return after, [*played, action]
            if after.view(seat) == view and node.seat != seat:
                node, played = after, [*played, action]
                break
        else:
            break
    return None
