"""OpenSpiel's state."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from boardrules.adapters._node import Node, Setup
from boardrules.adapters._spiel.recall import Recall, describe_state
from boardrules.core.encoding import refuse
from boardrules.core.errors import IllegalMove, SetupError, needs_extra
from boardrules.core.numbers import check_seat
from boardrules.core.saving.kinds import to_saved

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
