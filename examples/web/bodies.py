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
    rules: dict[str, bool | int | str] = {}


class Moves(Body):
    """Move text, played all or not at all: a Rakieta sheet is four `write`s and `done`."""

    version: int
    moves: Annotated[list[str], Field(min_length=1, max_length=5)]


class Amendment(Body):
    action: Literal["join", "part", "strike", "unstrike"]
    words: Annotated[list[str], Field(min_length=1, max_length=400)]


class Amendments(Body):
    amendments: Annotated[list[Amendment], Field(max_length=400)] = []
