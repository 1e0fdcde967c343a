"""Who sits where. A record does not say, so a small file beside the save does."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from attrs import evolve, frozen

from boardrules import bots
from boardrules.cli._saves.disk import real_path
from boardrules.core.errors import DataError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Voice, describe, in_context, phrase, plural
from boardrules.core.saving import json_text
from boardrules.core.wording.catalogues import SOURCE_LOCALE, locales

_BOT = "bot:"
_DEFAULT_BOT = "bot:greedy"
_DEFAULT_PERSON = in_context("a name at the table", "Player")
_BOT_NAMES = {
    "random": in_context("a name at the table", "Random"),
    "greedy": in_context("a name at the table", "Greedy"),
    "search": in_context("a name at the table", "Search"),
    "swift": in_context("a name at the table", "Swift"),
}


@frozen
class Seating:
    seats: tuple[str, ...]
    """As given to `--seat`: a person's name, or `bot:` and a bot's."""
    seed: int
    """From which the bots' choices come."""
    locale: str = SOURCE_LOCALE
    """The language that this table speaks."""

    @classmethod
    def of(
        cls, game: AnyGame, given: Sequence[str] | None, players: int, seed: int, locale: str
    ) -> Self:
        """The seats given, or one person, and greedy bots in the rest."""
        seats = [_checked(game, seat) for seat in given or [Voice(locale)(_DEFAULT_PERSON)]]
        if len(seats) > players:
            message = plural(
                "--seat is given {given} times, and the game has {count} seat.",
                "--seat is given {given} times, and the game has {count} seats.",
            )
            raise SetupError(message.given(given=len(seats), count=players))
        return cls((*seats, *[_DEFAULT_BOT] * (players - len(seats))), seed, locale)

    def speaking(self, locale: str) -> Self:
        return evolve(self, locale=locale)

    def with_newcomer(self, game: AnyGame, who: str) -> Self:
        return evolve(self, seats=(*self.seats, _checked(game, who)))

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.seats)) if self.bot_at(seat) is None)

    @property
    def names(self) -> tuple[str, ...]:
        """Those who share a name are numbered."""
        voice = Voice(self.locale)
        plain = [
            voice(_BOT_NAMES[bot]) if (bot := self.bot_at(seat)) else given
            for seat, given in enumerate(self.seats)
        ]
        uses = Counter(plain)
        return tuple(
            f"{name} {plain[: seat + 1].count(name)}" if uses[name] > 1 else name
            for seat, name in enumerate(plain)
        )

    def bot_at(self, seat: int) -> str | None:
        given = self.seats[seat]
        return given.removeprefix(_BOT) if given.startswith(_BOT) else None

    def rng(self, move_number: int) -> Random:
        """Made afresh for each move, so that a resumed game goes on as it would have."""
        return Random(f"{self.seed} {move_number}")

    def to_json(self) -> str:
        data = {"seats": self.seats, "seed": str(self.seed), "locale": self.locale}
        return json.dumps(data) + "\n"


def seating_path(save: Path) -> Path:
    return Path(f"{real_path(save)}.seats")


def load_seating(save: Path, game: AnyGame, players: int) -> Seating | None:
    """The seating beside `save`, if there is one. One that does not fit is a DataError."""
    path = seating_path(save)
    if not path.is_file():
        return None
    with path.open("rb") as file:
        content = file.read(json_text.MOST_BYTES + 1)
    try:
        match json_text.read(content):
            # One more name is that of a newcomer whose joining was never saved.
            case {"seats": [*seats], "seed": str(seed), **rest} if len(seats) - players in (0, 1):
                locale: Any = rest.get("locale")
                known = locale if locale in locales() else SOURCE_LOCALE
                return Seating.of(game, seats[:players], players, int(seed), known)
    except ValueError:
        pass
    message = phrase('"{file}" is not a seating for this game: say who plays with --seat.')
    raise DataError(message.given(file=path))


def _checked(game: AnyGame, given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        message = phrase("A seat takes a person's name or bot:greedy, not {given}.")
        raise SetupError(message.given(given=describe(given)))
    seat, lower = given.strip(), given.strip().lower()
    if lower.startswith(_BOT) and lower.removeprefix(_BOT) in _BOT_NAMES:
        bots.get(game, lower.removeprefix(_BOT))  # not every bot plays every game
        return lower
    if lower.startswith(_BOT) or lower in ("bot", *bots.NAMES):
        message = phrase("A bot's seat is {bots:or}, not {given:quoted}.", given=seat)
        raise SetupError(message.given(bots=tuple(_BOT + name for name in bots.NAMES)))
    return seat
