"""The options of a game."""

from typing import Annotated, Final

from attrs import frozen

from boardrules.core.annotations import check_settings
from boardrules.core.errors import SetupError
from boardrules.core.numbers import Between

PLAYERS: Final = Between(1, 4)
TEAM_PLAYERS: Final = 4
ROW_SIZE: Final = 2
REMOVED_IN_SOLITAIRE: Final = 9


@frozen(kw_only=True)
class Rules:
    """The options of a game. The defaults are the published game, with our rulings."""

    teams: bool = False
    """Seats 0 and 2 play seats 1 and 3. Needs four players."""
    draw_from_discard: bool = True
    """Whether a turn may begin by taking the top discard."""
    moon_debt: bool = False
    """Whether a moon that cannot be forfeited is owed until the round ends."""
    hand_size: Annotated[int, Between(5, 15)] = 10
    """The size drawn up to. One fewer is dealt."""
    planet_multiplier: Annotated[int, Between(0, 100)] = 10
    """What a planet card's value is multiplied by on the table."""
    max_turns: Annotated[int, Between(1, 100_000)] = 1000
    """Turns after which a round is scored with everyone Set. Random play needs about 500."""
    max_rounds: Annotated[int, Between(1, 10_000)] = 200
    """Rounds after which the most planets wins. Random play needs about 90."""

    def __attrs_post_init__(self) -> None:
        check_settings(self)


def check_players(players: int, rules: Rules) -> None:
    if rules.teams and players != TEAM_PLAYERS:
        raise SetupError(f"Teams need {TEAM_PLAYERS} players, not {players}.")


def side_of(seat: int, rules: Rules) -> tuple[int, ...]:
    """The seats that share `seat`'s Tour and score, itself among them."""
    return (seat % 2, seat % 2 + 2) if rules.teams else (seat,)
