"""Any game with an encoder as an OpenSpiel game.

Importing this registers each installed game as `boardrules_NAME`, for `pyspiel.load_game`. Its
parameters are `players`, `deals`, `zero_sum` and the fields of its `Rules`.
"""

import re
import warnings
from collections.abc import Mapping
from itertools import count
from typing import Any, TypeAlias
from urllib.parse import quote, unquote

from boardrules.core import json_text
from boardrules.core.annotations import exact_rules, field_types, optional_of
from boardrules.core.errors import DataError, SetupError, needs_extra
from boardrules.core.game import AnyGame, players_for
from boardrules.core.phrases import describe
from boardrules.core.registry import game_names, get_game
from boardrules.core.shapes import shape_of
from boardrules.core.values import Between
from ._node import LOSS, WIN, Setup, set_up
from ._spiel import ANY_SEED, Chance, Observer, SpielState, observer_for

with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found, unused-ignore]

__all__ = ["load"]

_Parameters: TypeAlias = dict[str, bool | int | str]

# A chance node lists all of its outcomes at once.
_DEALS = Between(0, 1_000_000)
_OFF: _Parameters = {"deals": 0, "zero_sum": False}
_NONE = "none"
_JSON = "json:"
_PLAIN_WORD = re.compile("(?!(none|true|false)$)[a-z_]+")

_holders: dict[str, object] = {}
"""Which game each name was registered for. OpenSpiel itself lets a second one take its place."""


def load(
    game_name: AnyGame | str,
    players: int | None = None,
    rules: object = None,
    *,
    deals: int = 0,
    zero_sum: bool = False,
) -> pyspiel.Game:
    """The `pyspiel.Game` for a game, a variant or a name.

    A game that is not installed is registered too, under a name that no other game has.

    Args:
        game_name: The game, by name or as its `Game`.
        players: How many play. The default is two, or as many as the rules need.
        rules: The game's `Rules`, which may hold options such as a deck.
        deals: If this is not 0, one chance node picks a seed from 0 to `deals - 1`, so that the
            whole tree of a tiny game can be walked. It is at most a million.
        zero_sum: Whether the mean of the returns is taken from each, so that they add up to 0.

    >>> game = load("planetaire", deals=3, zero_sum=True)
    >>> game.new_initial_state().legal_actions(), game.utility_sum()
    ([0, 1, 2], 0.0)
    """
    return _SpielGame(set_up(game_name, players, rules), deals, zero_sum)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, setup: Setup, deals: int = 0, zero_sum: bool = False) -> None:
        deals = _DEALS.check(deals, "deals")
        if not isinstance(zero_sum, bool):
            raise SetupError(f"zero_sum must be True or False, not {describe(zero_sum)}.")
        if zero_sum and setup.players == 1:
            raise SetupError("zero_sum needs two players or more: one alone would always get 0.")
        self._setup, self._deals, self._zero_sum = setup, deals, zero_sum
        self._chance = Chance(nodes=1, outcomes=deals, label="seed") if deals else ANY_SEED
        # Centred returns are furthest from 0 for a lone winner or a lone loser.
        furthest = (WIN - LOSS) - (WIN - LOSS) / setup.players
        info = pyspiel.GameInfo(
            num_distinct_actions=setup.encoder.action_count,
            max_chance_outcomes=self._chance.outcomes,
            num_players=setup.players,
            min_utility=-furthest if zero_sum else LOSS,
            max_utility=furthest if zero_sum else WIN,
            utility_sum=0.0 if zero_sum else None,
            # OpenSpiel adds the chance nodes to this, in 32 bits.
            max_game_length=min(setup.encoder.longest_game, 2**31 - 1 - self._chance.nodes),
        )
        own: _Parameters = {"deals": deals, "zero_sum": zero_sum}
        options = _to_parameters(setup.game, setup.rules)
        for name in own.keys() & options.keys():
            if own[name]:
                raise SetupError(f"{name} cannot be set: {setup.game.name} has a rule so named.")
        game_type = _type_of(setup.game, _register(setup.game), zero_sum)
        super().__init__(game_type, info, {"players": setup.players, **own, **options})

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._setup, self._chance, self._zero_sum)

    def max_chance_nodes_in_history(self) -> int:
        return self._chance.nodes

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer | None:
        # With no type, C++ passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError("This game's observers take no parameters.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return observer_for(self._setup, kind)

    def __reduce__(self) -> tuple[object, ...]:
        return _SpielGame, (self._setup, self._deals, self._zero_sum)


def _from_parameters(game: AnyGame, parameters: Mapping[str, Any]) -> _SpielGame:
    options = _to_parameters(game, game.rules_type())
    rules = _to_rules(game, {name: parameters[name] for name in options})
    # Another package's game may have a rule with the name of one of our parameters.
    own = {name: parameters[name] for name in _OFF if name not in options}
    return _SpielGame(set_up(game, parameters["players"], rules), **own)


# A game's `Rules` as parameters. They must survive a trip through `name(key=value,...)`, so any
# value but a flag, a number or a plain word travels as percent-encoded JSON.


def _to_parameters(game: AnyGame, rules: object) -> _Parameters:
    """Every option, since OpenSpiel accepts only the parameters that were registered."""
    cls: type = game.rules_type
    rules = exact_rules(rules, cls, game.name)
    parameters: _Parameters = {}
    for name, hint in field_types(cls).items():
        value = shape_of(game, hint).dump(getattr(rules, name))
        is_number = isinstance(value, int) and not optional_of(hint)
        parameters[name] = value if is_number else _text(value)
    return parameters


def _to_rules(game: AnyGame, parameters: Mapping[str, object]) -> object:
    try:
        data = {name: _value(name, given) for name, given in parameters.items()}
        return shape_of(game, game.rules_type).load(data)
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


# Registration.


def _type_of(game: AnyGame, name: str, zero_sum: bool = False) -> pyspiel.GameType:
    utility = pyspiel.GameType.Utility
    return pyspiel.GameType(
        short_name=name,
        long_name=f"boardrules {game.name}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        # Even with two players the plain sum is not fixed, since they can share a win.
        utility=utility.ZERO_SUM if zero_sum else utility.GENERAL_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        min_num_players=game.player_counts[0],
        max_num_players=game.player_counts[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": players_for(game, None, None),
            **_OFF,
            **_to_parameters(game, game.rules_type()),
        },
    )


def _register(game: AnyGame) -> str:
    """The name by which `pyspiel.load_game` now gives this game."""
    # Unpickling may make a variant anew, and it is still the same game.
    is_variant = game.variant.name
    holder = (game.state_type, game.variant) if is_variant else game
    names = (f"boardrules_{game.name}" + (f"_{n}" if n > 1 else "") for n in count(1))
    name = next(n for n in names if _holders.get(n, holder) == holder or _is_redefined(game))
    if _holders.get(name) != holder:
        # A class, not a function: OpenSpiel lets go of it after Python has shut down, which only
        # an object that is never freed survives.
        maker = type(name, (), {"__new__": lambda _, given: _from_parameters(game, given)})
        pyspiel.register_game(_type_of(game, name), maker)
        _holders[name] = holder
    return name


def _is_redefined(game: AnyGame) -> bool:
    """Whether this is a user's own game, bound again as when a notebook's cell is run twice."""
    return getattr(game.state_type, "game", None) is game and game.name not in game_names()


def _register_installed_games() -> None:
    for name in game_names():
        try:
            if (game := get_game(name)).encoder:
                _register(game)
        except Exception as error:
            # Another package's broken game must not take the rest with it.
            warnings.warn(f"{name} is not registered with OpenSpiel: {error}", stacklevel=2)


_register_installed_games()
