"""What the events of every game have in common."""

import re
from collections.abc import Sequence
from typing import Self, get_args

from attrs import frozen

from boardrules.core.annotations import SAFE_INTEGERS
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.speech import voice_for
from boardrules.core.values import Between

_SEATS = Between(0, SAFE_INTEGERS.high)


@frozen(kw_only=True)
class Event:
    """Something that a move caused, for a front end to animate or log.

    `step` returns events with all their secrets, so send each client only `seen_by` its seat.
    `say` puts an event into words.
    """

    reveals_hidden: bool = False
    """Whether someone learnt what the mover did not already know, such as a card from the stock."""

    def seen_by(self, seat: int | None) -> Self | None:
        """The event as `seat` may know it (`None` is a spectator), or `None` if it is secret."""
        return self._known_to(None if seat is None else _SEATS.check(seat, "A seat"))

    def sentence(self, names: Sequence[str] | None = None) -> str:
        """The event in English, with the players' `names` in place of "Seat 0" and so on."""
        has_words = hasattr(self, "_phrase")
        return voice_for("en", names)(self if has_words else repr(self))

    def __str__(self) -> str:
        return self.sentence()

    def _known_to(self, seat: int | None) -> Self | None:
        return self


def tags_of(events: object) -> dict[str, type]:
    """The classes in a union of events, by their names in snake case."""
    return {re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower(): cls for cls in get_args(events)}


def points_gained(points: Sequence[int]) -> tuple[Phrase, ...]:
    """`Ola +3` and so on, for each seat."""
    each = phrase("{seat:player} {points:+}")
    return tuple(each.given(seat=seat, points=gained) for seat, gained in enumerate(points))
