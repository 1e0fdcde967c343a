"""The shapes of requests and replies, from which FastAPI checks the one and describes both.

Whether a request's contents are allowed is the library's to say. Replies are written by `api.py`,
which also runs in a browser, where there is no pydantic.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints

from boardrules import planetaire, rakieta
from .table import Action

NO_CONTROLS = r"^[^\x00-\x1f\x7f-\x9f]*$"
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20, pattern=NO_CONTROLS)
]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


# Requests


class NewPlayer(Shape):
    name: Name
    bot: bool = False
    expert: bool = False


class NewPlanetaire(Shape):
    game: Literal["planetaire"]
    players: list[NewPlayer]
    rules: planetaire.Rules = Field(default_factory=planetaire.Rules)
    variant: str = ""
    """The name of an installed variant."""


class NewRakieta(Shape):
    game: Literal["rakieta"]
    players: list[NewPlayer]
    rules: rakieta.Rules = Field(default_factory=rakieta.Rules)
    invite: bool = False
    """Whether there is a link by which others join."""


NewTable: TypeAlias = Annotated[NewPlanetaire | NewRakieta, Field(discriminator="game")]


class Moves(Shape):
    """Move text, played all or not at all: a Rakieta sheet is four `write`s and `done`."""

    version: int
    moves: Annotated[list[str], Field(min_length=1, max_length=5)]


class Away(Shape):
    seat: int


class Match(Shape):
    match: int
    """Which of the table's games, from 0."""


class Laid(Shape):
    """A card on a table. Two tables, or two places on one, may have the same card."""

    card: str
    seat: int
    place: Literal["inner", "outer", "asteroids", "comets"]


class Taps(Shape):
    """Cards of the hand, with at most one on a table. Or else the top discard."""

    cards: Annotated[list[str], Field(max_length=20)] = Field(default_factory=list)
    laid: Laid | None = None
    pile: bool = False


class Guest(Shape):
    name: Name
    key: Annotated[str, Field(min_length=16, max_length=100)]
    """Any secret of the guest's, by which a repeat gets the same link."""
    claim: bool = False
    """Whether to ask the host for the seat, if someone has opened one under that name."""


class Admission(Shape):
    code: str
    agree: bool


class Round(Shape):
    round: int


class Draft(Match, Round):
    answers: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=4)]


class Change(Shape):
    action: Action
    words: Annotated[list[str], Field(min_length=1, max_length=400)]


class Amendments(Round):
    amendments: Annotated[list[Change], Field(max_length=400)]


# Replies


class Refused(Shape):
    """The library's data for an error."""

    code: str
    message: str
    params: dict[str, JsonValue]


class Options(Shape):
    player_counts: list[int]
    limits: dict[str, tuple[int, int]]
    expert: bool
    """Whether the expert bot can be seated."""


class PlanetaireOptions(Options):
    rules: planetaire.Rules
    variants: dict[str, str]


class RakietaOptions(Options):
    rules: rakieta.Rules
    marks: dict[rakieta.Mark, str]


class Games(Shape):
    planetaire: PlanetaireOptions
    rakieta: RakietaOptions


class Cards(Shape):
    cards: dict[str, dict[str, JsonValue]]
    """The library's data for each card, with its facts."""
    suites: dict[str, list[str]]


class Links(Shape):
    """The tokens of a new table. A bot's seat has none."""

    seats: list[str | None]
    spectator: str
    owner: str
    invite: str | None


class Joined(Shape):
    token: str


class RulesText(Shape):
    text: str


class Button(Shape):
    move: planetaire.Move | rakieta.Move
    notation: str
    label: str


class Offer(Button):
    warning: str | None
    """What the move would give up."""


class Selection(Shape):
    """The library's data for a selection, and a button for each of its moves."""

    moves: list[planetaire.Move]
    addable: list[str]
    lacks: list[str]
    refusal: Refused | None
    offers: list[Offer]


class Hint(Shape):
    """The library's data for a hint, and a button for its move."""

    move: planetaire.Move
    reason: str
    offers: list[Offer]


class Player(Shape):
    name: str
    bot: bool
    expert: bool


class Claim(Shape):
    seat: int
    code: str


class Amendment(Change, Round):
    seat: int


class Word(Shape):
    text: str
    count: int


class Group(Shape):
    words: list[Word]
    struck: bool
    reasons: list[str]
    why: list[str]


class Verdict(Shape):
    notation: str
    groups: list[Group]
    near_misses: list[tuple[str, str]]


class Entry(Shape):
    event: planetaire.Event | rakieta.Event
    sentence: str


class Snapshot(Shape):
    """A table as one link may know it."""

    partial: bool
    """True only on a socket, whose later snapshots leave out what has not changed."""
    seat: int | None
    may_join: bool
    claim: str | None
    """The code of this link's claim to a seat, while the host has not answered."""
    version: int
    """How many moves this seat has made. The next must quote it."""
    revision: int
    match: int
    earlier: list[int]
    players: list[Player]
    unopened: list[int]
    claims: list[Claim]
    away: list[int]
    paused: bool
    stalled: bool
    moves: list[Button]
    events: list[Entry]
    """Newest first."""
    gained: list[str]
    """The cards that the latest change put into this seat's hand."""
    working: list[list[str]]
    """For each scored round, a sentence for each of its lines or words."""
    ending: str | None
    umpire: int | None
    verdict: Verdict | None
    amendments: list[Amendment]
    late: list[int]


class PlanetaireSnapshot(Snapshot):
    game: Literal["planetaire"]
    view: planetaire.View


class RakietaSnapshot(Snapshot):
    game: Literal["rakieta"]
    view: rakieta.View


Table: TypeAlias = Annotated[PlanetaireSnapshot | RakietaSnapshot, Field(discriminator="game")]
