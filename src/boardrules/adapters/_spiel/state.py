"""OpenSpiel's state."""

from collections.abc import Callable
from typing import Any, Final

from boardrules.adapters._node import Node, Setup
from boardrules.adapters._spiel.recall import Recall, describe_state
from boardrules.core.encoding import refuse
from boardrules.core.errors import IllegalMove, needs_extra
from boardrules.core.numbers import check_seat
from boardrules.core.saving.kinds import to_saved

with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

CHANCE_NODES: Final = 16
"""Each draws a byte of the seed, the highest first."""
CHANCE_OUTCOMES: Final = 256

_OUTCOMES = tuple((byte, 1 / CHANCE_OUTCOMES) for byte in range(CHANCE_OUTCOMES))
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Chance draws the seed, and then the seats play. `clone` shares the fields' frozen values."""

    def __init__(self, game: Any, setup: Setup) -> None:
        super().__init__(game)
        self._setup = setup
        self._seed = b""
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
        return list(_OUTCOMES) if self._node is None else []

    def legal_actions(self, player: int | None = None) -> list[int]:
        # Answered here, since the base class would call back from C++ five times.
        if self._node is None:
            return list(range(CHANCE_OUTCOMES))
        return sorted(self._node.moves()) if player in (None, self._node.seat) else []

    _legal_actions = legal_actions

    def _apply_action(self, action: int) -> None:
        if self._node is not None:
            self._node = self._node.after(action)
            return
        if not 0 <= action < CHANCE_OUTCOMES:
            raise refuse("no_such_action", last=CHANCE_OUTCOMES - 1, given=action)
        self._seed += bytes([action])
        if len(self._seed) == CHANCE_NODES:
            self._node = self._setup.deal(int.from_bytes(self._seed))
            self._recall = Recall(self._node, CHANCE_NODES)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"seed byte {action}"
        # What an action means may depend on the view, and before the deal there is none.
        node = self._node or self._setup.deal(0)
        try:
            return str(self._setup.encoder.decode_move(action, node.view(player)))
        except IllegalMove:
            return f"action {action}"

    def returns(self) -> list[float]:
        return self._node.rewards() if self._node else [0.0] * self._setup.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state with `player`'s information state, new secrets and an empty `history`."""
        seat = check_seat(player, self._setup.players)
        fresh: SpielState = self.get_game().new_initial_state()
        drawn = bytes(int(sampler() * 256) % 256 for _ in range(CHANCE_NODES))
        if self._node is None:
            for byte in drawn[: len(self._seed)]:
                fresh.apply_action(byte)
            return fresh
        state = self._setup.game.resample(self._node.view(seat), seed=int.from_bytes(drawn))
        fresh._node = Node(self._setup, state)
        fresh._recall = self._caught_up(seat).moved_to(fresh._node, seat)
        return fresh

    def __str__(self) -> str:
        if self._node is None:
            return f"seed so far: {list(self._seed)}"
        return describe_state(to_saved(self._setup.game, "state", self._node.state))

    def _caught_up(self, seat: int | None) -> Recall:
        assert self._recall
        assert self._node
        self._recall = self._recall.caught_up(seat, self.history(), self._node)
        return self._recall
