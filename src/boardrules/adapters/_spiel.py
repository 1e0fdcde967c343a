"""The parts of the OpenSpiel adapter."""

import re
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, Final, NamedTuple, Self, TypeAlias
from urllib.parse import quote, unquote

import attrs
from attrs import frozen

from boardrules.adapters._node import Node, Setup
from boardrules.core import documents as json_text
from boardrules.core.annotations import exact_rules, field_types, optional_of
from boardrules.core.codec import codec_for
from boardrules.core.documents import to_saved
from boardrules.core.encoding import refuse
from boardrules.core.errors import DataError, IllegalMove, SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.values import check_seat

# A game's `Rules` as OpenSpiel's parameters, which are bools, integers and text.
#
# They must survive a trip through `name(key=value,...)`, so any value but a flag, a number or a
# plain word travels as percent-encoded JSON.


Parameters: TypeAlias = dict[str, bool | int | str]

_NONE = "none"
_JSON = "json:"
_PLAIN_WORD = re.compile("(?!(none|true|false)$)[a-z_]+")


def to_parameters(game: AnyGame, rules: Any) -> Parameters:
    """Every option, since OpenSpiel accepts only the parameters that were registered."""
    cls: type = game.rules_type
    rules = exact_rules(rules, cls, game.name)
    parameters: Parameters = {}
    for name, hint in field_types(cls).items():
        value = codec_for(game).dump(getattr(rules, name), hint)
        is_number = isinstance(value, int) and not optional_of(hint)
        parameters[name] = value if is_number else _text(value)
    return parameters


def to_rules(game: AnyGame, parameters: Mapping[str, Any]) -> Any:
    try:
        data = {name: _value(name, given) for name, given in parameters.items()}
        return codec_for(game).load(data, game.rules_type, "")
    except DataError as error:
        hint = "To pass a Rules instead, use boardrules.adapters.openspiel.load."
        raise SetupError(f"Bad parameters for {game.name}. {error} {hint}") from None


def _text(value: object) -> str:
    if value is None:
        return _NONE
    if isinstance(value, str) and _PLAIN_WORD.fullmatch(value):
        return value
    return _JSON + quote(json_text.write(value, None), safe="")


def _value(name: str, given: object) -> object:
    if isinstance(given, str) and given.startswith(_JSON):
        try:
            return json_text.read(unquote(given.removeprefix(_JSON)))
        except DataError as error:
            raise error.within(name) from None
    return None if given == _NONE else given


# Exact text for views and states, and the memory that makes a view an information state.


class Describer:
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


# OpenSpiel's state.


with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class Unanswerable(SetupError, pyspiel.SpielError):  # type: ignore[misc]
    """A question to which OpenSpiel's own games answer with a `SpielError`, as this is too."""


class Chance(NamedTuple):
    """The opening chance nodes. Each draws one digit of the seed, the highest first."""

    nodes: int
    outcomes: int
    label: str

    def __deepcopy__(self, memo: Any) -> "Chance":
        return self


ANY_SEED: Final = Chance(nodes=16, outcomes=256, label="seed byte")


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance draws the seed, and then the seats play. `clone` shares the fields' frozen values.

    Some methods that the base class offers are answered here, since it would call back from C++
    several times for each.
    """

    def __init__(self, game: Any, setup: Setup, chance: Chance, zero_sum: bool) -> None:
        super().__init__(game)
        self._setup, self._chance, self._zero_sum = setup, chance, zero_sum
        self._seed = 0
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

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._node is not None:
            raise Unanswerable("Only a chance node has chance outcomes: ask is_chance_node first.")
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
            self._node = self._node.after(action)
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
        """A state with `player`'s information state, new secrets and an empty `history`."""
        seat = check_seat(player, self._setup.players)
        fresh: SpielState = self.get_game().new_initial_state()
        drawn = bytes(int(sampler() * 256) % 256 for _ in range(ANY_SEED.nodes))
        if self._node is None:
            for byte in drawn[: self.move_number()]:
                fresh.apply_action(byte)
            return fresh
        state = self._setup.game.resample(self._node.view(seat), seed=int.from_bytes(drawn))
        fresh._node = Node(self._setup, state)
        fresh._recall = self._caught_up(seat).moved_to(fresh._node, seat)
        return fresh

    def __str__(self) -> str:
        if self._node is None:
            return f"seed so far: {self.history()}"
        return describe_state(to_saved(self._setup.game, "state", self._node.state))

    def __deepcopy__(self, memo: Any) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        # The base class finds the game by name, which a new process may not have registered.
        return _deserialised, (self.get_game(), self.serialize())

    def _caught_up(self, seat: int | None) -> Recall:
        assert self._recall
        assert self._node
        self._recall = self._recall.caught_up(seat, self.history(), self._node)
        return self._recall


def _deserialised(game: Any, text: str) -> Any:
    return game.deserialize_state(text)


# OpenSpiel's observers, all of which read views and so can show no secret.


with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

_NOT_DEALT = "not dealt yet"


def observer_for(setup: Setup, kind: Any) -> "Observer | None":
    """The observer of an `IIGObservationType`, or `None` if no view can give it."""
    is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    if not kind.public_info:
        return SecretsObserver(is_private) if is_private and not kind.perfect_recall else None
    return RecallObserver(is_private) if kind.perfect_recall else ViewObserver(is_private, setup)


class Observer:
    """A seat's view, or else a spectator's, as text alone."""

    def __init__(self, is_private: bool) -> None:
        self._is_private = is_private
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        raise Unanswerable(
            "Information states and private observations are only text, and have no tensor. "
            "Use observation_tensor."
        )

    def string_from(self, state: SpielState, player: int) -> str:
        node = state._node
        return self._text(state, node.view(self._seat(player))) if node else _NOT_DEALT

    def _text(self, state: SpielState, view: Any) -> str:
        return describe_view(view)

    def _seat(self, player: int) -> int | None:
        return player if self._is_private else None


class ViewObserver(Observer):
    """Adds the encoder's array, whose named parts are in `dict`."""

    def __init__(self, is_private: bool, setup: Setup) -> None:
        super().__init__(is_private)
        self.tensor = np.zeros(setup.encoder.size, np.float32)
        self.dict = {name: self.tensor[span] for name, span in setup.encoder.features.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        node = state._node
        self.tensor[:] = node.numbers(self._seat(player)) if node else 0


class RecallObserver(Observer):
    """Adds a digest of all that has been seen and done, which makes it an information state."""

    def _text(self, state: SpielState, view: Any) -> str:
        digest = state._caught_up(view.seat).memories[view.seat].digest
        return f"{describe_view(view)}\nrecall: {digest.hex()}"


class SecretsObserver(Observer):
    """Only the lines that a spectator's view lacks."""

    def _text(self, state: SpielState, view: Any) -> str:
        public = Observer(is_private=False).string_from(state, 0).split("\n")
        return "\n".join(line for line in describe_view(view).split("\n") if line not in public)
