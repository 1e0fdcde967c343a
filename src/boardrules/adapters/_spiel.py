"""OpenSpiel's state, and its observers, all of which read views and so can show no secret."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from random import Random
from typing import Any, Final, NamedTuple, Self

import attrs
from attrs import frozen

from boardrules.core.documents import to_saved
from boardrules.core.encoding import refuse
from boardrules.core.errors import IllegalMove, SetupError, needs_extra
from boardrules.core.values import check_seat
from ._node import Node, Setup

# What a seat knows: its view as exact text, its memory, and the games that fit that memory.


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


# OpenSpiel's state, and its observers, all of which read views and so can show no secret.


with needs_extra("openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found, unused-ignore]
    from numpy.typing import NDArray

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_NOT_DEALT = "not dealt yet"


class _Unanswerable(SetupError, pyspiel.SpielError):  # type: ignore[misc]
    """A question to which OpenSpiel's own games answer with a `SpielError`, as this is too."""


class Chance(NamedTuple):
    """The opening chance nodes. Each draws one digit of the seed, the highest first."""

    nodes: int
    outcomes: int
    label: str

    def __deepcopy__(self, memo: object) -> "Chance":
        return self


ANY_SEED: Final = Chance(nodes=16, outcomes=256, label="seed byte")


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance draws the seed, and then the seats play. `clone` shares the fields' frozen values.

    Some methods that the base class offers are answered here, since it would call back from C++
    several times for each.
    """

    def __init__(self, game: pyspiel.Game, setup: Setup, chance: Chance, zero_sum: bool) -> None:
        super().__init__(game)
        self._setup, self._chance, self._zero_sum = setup, chance, zero_sum
        self._seed = 0
        self._has_moved = False
        self._node: Node | None = None
        self._recall: Recall | None = None

    @property
    def game_state(self) -> Any:
        """The library's own state, with every secret; `None` until chance has dealt."""
        return self._node and self._node.state

    def current_player(self) -> int:
        if self._node is None:
            return _CHANCE
        return _TERMINAL if self._node.seat is None else self._node.seat

    def is_terminal(self) -> bool:
        return self._node is not None and self._node.seat is None

    def is_chance_node(self) -> bool:
        return self._node is None

    # The base class goes by the history, which a resampled state may lack.
    def is_initial_state(self) -> bool:
        return self._node is None and not self.move_number()

    def is_initial_non_chance_state(self) -> bool:
        return self._node is not None and not self._has_moved

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._node is not None:
            raise _Unanswerable("Only a chance node has chance outcomes: ask is_chance_node first.")
        probability = 1 / self._chance.outcomes
        return [(outcome, probability) for outcome in range(self._chance.outcomes)]

    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is not None and player != self.current_player():
            return []
        return sorted(self._node.moves()) if self._node else list(range(self._chance.outcomes))

    _legal_actions = legal_actions

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        # At a chance node, the base class would write chance's outcomes into a player's mask.
        asked = self.current_player() if player is None else player
        size = self._chance.outcomes if asked == _CHANCE else self._setup.encoder.action_count
        mask = [0] * size
        for action in self.legal_actions(asked):
            mask[action] = 1
        return mask

    def observation_tensor(self, player: int | None = None) -> list[float]:
        seat = self.current_player() if player is None else player
        if self._node and type(seat) is int and 0 <= seat < self._setup.players:
            return self._setup.encoder._as_list(self._node.view(seat))
        return super().observation_tensor(seat)  # type: ignore[no-any-return]

    def _apply_action(self, action: int) -> None:
        if self._node is not None:
            self._node, self._has_moved = self._node.after(action), True
            return
        chance = self._chance
        if not 0 <= action < chance.outcomes:
            raise refuse("no_such_action", last=chance.outcomes - 1, given=action)
        seed = self._seed * chance.outcomes + action
        if self.move_number() + 1 == chance.nodes:
            self._node = self._setup.deal(seed)
            self._recall = Recall(self._node, chance.nodes)
        self._seed = seed

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"{self._chance.label} {action}"
        # What an action means may depend on the view, and before the deal there is none.
        node = self._node or self._setup.deal(0)
        view = node.view(None if player == _TERMINAL else player)
        try:
            return str(self._setup.encoder.decode_move(action, view))
        except IllegalMove:
            return f"action {action}"

    def returns(self) -> list[float]:
        rewards = self._node.rewards() if self._node else [0.0] * self._setup.players
        mean = sum(rewards) / len(rewards) if self._zero_sum else 0
        return [reward - mean for reward in rewards]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state with `player`'s information state, and its other secrets drawn afresh."""
        seat = check_seat(player, self._setup.players)
        fresh: SpielState = self.get_game().new_initial_state()
        drawn = bytes(int(sampler() * 256) % 256 for _ in range(ANY_SEED.nodes))
        if self._node is None:
            history = list(drawn[: self.move_number()])
        elif self._chance != ANY_SEED:
            deals, rng = self._chance.outcomes, Random(drawn)
            history = lookalike(self._setup, deals, self.history(), seat, rng)
        else:
            # Among 2**128 seeds, none can be found that deals this world, so it has no history.
            state = self._setup.game.resample(self._node.view(seat), seed=int.from_bytes(drawn))
            fresh._node, fresh._has_moved = Node(self._setup, state), self._has_moved
            fresh._recall = self._caught_up(seat).moved_to(fresh._node, seat)
            return fresh
        for action in history:
            fresh.apply_action(action)
        return fresh

    def __str__(self) -> str:
        if self._node is None:
            return f"seed so far: {self.history()}"
        return describe_state(to_saved(self._setup.game, "state", self._node.state))

    def __deepcopy__(self, memo: object) -> "SpielState":
        return self.clone()  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[object, ...]:
        # The base class finds the game by name, which a new process may not have registered.
        return _deserialised, (self.get_game(), self.serialize())

    def _caught_up(self, seat: int | None) -> Recall:
        assert self._recall
        assert self._node
        self._recall = self._recall.caught_up(seat, self.history(), self._node)
        return self._recall


def _deserialised(game: pyspiel.Game, text: str) -> object:
    return game.deserialize_state(text)


def observer_for(setup: Setup, kind: pyspiel.IIGObservationType) -> "Observer | None":
    """The observer of an `IIGObservationType`, or `None` if no view can give it."""
    is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    if not kind.public_info:
        return _SecretsObserver(is_private) if is_private and not kind.perfect_recall else None
    return _RecallObserver(is_private) if kind.perfect_recall else _ViewObserver(is_private, setup)


class Observer:
    """A seat's view, or else a spectator's, as text alone."""

    def __init__(self, is_private: bool) -> None:
        self._is_private = is_private
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        raise _Unanswerable(
            "Information states and private observations are only text, and have no tensor. "
            "Use observation_tensor."
        )

    def string_from(self, state: SpielState, player: int) -> str:
        node = state._node
        return self._text(state, node, self._seat(player)) if node else _NOT_DEALT

    def _text(self, state: SpielState, node: Node, seat: int | None) -> str:
        return describe_view(node.view(seat))

    def _seat(self, player: int) -> int | None:
        return player if self._is_private else None


class _ViewObserver(Observer):
    """Adds the encoder's array, whose named parts are in `dict`."""

    tensor: NDArray[np.float32]

    def __init__(self, is_private: bool, setup: Setup) -> None:
        super().__init__(is_private)
        self.tensor = np.zeros(setup.encoder.size, np.float32)
        self.dict = {name: self.tensor[span] for name, span in setup.encoder.features.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        node = state._node
        self.tensor[:] = node.numbers(self._seat(player)) if node else 0


class _RecallObserver(Observer):
    """Adds a digest of all that has been seen and done, which makes it an information state."""

    def _text(self, state: SpielState, node: Node, seat: int | None) -> str:
        digest = state._caught_up(seat).memories[seat].digest
        return f"{describe_view(node.view(seat))}\nrecall: {digest.hex()}"


class _SecretsObserver(Observer):
    """Only the lines that a spectator's view lacks."""

    def _text(self, state: SpielState, node: Node, seat: int | None) -> str:
        own, public = (describe_view(node.view(each)).split("\n") for each in (seat, None))
        return "\n".join(line for line in own if line not in public)
