"""The shapes of requests. Whether their contents are allowed is the library's to say."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20, pattern=r"^\P{Cc}*$")
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewPlayer(Body):
    name: Name
    bot: bool = False


class NewTable(Body):
    game: Literal["planetaire", "rakieta"]
    players: list[NewPlayer]
    rules: dict[str, bool | int | str | list[str] | dict[str, int]] = {}
    invite: bool = False


class Moves(Body):
    """Move text, played all or not at all: a Rakieta sheet is four `write`s and `done`."""

    version: int
    moves: Annotated[list[str], Field(min_length=1, max_length=5)]


class Away(Body):
    seat: int


class Rematch(Body):
    match: int


class Selection(Body):
    cards: Annotated[list[str], Field(max_length=20)] = []
    move: str | None = None


class Guest(Body):
    name: Name
    key: Annotated[str, Field(min_length=16, max_length=100)]


class Round(Body):
    round: int


class Draft(Round):
    answers: Annotated[list[str], Field(max_length=4)]


class Amendment(Body):
    action: Literal["join", "part", "strike", "unstrike"]
    words: Annotated[list[str], Field(min_length=1, max_length=400)]


class Amendments(Body):
    amendments: Annotated[list[Amendment], Field(max_length=400)] = []


class RoundAmendments(Round, Amendments):
    pass
