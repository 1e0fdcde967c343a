"""OpenSpiel's state, and its observers, all of which read views and so can show no secret."""

from collections.abc import Callable
from random import Random
from typing import Any, Final, NamedTuple

from boardrules.adapters._node import Node, Setup
from boardrules.adapters._recall import Recall, describe_state, describe_view, lookalike
from boardrules.core.documents import to_saved
from boardrules.core.encoding import refuse
from boardrules.core.errors import IllegalMove, SetupError, needs_extra
from boardrules.core.values import check_seat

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
