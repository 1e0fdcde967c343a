"""Who sits where. A record does not say, so a small file beside the save does."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Self

from attrs import frozen

from boardrules import bots
from boardrules.cli._saves.save import real_path
from boardrules.core.errors import DataError, SetupError
from boardrules.core.saving import json_text
from boardrules.core.wording.phrases import describe
from boardrules.core.wording.text import counted, listing, printable

_BOT = "bot:"
_DEFAULT_PERSON, _DEFAULT_BOT = "Player", "bot:greedy"


@frozen
class Seating:
    seats: tuple[str, ...]
    """As given to `--seat`: a person's name, or `bot:` and a bot's."""
    seed: int
    """From which the bots' choices come."""

    @classmethod
    def of(cls, given: Sequence[str] | None, players: int, seed: int) -> Self:
        """The seats given, or one person, and greedy bots in the rest."""
        seats = [*map(_checked, given or [_DEFAULT_PERSON])]
        if len(seats) > players:
            raise SetupError(
                f"--seat is given {len(seats)} times, and the game has {counted(players, 'seat')}."
            )
        return cls((*seats, *[_DEFAULT_BOT] * (players - len(seats))), seed)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.seats)) if self.bot_at(seat) is None)

    @property
    def names(self) -> tuple[str, ...]:
        """Those who share a name are numbered."""
        plain = [
            given.removeprefix(_BOT).title() if given.startswith(_BOT) else given
            for given in self.seats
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
        return json.dumps({"seats": self.seats, "seed": str(self.seed)}) + "\n"


def seating_path(save: Path) -> Path:
    return Path(f"{real_path(save)}.seats")


def load_seating(save: Path, players: int) -> Seating | None:
    """The seating beside `save`, if there is one. One that does not fit is a DataError."""
    path = seating_path(save)
    if not path.is_file():
        return None
    try:
        match json_text.read(path.read_bytes()):
            case {"seats": [*seats], "seed": str(seed)} if len(seats) == players:
                return Seating.of(seats, players, int(seed))
    except ValueError:
        pass
    raise DataError(
        f'"{printable(str(path))}" is not a seating for this game: say who plays with --seat.'
    )


def _checked(given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        raise SetupError(f"A seat takes a person's name or {_DEFAULT_BOT}, not {describe(given)}.")
    seat, lower = given.strip(), given.strip().lower()
    specs = [_BOT + name for name in bots.NAMES]
    if lower in specs:
        return lower
    if lower.startswith(_BOT) or lower in ("bot", *bots.NAMES):
        raise SetupError(f"A bot's seat is {listing(specs, 'or')}, not {describe(seat)}.")
    return seat
