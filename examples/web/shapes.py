"""The shapes of requests. Whether their contents are allowed is the library's to say."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from .table import Action

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20, pattern=r"^\P{Cc}*$")
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewPlayer(Body):
    name: Name
    bot: bool = False
    expert: bool = False


class NewTable(Body):
    game: Literal["planetaire", "rakieta"]
    players: list[NewPlayer]
    rules: dict[str, bool | int | str | list[str] | dict[str, int]] = {}
    variant: str = ""
    invite: bool = False


class Moves(Body):
    """Move text, played all or not at all: a Rakieta sheet is four `write`s and `done`."""

    version: int
    moves: Annotated[list[str], Field(min_length=1, max_length=5)]


class Away(Body):
    seat: int


class Admission(Body):
    code: str
    agree: bool


class Match(Body):
    match: int


class Laid(Body):
    """A card on a table. Two tables, or two places on one, may have the same card."""

    card: str
    seat: int
    place: Literal["inner", "outer", "asteroids", "comets"]


class Taps(Body):
    """Cards of the hand, with at most one on a table. Or else the top discard."""

    cards: Annotated[list[str], Field(max_length=20)] = []
    laid: Laid | None = None
    pile: bool = False


class Guest(Body):
    name: Name
    key: Annotated[str, Field(min_length=16, max_length=100)]
    claim: bool = False


class Round(Body):
    round: int


class Draft(Match, Round):
    answers: Annotated[list[Annotated[str, Field(max_length=1000)]], Field(max_length=4)]


class Amendment(Body):
    action: Action
    words: Annotated[list[str], Field(min_length=1, max_length=400)]


class Amendments(Round):
    amendments: Annotated[list[Amendment], Field(max_length=400)] = []
