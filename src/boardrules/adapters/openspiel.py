"""Any game with an encoder as an OpenSpiel game. See docs/training.md.

Importing this registers each installed game as `boardrules_NAME`, for `pyspiel.load_game`. Its
parameters are `players` and the fields of its `Rules`.
"""

import warnings
from collections.abc import Mapping
from typing import Any

from boardrules.adapters._node import LOSS, WIN, set_up, usual_players
from boardrules.adapters._spiel.observer import Observer, observer_for
from boardrules.adapters._spiel.parameters import to_parameters, to_rules
from boardrules.adapters._spiel.state import CHANCE_NODES, CHANCE_OUTCOMES, SpielState
from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.registry import game_names, get_game

with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

__all__ = ["load"]

# OpenSpiel adds the chance nodes to this, in 32 bits.
_LONGEST_GAME = 2**31 - 1 - CHANCE_NODES


def load(game_name: AnyGame | str, players: int | None = None, rules: Any = None) -> Any:
    """The `pyspiel.Game` for a game or its name, which it registers if need be.

    Unlike `pyspiel.load_game` it takes a `Rules`, and so options such as a deck.
    """
    setup = set_up(game_name, players, rules)
    parameters = {"players": setup.players, **to_parameters(setup.game, setup.rules)}
    return pyspiel.load_game(_register(setup.game), parameters)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: AnyGame, game_type: Any, parameters: Mapping[str, Any]) -> None:
        options = {name: value for name, value in parameters.items() if name != "players"}
        self._setup = setup = set_up(game, parameters["players"], to_rules(game, options))
        info = pyspiel.GameInfo(
            num_distinct_actions=setup.encoder.action_count,
            max_chance_outcomes=CHANCE_OUTCOMES,
            num_players=setup.players,
            min_utility=LOSS,
            max_utility=WIN,
            max_game_length=min(setup.encoder.longest_game, _LONGEST_GAME),
        )
        super().__init__(game_type, info, parameters)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._setup)

    def max_chance_nodes_in_history(self) -> int:
        return CHANCE_NODES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer | None:
        # With no type, C++ passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError("This game's observers take no parameters.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return observer_for(self._setup, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self._setup.game, self._setup.players, self._setup.rules)


def _register(game: AnyGame) -> str:
    name = f"boardrules_{game.name}"
    game_type = pyspiel.GameType(
        short_name=name,
        long_name=f"boardrules {game.name}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        # Even with two players the sum is not fixed, since they can share a win.
        utility=pyspiel.GameType.Utility.GENERAL_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        min_num_players=game.player_counts[0],
        max_num_players=game.player_counts[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": usual_players(game),
            **to_parameters(game, game.rules_type()),
        },
    )
    # A class, not a function: OpenSpiel lets go of it after Python has shut down, which only an
    # object that is never freed survives.
    maker = type(name, (), {"__new__": lambda _, given: _SpielGame(game, game_type, given)})
    pyspiel.register_game(game_type, maker)
    return name


def _register_installed_games() -> None:
    for name in game_names():
        try:
            if (game := get_game(name)).encoder:
                _register(game)
        except Exception as error:
            # Another package's broken game must not take the rest with it.
            warnings.warn(f"{name} is not registered with OpenSpiel: {error}", stacklevel=2)


_register_installed_games()
