"""Any game with an encoder as a Gymnasium environment, in which one learner plays against bots.

Importing this registers each installed game as `boardrules/NAME-v0`, for `gymnasium.make`.
"""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, get_args

from boardrules.core.documents import from_data, to_data
from boardrules.core.encoding import Encoder
from boardrules.core.errors import BoardRulesError, SetupError, needs_extra
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import describe
from boardrules.core.registry import game_names, get_game, resolve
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

    from . import _farama
    from ._farama import Info, OnIllegal
    from ._learner import Episodes, Lineup, Opponents, PureEngine, fastest_engine, line_up

__all__ = ["Env", "VectorEnv", "env", "vector_env"]

_RenderMode: TypeAlias = Literal["ansi", "ansi_list", "human"]
_Observation: TypeAlias = NDArray[np.float32]

_NUM_ENVS: Final = Between(1, 100_000)
_MOST_STEPS: Final = Between(1, 2**63 - 1)
_UNKNOWN_SEED: Final = -1
"""What Gymnasium gives as `np_random_seed` once `np_random` has been set."""


def env(
    game: AnyGame | str,
    players: int | None = None,
    rules: object = None,
    opponents: Opponents = "random",
    on_illegal: OnIllegal = "raise",
    *,
    seat: int | None = None,
    render_mode: _RenderMode | None = None,
) -> "Env":
    """An environment in which one learner plays against bots.

    Args:
        game: The game or variant, by name or as its `Game`.
        players: How many play, the learner included. The default is two, or as many as the rules
            or a list of `opponents` need.
        rules: The game's `Rules`, or their `to_data`, as a spec holds them.
        opponents: A bot for all the other seats, by name or as a function of `(view, moves, rng)`.
            A list gives one for each, starting at the seat after the learner's.
        on_illegal: With `"raise"`, an action that the mask forbids raises IllegalMove and changes
            nothing. With `"lose"`, it ends the game with a reward of -1.
        seat: The learner's seat. By default it is each game's seed modulo `players`.
        render_mode: `"ansi"` makes `render` return text, `"ansi_list"` the text of each step
            since it was last called, and `"human"` prints it at each step.

    >>> table = env("planetaire", opponents="greedy")
    >>> observation, info = table.reset(seed=8)
    >>> info["seat"], table.action_masks().nonzero()[0].tolist()
    (0, [0])
    """
    lineup = _line_up(game, players, rules, opponents, seat)
    return Env(lineup, on_illegal, render_mode)


def vector_env(
    game: AnyGame | str,
    num_envs: int,
    players: int | None = None,
    rules: object = None,
    opponents: Opponents = "random",
    on_illegal: OnIllegal = "raise",
    *,
    seat: int | None = None,
    render_mode: _RenderMode | None = None,
    max_episode_steps: int | None = None,
) -> "VectorEnv":
    """`num_envs` copies of `env`, from 1 to 100,000, which step together.

    It runs on the compiled kernel if the `batch` extra is installed, the kernel plays this game,
    and every opponent is `"random"` or `"swift"`. The episodes are the same either way.
    `max_episode_steps` truncates them, as Gymnasium's `TimeLimit` does.

    >>> tables = vector_env("rakieta", 3, opponents=["greedy", "random"])
    >>> observations, infos = tables.reset(seed=0)
    >>> infos["seat"].tolist(), tables.action_masks().shape
    ([0, 1, 2], (3, 20))
    """
    lineup = _line_up(game, players, rules, opponents, seat)
    return VectorEnv(lineup, num_envs, on_illegal, render_mode, max_episode_steps)


class _Learning:
    """What both kinds of environment have: episodes, a spec, and a picture of each row."""

    _episodes: Episodes

    def __init__(
        self, lineup: Lineup, on_illegal: OnIllegal, render_mode: str | None, **more: object
    ) -> None:
        setup, modes = lineup.setup, get_args(_RenderMode)
        self._illegal_loses = _farama.illegal_loses(on_illegal)
        self.render_mode = _farama.one_of("render_mode", render_mode, (*modes, None))
        self.metadata = _farama.metadata_of(setup, modes)
        self._frames: dict[int, list[str]] = {}
        arguments = {
            "game": setup.game,
            "players": setup.players,
            "rules": setup.rules,
            "opponents": list(lineup.opponents),
            "on_illegal": on_illegal,
            "seat": lineup.seat,
            "render_mode": render_mode,
        }
        self.spec = dataclasses.replace(_register(_name_of(setup.game)), kwargs=arguments | more)

    @property
    def spec(self) -> EnvSpec | None:
        """How to make this environment again. It becomes JSON unless an opponent is a function."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        # `gymnasium.make` sets a spec of its own, with the arguments as its caller gave them.
        self._spec = spec and dataclasses.replace(spec, kwargs=_as_data(spec.kwargs))

    @property
    def encoder(self) -> Encoder[Any, Any]:
        """Turns actions into moves and back, and names the parts of an observation."""
        return self._episodes.lineup.setup.encoder

    def _rendered(self, row: int) -> str | list[str] | None:
        if self.render_mode == "ansi_list":
            return self._frames.pop(row, [])
        return _farama.rendered(self.render_mode, self._episodes.view(row))

    def _begin(self, rows: Sequence[int]) -> None:
        self._episodes.begin(rows)
        for row in rows:
            self._frames.pop(row, None)

    def _show(self, rows: Sequence[int]) -> None:
        if self.render_mode == "human":
            for row in rows:
                self._rendered(row)
        elif self.render_mode == "ansi_list":
            for row in rows:
                self._frames.setdefault(row, []).append(str(self._episodes.view(row)))


class Env(_Learning, gymnasium.Env[_Observation, SupportsIndex]):
    """One learner against bots. See `env`.

    An observation is the learner's encoded view, and `info` has its "seat" and "action_mask". The
    only reward comes at the end: 1 for a win and -1 otherwise. The episode is then terminated,
    and `info` also has the outcome's "reason" and "capped".
    """

    def __init__(self, lineup: Lineup, on_illegal: OnIllegal, render_mode: str | None) -> None:
        self._episodes = Episodes(lineup, PureEngine(lineup), 1)
        super().__init__(lineup, on_illegal, render_mode)
        self.observation_space = _farama.observation_box(lineup.setup)
        self.action_space = gymnasium.spaces.Discrete(self.encoder.action_count)

    @property
    def game_state(self) -> Any:
        """The library's own state, with every secret: for `observe`, `score` and the rest."""
        return self._episodes.engine.node(0).state

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is legal now. All are 0 once the episode is over."""
        mask: NDArray[np.int8] = self._episodes.engine.masks()[0]
        return np.zeros_like(mask) if self._episodes.is_over[0] else mask

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[_Observation, Info]:
        """Deal as `new_game` does, and let the bots play until it is the learner's turn.

        The first deal is that of `np_random_seed`, and `np_random` draws each later one's seed.
        """
        super().reset(seed=None if seed is None else check_seed(seed))
        chance = self._episodes.chance
        is_first = (seed is not None or not chance) and self.np_random_seed != _UNKNOWN_SEED
        chance[0] = self.np_random_seed if is_first else self.np_random
        self._begin([0])
        self._np_random = np.random.default_rng(chance[0])  # the very generator that dealt
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, Info]:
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
        """The learner's view as text, in the way that `render_mode` asks."""
        return self._rendered(0)

    def _report(self) -> tuple[_Observation, Info]:
        self._show([0])
        info = {"seat": int(self._episodes.seats[0]), "action_mask": self.action_masks()}
        return self._episodes.engine.observations()[0], info


class VectorEnv(_Learning, gymnasium.vector.VectorEnv[_Observation, ArrayLike, NDArray[Any]]):
    """Many of `Env`, with a row for each. See `vector_env`.

    As is usual in Gymnasium, the step after an episode's end ignores that row's action, and begins
    its next episode.
    """

    def __init__(
        self,
        lineup: Lineup,
        num_envs: int,
        on_illegal: OnIllegal,
        render_mode: str | None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = rows = _NUM_ENVS.check(num_envs, "num_envs")
        # `gymnasium.make` takes -1, too, for no limit.
        is_limited = max_episode_steps is not None and as_int(max_episode_steps) != -1
        limit = _MOST_STEPS.check(max_episode_steps, "max_episode_steps") if is_limited else None
        engine = fastest_engine(lineup, rows)
        self._episodes = Episodes(lineup, engine, rows)
        super().__init__(lineup, on_illegal, render_mode, num_envs=rows, max_episode_steps=limit)
        self.is_compiled: bool = not isinstance(engine, PureEngine)
        """Whether the games run on the compiled kernel."""
        self._most_steps = limit or _MOST_STEPS.high
        self._masks: NDArray[np.int8] | None = None
        self.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP
        self.single_observation_space = _farama.observation_box(lineup.setup)
        self.single_action_space = gymnasium.spaces.Discrete(self.encoder.action_count)
        self.observation_space = batch_space(self.single_observation_space, rows)
        self.action_space = batch_space(self.single_action_space, rows)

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
        options: Info | None = None,
    ) -> tuple[_Observation, Info]:
        """Reset each row as `Env` does, with `seed + row` or with its own entry of a list.

        `options={"reset_mask": flags}` resets only the rows whose flag is true.
        """
        seeds, chosen = self._seeds_from(seed), self._rows_from(options)
        super().reset(seed=seeds[0])
        chance, rows, first = self._episodes.chance, range(self.num_envs), self.np_random_seed
        if first is None or first == _UNKNOWN_SEED:
            chance |= dict.fromkeys(rows, self.np_random)
        elif not chance:
            chance |= {row: first + row for row in rows}
        chance |= {row: each for row in chosen if (each := seeds[row]) is not None}
        if as_int(seed) is None and None not in seeds:
            self._np_random_seed = tuple(seeds)  # type: ignore[assignment]  # as SyncVectorEnv's
        self._begin(chosen)
        return self._report(chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Play one action in each row. If one raises IllegalMove, no row has changed."""
        episodes, finished = self._episodes, self._episodes.is_over.nonzero()[0].tolist()
        numbers = self._one_each(actions, "iu", "step takes a whole number")
        ends = episodes.step(numbers.astype(np.int64), self._forfeits(numbers))
        if finished:
            self._begin(finished)
        observations, infos = self._report(range(self.num_envs))
        rewards = np.zeros(self.num_envs)
        for row, (reward, ending) in ends.items():
            rewards[row] = reward
            infos = self._add_info(infos, ending, row)
        terminated, truncated = episodes.is_over.copy(), episodes.steps >= self._most_steps
        episodes.is_over |= truncated
        return observations, rewards, terminated, truncated, infos

    def render(self) -> Any:
        """Each learner's view as text, in the way that `render_mode` asks."""
        return tuple(map(self._rendered, range(self.num_envs)))

    def _forfeits(self, actions: NDArray[np.int64]) -> NDArray[np.bool_]:
        """The rows that lose for an illegal action. This raises if one may not."""
        masks, episodes = _farama.started(self._masks), self._episodes
        is_in_space = (actions >= 0) & (actions < masks.shape[1])
        is_legal = is_in_space & masks[np.arange(len(masks)), actions * is_in_space].astype(bool)
        forfeits: NDArray[np.bool_] = ~(is_legal | episodes.is_over)
        for row in np.flatnonzero(forfeits & ~(is_in_space & self._illegal_loses)).tolist():
            with _farama.blaming("env", row):
                episodes.engine.node(row).move_for(actions[row])
        return forfeits

    def _report(self, changed: Sequence[int]) -> tuple[_Observation, Info]:
        episodes = self._episodes
        self._masks = episodes.engine.masks()
        self._masks[episodes.is_over] = 1
        self._show(changed)
        infos: Info = {"seat": episodes.seats.copy(), "action_mask": self.action_masks()}
        infos |= {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
        return episodes.engine.observations(), infos

    def _seeds_from(self, seed: object) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if as_int(seed) is not None or not isinstance(seed, list | tuple | range | np.ndarray):
            seed = range(first := check_seed(seed), first + self.num_envs)
        if len(seed) != self.num_envs:
            raise SetupError(f"reset takes one seed or a list of {self.num_envs}, not {len(seed)}.")
        return [None if each is None else check_seed(each) for each in seed]

    def _rows_from(self, options: Info | None) -> list[int]:
        if not options or "reset_mask" not in options:
            return list(range(self.num_envs))
        _farama.started(self._masks)
        flags = self._one_each(options["reset_mask"], "b", "reset_mask has a bool")
        return np.flatnonzero(flags).tolist()

    def _one_each(self, given: object, kinds: str, wanted: str) -> NDArray[Any]:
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


# Specs, which hold plain data, and Gymnasium's registry.


class _Uninstalled(str):
    """The name of a game that no entry point gives. It takes the game along to other processes."""

    game: AnyGame


def _name_of(game: AnyGame) -> str:
    if game.name in _INSTALLED and get_game(game.name) is game:
        return game.name
    name = _Uninstalled(game.name)
    name.game = game
    return name


def _as_data(arguments: Info) -> Info:
    data = dict(arguments)
    if isinstance(data.get("game"), Game):
        data["game"] = _name_of(data["game"])
    if not isinstance(data.get("rules"), Mapping | None):
        with suppress(BoardRulesError):  # another package's rules may have no JSON
            data["rules"] = to_data(data["rules"])
    return data


def _line_up(
    game: AnyGame | str, players: int | None, rules: object, opponents: Opponents, seat: int | None
) -> Lineup:
    """From a caller's arguments, or from a spec's."""
    if type(game) is str and (spec := gymnasium.registry.get(_id_of(game))):
        game = spec.kwargs["game"] if spec.kwargs.get("game") == game else game
    found = game.game if isinstance(game, _Uninstalled) else resolve(game)
    if isinstance(rules, dict) and "kind" in rules:
        rules = from_data(rules, found.rules_type, game=found)
    return line_up(found, players, rules, opponents, seat)


def _id_of(name: str) -> str:
    return "boardrules/" + re.sub(r"\W", "_", name) + "-v0"


def _register(name: str) -> EnvSpec:
    """An installed game keeps its id. Of other games with one name, the latest has it."""
    known = gymnasium.registry.get(id_ := _id_of(name))
    if not known or isinstance(known.kwargs.get("game"), _Uninstalled):
        gymnasium.registry.pop(id_, None)
        gymnasium.register(
            id_,
            f"{__name__}:env",
            vector_entry_point=f"{__name__}:vector_env",
            kwargs={"game": name},
        )
    return gymnasium.spec(id_)


_INSTALLED: Final = {name: _register(name) for name in game_names()}
