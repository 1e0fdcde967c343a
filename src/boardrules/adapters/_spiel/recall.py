"""Exact text for views and states, and the memory that makes a view an information state."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, Self

import attrs
from attrs import frozen

from boardrules.adapters._node import Node
from boardrules.core.annotations import UNSAVED


class Describer:
    """Writes an attrs value in full, a field to a line.

    A score sheet is long and seldom changes, so each field's latest text is kept.
    """

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, str]] = {}

    def __call__(self, value: Any) -> str:
        lines = []
        for field in attrs.fields(type(value)):
            if field.metadata == UNSAVED:
                continue
            part, latest = getattr(value, field.name), self._latest.get(field.name)
            if latest is None or latest[0] is not part:
                latest = self._latest[field.name] = part, f"{field.name}: {part!r}"
            lines.append(latest[1])
        return "\n".join(lines)


describe_view = Describer()
describe_state = Describer()


@frozen
class Memory:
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
    memories: Mapping[int | None, Memory] = attrs.field(factory=dict)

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
        memories = {**self.memories, seat: Memory(node, len(history), view, digest)}
        return Recall(self.start, self.actions_before, memories)

    def moved_to(self, node: Node, seat: int | None) -> "Recall":
        """For a resampled world, which has no history, and where only `seat` has a past."""
        return Recall(node, 0, {seat: attrs.evolve(self.memories[seat], node=node, actions_read=0)})

    def _first_memory(self, seat: int | None) -> Memory:
        view = _view_digest(self.start, seat)
        return Memory(self.start, self.actions_before, view, view)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


def _view_digest(node: Node, seat: int | None) -> bytes:
    return _digest(describe_view(node.view(seat)).encode())


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()
