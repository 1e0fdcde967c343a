"""Any game with an encoder as a PettingZoo environment, in which every seat is an agent."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe
from boardrules.core.shuffle import check_seed, derived_seed, random_seed
from boardrules.core.speech import refuse
from ._node import LOSS, Node, set_up

with needs_extra("pettingzoo"):
    import numpy as np
    import pettingzoo  # type: ignore[import-untyped]
    from gymnasium import spaces
    from numpy.typing import NDArray

    from . import _farama
    from ._farama import Info, OnIllegal

__all__ = ["Env", "ParallelEnv", "env", "parallel_env"]

_RenderMode: TypeAlias = Literal["ansi", "human"]
_Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    game_name: AnyGame | str,
    players: int | None = None,
    rules: object = None,
    render_mode: _RenderMode | None = None,
    *,
    on_illegal: OnIllegal = "raise",
) -> "Env":
    """An environment in which one agent acts at a time.

    Args:
        game_name: The game or variant, by name or as its `Game`.
        players: How many play. The default is two, or as many as the rules need.
        rules: The game's `Rules`.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints it at each step.
        on_illegal: With `"raise"`, an action that the mask forbids raises IllegalMove and changes
            nothing. With `"lose"`, it ends the game, with -1 for its agent and 0 for the others.

    >>> table = env("planetaire", players=3)
    >>> table.reset(seed=7)
    >>> table.agent_selection, table.last()[0]["action_mask"].nonzero()[0].tolist()
    ('player_0', [0])
    """
    return Env(game_name, players, rules, render_mode, on_illegal)


def parallel_env(
    game: AnyGame | str,
    players: int | None = None,
    rules: object = None,
    on_illegal: OnIllegal = "raise",
    render_mode: _RenderMode | None = None,
) -> "ParallelEnv":
    """An environment in which everyone who may act does so in one step.

    Args:
        game: The game or variant, by name or as its `Game`.
        players: How many play. The default is two, or as many as the rules need.
        rules: The game's `Rules`.
        on_illegal: With `"raise"`, an action that the mask forbids raises IllegalMove, and nobody
            moves. With `"lose"`, it ends the game, with -1 for its agent and 0 for the others.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints it at each step.

    >>> table = parallel_env("rakieta")
    >>> observations, infos = table.reset(seed=7)
    >>> observations, *_ = table.step({"player_0": 0})
    >>> [bool(seen["action_mask"].any()) for seen in observations.values()]
    [True, True]
    """
    return ParallelEnv(game, players, rules, on_illegal, render_mode)


class _Table:
    """What both kinds of environment have: an agent for each seat, their spaces, and a game."""

    def __init__(
        self,
        game: AnyGame | str,
        players: int | None,
        rules: object,
        render_mode: str | None,
        on_illegal: OnIllegal = "raise",
    ) -> None:
        modes = get_args(_RenderMode)
        self.render_mode = _farama.one_of("render_mode", render_mode, (*modes, None))
        self._illegal_loses = _farama.illegal_loses(on_illegal)
        self._setup = setup = set_up(game, players, rules)
        self._node: Node | None = None
        self._next_seed: int | None = None
        self._seats = {f"player_{seat}": seat for seat in range(setup.players)}
        self.metadata = {**_farama.metadata_of(setup, modes), "is_parallelizable": False}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        actions = setup.encoder.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_farama.observation_box(setup),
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
        """The encoded view under "observation", and the legal actions under "action_mask"."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """The encoder's actions."""
        return self.action_spaces[self._known(agent)]

    def render(self) -> str | None:
        """The view of the lowest seat that may act: returned for "ansi", printed for "human"."""
        view = self.render_mode and self._current().view(self._current().seat)
        return _farama.rendered(self.render_mode, view)

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, seed: int | None) -> Node:
        seed = self._next_seed if seed is None else check_seed(seed)
        seed = random_seed() if seed is None else seed
        node = self._setup.deal(seed)
        self._next_seed = derived_seed(seed, "next game")
        self.agents = list(self._seats)
        return node

    def _enter(self, node: Node) -> None:
        self._node = node
        if self.render_mode == "human":
            self.render()

    def _observation(self, agent: str, acting: Node | None) -> _Observation:
        """`acting` is the agent's own node, if the agent may act."""
        numbers = _farama.observation_of(acting or self._current(), self._seats[agent])
        return {"observation": numbers, "action_mask": _farama.mask_of(self._setup, acting)}

    def _penalties(self, offenders: set[str]) -> list[float]:
        return [LOSS if agent in offenders else 0.0 for agent in self._seats]

    def _current(self) -> Node:
        return _farama.started(self._node)

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self._seats:
            first, last = self.possible_agents[0], self.possible_agents[-1]
            raise SetupError(f"There is no agent {describe(agent)}: they are {first} to {last}.")
        return agent


class Env(_Table, pettingzoo.AECEnv):  # type: ignore[misc]
    """The agents `player_0`, `player_1`, ... are the seats, and act one at a time. See `env`.

    The only reward comes at the end: 1 for each winner and -1 for the rest. Everyone is then
    terminated, and `info` has the outcome's "reason" and "capped".
    """

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Deal as `new_game` does. With no `seed`, deal the next game of the last seed's series."""
        node = self._deal(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Info] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._enter(node)

    def step(self, action: SupportsIndex | None) -> None:
        """Play for `agent_selection`, or with `None` take it out of a finished game."""
        node = self._current()
        if not self._is_finished(self.agent_selection):
            if _farama.loses_for(node, action, self._illegal_loses):
                self._end(self._penalties({self.agent_selection}), _farama.FORFEIT)
            else:
                self._enter(node.after(action))
            return
        if action is not None or not self.agents:
            raise refuse("game_over")
        # A wrapper may have stopped this agent alone, and the others cannot play on without it.
        for agent in self.agents:
            self.truncations[agent] |= not self.terminations[agent]
        self._was_dead_step(None)

    def observe(self, agent: str) -> _Observation:
        """The agent's encoded view. Its mask is all 0 unless it is the agent that acts now."""
        node = self._current()
        acts = self._seats[self._known(agent)] == node.seat and not self._is_finished(agent)
        return self._observation(agent, node if acts else None)

    def last(self, observe: bool = True) -> tuple[_Observation | None, float, bool, bool, Info]:
        """The observation, reward, terminated, truncated and info of `agent_selection`."""
        self._current()
        return super().last(observe)  # type: ignore[no-any-return]

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """Each agent in turn, until all have left the finished game."""
        self._current()
        return super().agent_iter(max_iter)  # type: ignore[no-any-return]

    def _is_finished(self, agent: str) -> bool:
        """A wrapper may end an episode before the rules do, so the state cannot tell this."""
        return self.terminations.get(agent, True) or self.truncations[agent]

    def _enter(self, node: Node) -> None:
        self.agent_selection = self.possible_agents[node.seat or 0]
        if node.seat is None:
            self._end(node.rewards(), _farama.ending(node.outcome()))
        super()._enter(node)

    def _end(self, rewards: list[float], info: Info) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._accumulate_rewards()
        for agent in self.agents:
            self.terminations[agent] = True
            self.infos[agent] = dict(info)


class ParallelEnv(_Table, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The agents, rewards and endings of `Env`, with everyone acting at once. See `parallel_env`.

    An agent that must wait has a mask that is all 0. Its action is ignored, and may be left out.
    """

    def __init__(
        self,
        game: AnyGame | str,
        players: int | None,
        rules: object,
        on_illegal: OnIllegal,
        render_mode: str | None,
    ) -> None:
        super().__init__(game, players, rules, render_mode, on_illegal)
        self._acting: dict[str, Node] = {}

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, _Observation], dict[str, Info]]:
        """Deal as `new_game` does. With no `seed`, deal the next game of the last seed's series."""
        self._enter(self._deal(seed))
        return self._observations(), {agent: {} for agent in self._seats}

    def step(
        self, actions: Mapping[str, SupportsIndex | None]
    ) -> tuple[
        dict[str, _Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        """Play the action of each agent that may act, from the lowest seat up."""
        self._current()
        if not self.agents:
            raise refuse("game_over")
        if offenders := self._offenders(actions):
            self._acting = {}
            rewards, info = self._penalties(offenders), _farama.FORFEIT
        else:
            self._enter(node := self._after(actions))
            rewards, info = node.rewards(), _farama.ending(node.outcome())
        if not self._acting:
            self.agents = []
        return (
            self._observations(),
            dict(zip(self._seats, rewards, strict=True)),
            dict.fromkeys(self._seats, not self.agents),
            dict.fromkeys(self._seats, False),
            {agent: dict(info) for agent in self._seats},
        )

    def _offenders(self, actions: Mapping[str, object]) -> set[str]:
        """Check every action, and give the agents that lose for an illegal one."""
        if not isinstance(actions, Mapping):
            raise SetupError(f"step takes a dict of actions by agent, not {describe(actions)}.")
        for agent in actions:
            self._known(agent)
        offenders = set()
        for agent, node in self._acting.items():
            if agent not in actions:
                raise SetupError(f"{agent} must act in this step, and was given no action.")
            with _farama.blaming("agent", agent):
                if _farama.loses_for(node, actions[agent], self._illegal_loses):
                    offenders.add(agent)
        return offenders

    def _after(self, actions: Mapping[str, object]) -> Node:
        state = self.game_state
        for agent, node in self._acting.items():
            # Where seats race, a lower one may have made this move too late. That is no offence.
            with suppress(IllegalMove):
                state = self._setup.game.apply(state, node.move_for(actions[agent]), node.seat)
        return Node(self._setup, state)

    def _enter(self, node: Node) -> None:
        self._acting = {
            self.possible_agents[seat]: Node(self._setup, node.state, seat)
            for seat in self._setup.game.to_move(node.state)
        }
        super()._enter(node)

    def _observations(self) -> dict[str, _Observation]:
        return {agent: self._observation(agent, self._acting.get(agent)) for agent in self._seats}
