"""What the events of every game have in common."""

from collections.abc import Callable, Sequence
from typing import Self, TypeAlias

from attrs import frozen

from boardrules.core.annotations import SAFE_INTEGERS
from boardrules.core.errors import SetupError
from boardrules.core.numbers import Between
from boardrules.core.outcome import Outcome
from boardrules.core.wording.text import listing, printable

Namer: TypeAlias = Callable[[int], str]

_SEATS = Between(0, SAFE_INTEGERS.high)


@frozen(kw_only=True)
class Event:
    """Something that a move caused, for a front end to animate or log.

    `step` returns events with all their secrets: send each client `seen_by` its seat.
    `reveals_hidden` is true when someone learnt what the mover did not already know, such as a
    card from the stock. Undo is fair until then.
    """

    reveals_hidden: bool = False

    def seen_by(self, seat: int | None) -> Self | None:
        """The event as `seat` may know it (`None` is a spectator), or `None` if it is secret."""
        return self._known_to(None if seat is None else _SEATS.check(seat, "A seat"))

    def sentence(self, names: Sequence[str] | None = None) -> str:
        """The event in English, with the players' `names` in place of "Seat 0" and so on."""

        def name(seat: int) -> str:
            if names is None:
                return f"Seat {seat}"
            if seat >= len(names):
                raise SetupError(f"There is no name for seat {seat}.")
            return names[seat]

        return printable(self._tell(name))

    def __str__(self) -> str:
        return self.sentence()

    def _known_to(self, seat: int | None) -> Self | None:
        return self

    def _tell(self, name: Namer) -> str:
        return repr(self)


def who_won(outcome: Outcome, name: Namer) -> str:
    """`Ola wins`, `Ola and Jan win` or `no one wins`."""
    winners = [name(seat) for seat in outcome.winners] or ["no one"]
    return f"{listing(winners)} {'wins' if len(winners) == 1 else 'win'}"


def who_scored(points: Sequence[int], name: Namer) -> str:
    """`Ola +3, Jan -1`."""
    return ", ".join(f"{name(seat)} {gained:+}" for seat, gained in enumerate(points))
