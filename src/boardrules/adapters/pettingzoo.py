"""Any game with an encoder as a PettingZoo AEC environment. See docs/training.md."""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias

from boardrules.adapters._node import Node, set_up
from boardrules.core.encoding import Encoder
from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.shuffle import check_seed, derived_seed, random_seed
from boardrules.core.wording.phrases import describe

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import logger, spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

__all__ = ["Env", "env"]

_RenderMode: TypeAlias = Literal["ansi", "human"] | None


def env(
    game_name: AnyGame | str,
    players: int | None = None,
    rules: Any = None,
    render_mode: _RenderMode = None,
) -> "Env":
    """An environment for a game or its name: by default for two players and the usual rules."""
    return Env(game_name, players, rules, render_mode)


class Env(AECEnv):  # type: ignore[misc]
    """Agents `player_0`, `player_1`, ... are the seats. Made by `env`.

    An observation has the encoded view as "observation", and an "action_mask". The only reward
    comes at the end: 1 for each winner and -1 for the rest. A game stopped by a cap is truncated.
    """

    def __init__(
        self, game: AnyGame | str, players: int | None, rules: Any, render_mode: _RenderMode
    ) -> None:
        super().__init__()
        if render_mode not in ("ansi", "human", None):
            raise SetupError(
                f'render_mode must be "ansi", "human" or None, not {describe(render_mode)}.'
            )
        self._setup = set_up(game, players, rules)
        self._node: Node | None = None
        self._next_seed: int | None = None
        self._seats = {f"player_{seat}": seat for seat in range(self._setup.players)}
        self.render_mode = render_mode
        self.metadata = {
            "name": f"boardrules_{self._setup.game.name}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        actions, size = self.encoder.action_count, self.encoder.size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def encoder(self) -> Encoder[Any, Any]:
        """Turns actions into moves and back, and names the parts of an observation."""
        return self._setup.encoder

    @property
    def game_state(self) -> Any:
        """The library's own state, with every secret: for `observe`, `score` and the rest."""
        return self._current().state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_game` does. With no `seed`, the next of a series that the last one began."""
        if seed is None:
            seed = random_seed() if self._next_seed is None else self._next_seed
        self._next_seed = derived_seed(check_seed(seed), "next game")
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._enter(self._setup.deal(seed))

    def step(self, action: SupportsIndex | None) -> None:
        """Play for `agent_selection`. An illegal action raises IllegalMove and changes nothing."""
        node = self._current()
        if node.seat is None and action is None and self.agents:
            self._was_dead_step(None)
        else:
            self._enter(node.after(action))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        node, seat = self._current(), self._seats[self._known(agent)]
        mask = np.zeros(self.encoder.action_count, np.int8)
        if seat == node.seat:
            mask[list(node.moves())] = 1
        numbers = self.encoder.encode_view(node.view(seat))
        return {"observation": np.frombuffer(numbers, np.float32), "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._current()
        return super().last(observe)  # type: ignore[no-any-return]

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._current()
        return super().agent_iter(max_iter)  # type: ignore[no-any-return]

    def render(self) -> str | None:
        """The view of the seat that acts, as text: returned for "ansi", printed for "human"."""
        if self.render_mode is None:
            logger.warn('Nothing to render: make the environment with render_mode="ansi".')
            return None
        node = self._current()
        text = str(node.view(node.seat))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _enter(self, node: Node) -> None:
        self._node = node
        self.agent_selection = self.possible_agents[node.seat or 0]
        if node.seat is None:
            outcome = self._setup.game.outcome(node.state)
            ended = self.truncations if outcome and outcome.capped else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
            self.rewards = dict(zip(self.agents, node.rewards(), strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _current(self) -> Node:
        if self._node is None:
            raise SetupError("There is no game yet: call reset() first.")
        return self._node

    def _known(self, agent: str) -> str:
        if agent not in self._seats:
            first, last = self.possible_agents[0], self.possible_agents[-1]
            raise SetupError(f"There is no agent {describe(agent)}: they are {first} to {last}.")
        return agent
