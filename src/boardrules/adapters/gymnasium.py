"""Any game with an encoder as a Gymnasium environment, in which one learner plays against bots."""

import re
from collections.abc import Sequence
from typing import Any, SupportsIndex

from boardrules.core.encoding import Encoder
from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe
from boardrules.core.shuffle import check_seed
from boardrules.core.speech import refuse
from boardrules.core.values import Between, as_int

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
    from numpy.typing import ArrayLike, NDArray

    from boardrules.adapters import _farama
    from boardrules.adapters._farama import Info, OnIllegal, RenderMode
    from boardrules.adapters._learner import (
        Episodes,
        Lineup,
        Opponents,
        PureEngine,
        fastest_engine,
        line_up,
    )

__all__ = ["Env", "VectorEnv", "env", "vector_env"]

_NUM_ENVS = Between(1, 100_000)


def env(
    game: AnyGame | str,
    players: int | None = None,
    rules: Any = None,
    opponents: Opponents = "random",
    on_illegal: OnIllegal = "raise",
    *,
    seat: int | None = None,
    render_mode: RenderMode = None,
) -> "Env":
    """An environment in which one learner plays against bots.

    Args:
        game: The game or variant, by name or as its `Game`.
        players: How many play, the learner included. The default is two, or as many as a list
            of `opponents` implies.
        rules: The game's `Rules`.
        opponents: A bot for all the other seats, by name or as a function of `(view, moves, rng)`.
            A list gives one for each, starting at the seat after the learner's.
        on_illegal: With `"raise"`, an action that the mask forbids raises IllegalMove and changes
            nothing. With `"lose"`, it ends the game with a reward of -1.
        seat: The learner's seat. By default it is each game's seed modulo `players`.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints it at each step.

    >>> table = env("planetaire", opponents="greedy")
    >>> observation, info = table.reset(seed=8)
    >>> info["seat"], table.action_masks().nonzero()[0].tolist()
    (0, [0])
    """
    lineup = line_up(game, players, rules, opponents, seat)
    return Env(lineup, on_illegal, render_mode)


def vector_env(
    game: AnyGame | str,
    num_envs: int,
    players: int | None = None,
    rules: Any = None,
    opponents: Opponents = "random",
    on_illegal: OnIllegal = "raise",
    *,
    seat: int | None = None,
    render_mode: RenderMode = None,
) -> "VectorEnv":
    """`num_envs` copies of `env`, from 1 to 100,000, which step together.

    It runs on the compiled kernel if the `batch` extra is installed, the kernel plays this game,
    and every opponent is `"random"` or `"swift"`. The episodes are the same either way.

    >>> tables = vector_env("rakieta", 3, opponents=["greedy", "random"])
    >>> observations, infos = tables.reset(seed=0)
    >>> infos["seat"].tolist(), tables.action_masks().shape
    ([0, 1, 2], (3, 20))
    """
    lineup = line_up(game, players, rules, opponents, seat)
    return VectorEnv(lineup, _NUM_ENVS.check(num_envs, "num_envs"), on_illegal, render_mode)


class Env(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """One learner against bots. See `env`.

    An observation is the learner's encoded view, and `info` has its "seat" and "action_mask". The
    only reward comes at the end: 1 for a win and -1 otherwise. The episode is then terminated,
    and `info` also has the outcome's "reason" and "capped".
    """

    def __init__(self, lineup: Lineup, on_illegal: OnIllegal, render_mode: RenderMode) -> None:
        setup = lineup.setup
        self._episodes = Episodes(lineup, PureEngine(lineup), 1)
        self._illegal_loses = _farama.illegal_loses(on_illegal)
        self.render_mode: RenderMode = _farama.check_render_mode(render_mode)
        self.metadata = _farama.metadata_of(setup)
        self.observation_space = _farama.observation_box(setup)
        self.action_space = gymnasium.spaces.Discrete(setup.encoder.action_count)
        self.spec = EnvSpec(
            id="boardrules/" + re.sub(r"\W", "_", setup.game.name) + "-v0",
            entry_point=f"{__name__}:env",
            vector_entry_point=f"{__name__}:vector_env",
            kwargs={
                "game": setup.game,
                "players": setup.players,
                "rules": setup.rules,
                "opponents": lineup.opponents,
                "on_illegal": on_illegal,
                "seat": lineup.seat,
                "render_mode": render_mode,
            },
        )

    @property
    def encoder(self) -> Encoder[Any, Any]:
        """Turns actions into moves and back, and names the parts of an observation."""
        return self._episodes.lineup.setup.encoder

    @property
    def game_state(self) -> Any:
        """The library's own state, with every secret: for `observe`, `score` and the rest."""
        return self._episodes.engine.node(0).state

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is legal now. All are 0 once the episode is over."""
        mask: NDArray[np.int8] = self._episodes.engine.masks()[0]
        return np.zeros_like(mask) if self._episodes.is_over[0] else mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Info]:
        """Deal as `new_game` does, and let the bots play until it is the learner's turn.

        With no `seed`, or if the game ends before then, deal the next of the last seed's series.
        """
        super().reset(seed=None if seed is None else check_seed(seed))
        self._episodes.seeds[0].restart(seed)
        self._episodes.begin([0])
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.float32], float, bool, bool, Info]:
        """Play the learner's action, and let the bots play until it is the learner's turn again."""
        node = self._episodes.engine.node(0)
        if self._episodes.is_over[0]:
            raise refuse("game_over")
        loses = _farama.loses_for(node, action, self._illegal_loses)
        ends = self._episodes.step(np.array([as_int(action)]), np.array([loses]))
        reward, ending = ends.get(0, (0.0, {}))
        observation, info = self._report()
        return observation, reward, bool(ends), False, info | ending

    def render(self) -> Any:
        """The learner's view as text: returned for "ansi", and printed for "human"."""
        return _farama.rendered(self.render_mode, self._episodes.view(0))

    def _report(self) -> tuple[NDArray[np.float32], Info]:
        if self.render_mode == "human":
            self.render()
        info = {"seat": int(self._episodes.seats[0]), "action_mask": self.action_masks()}
        return self._episodes.engine.observations()[0], info


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.float32], ArrayLike, NDArray[Any]]):
    """Many of `Env`, with a row for each. See `vector_env`.

    As is usual in Gymnasium, the step after an episode's end ignores that row's action, and begins
    its next episode.
    """

    def __init__(
        self, lineup: Lineup, num_envs: int, on_illegal: OnIllegal, render_mode: RenderMode
    ) -> None:
        setup = lineup.setup
        self._illegal_loses = _farama.illegal_loses(on_illegal)
        self.render_mode: RenderMode = _farama.check_render_mode(render_mode)
        engine = fastest_engine(lineup, num_envs)
        self._episodes = Episodes(lineup, engine, num_envs)
        self.is_compiled: bool = not isinstance(engine, PureEngine)
        """Whether the games run on the compiled kernel."""
        self._masks: NDArray[np.int8] | None = None
        self.num_envs = num_envs
        self.metadata = {**_farama.metadata_of(setup), "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = _farama.observation_box(setup)
        self.single_action_space = gymnasium.spaces.Discrete(setup.encoder.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def encoder(self) -> Encoder[Any, Any]:
        """Turns actions into moves and back, and names the parts of an observation."""
        return self._episodes.lineup.setup.encoder

    @property
    def game_states(self) -> tuple[Any, ...]:
        """The library's own state in each row, with every secret."""
        return tuple(self._episodes.engine.node(row).state for row in range(self.num_envs))

    def action_masks(self) -> NDArray[np.int8]:
        """A row for each game, with 1 for each legal action. A finished game accepts them all."""
        return _farama.started(self._masks).copy()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.float32], Info]:
        """Reset each row as `Env` does, with `seed + row` or with its own entry of a list.

        `options={"reset_mask": flags}` resets only the rows whose flag is true.
        """
        seeds, chosen = self._seeds_from(seed), self._rows_from(options)
        super().reset(seed=seeds[0])
        for row in chosen:
            self._episodes.seeds[row].restart(seeds[row])
        self._episodes.begin(chosen)
        return self._report()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Play one action in each row. If one raises IllegalMove, no row has changed."""
        episodes, finished = self._episodes, self._episodes.is_over.nonzero()[0].tolist()
        numbers = self._one_each(actions, "iu", "step takes a whole number")
        ends = episodes.step(numbers.astype(np.int64), self._forfeits(numbers))
        if finished:
            episodes.begin(finished)
        observations, infos = self._report()
        rewards = np.zeros(self.num_envs)
        for row, (reward, ending) in ends.items():
            rewards[row] = reward
            infos = self._add_info(infos, ending, row)
        return observations, rewards, episodes.is_over.copy(), np.zeros(self.num_envs, bool), infos

    def render(self) -> Any:
        """Each learner's view as text: returned for "ansi", and printed for "human"."""
        views = map(self._episodes.view, range(self.num_envs))
        return tuple(_farama.rendered(self.render_mode, view) for view in views)

    def _forfeits(self, actions: NDArray[Any]) -> NDArray[np.bool_]:
        """The rows that lose for an illegal action. This raises if one may not."""
        masks, episodes = _farama.started(self._masks), self._episodes
        is_in_space = (actions >= 0) & (actions < masks.shape[1])
        is_legal = is_in_space & masks[np.arange(len(masks)), actions * is_in_space].astype(bool)
        forfeits: NDArray[np.bool_] = ~(is_legal | episodes.is_over)
        for row in np.flatnonzero(forfeits & ~(is_in_space & self._illegal_loses)).tolist():
            with _farama.blaming("env", row):
                episodes.engine.node(row).move_for(actions[row])
        return forfeits

    def _report(self) -> tuple[NDArray[np.float32], Info]:
        episodes = self._episodes
        self._masks = episodes.engine.masks()
        self._masks[episodes.is_over] = 1
        if self.render_mode == "human":
            self.render()
        infos: Info = {"seat": episodes.seats.copy(), "action_mask": self.action_masks()}
        infos |= {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
        return episodes.engine.observations(), infos

    def _seeds_from(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if as_int(seed) is not None or not isinstance(seed, list | tuple | range | np.ndarray):
            seed = range(first := check_seed(seed), first + self.num_envs)
        if len(seed) != self.num_envs:
            raise SetupError(f"reset takes one seed or a list of {self.num_envs}, not {len(seed)}.")
        return [None if each is None else check_seed(each) for each in seed]

    def _rows_from(self, options: dict[str, Any] | None) -> list[int]:
        if not options or "reset_mask" not in options:
            return list(range(self.num_envs))
        _farama.started(self._masks)
        flags = self._one_each(options["reset_mask"], "b", "reset_mask has a bool")
        return np.flatnonzero(flags).tolist()

    def _one_each(self, given: Any, kinds: str, wanted: str) -> NDArray[Any]:
        """An array with an entry for each row, whose dtype is of one of NumPy's `kinds`."""
        try:
            array = np.asarray(given)
        except ValueError:
            found = describe(given)
        else:
            if array.shape == (self.num_envs,) and array.dtype.kind in kinds:
                return array
            found = f"{array.dtype} values of shape {array.shape}"
        raise SetupError(f"{wanted} for each of the {self.num_envs} environments, not {found}.")
