"""What a game reports: its events, and how it ended."""

import re
from collections.abc import Callable, Sequence
from typing import Final, Self, get_args

from attrs import frozen

from .annotations import SAFE_INTEGERS, Count, pydantic_field
from .phrases import Phrase, phrase, plural
from .speech import voice_for
from .values import Between


@pydantic_field
@frozen(kw_only=True, repr=False)
class Outcome:
    """Who won, and why the game ended. `say` puts it into words.

    >>> import boardrules as br
    >>> br.say(Outcome(winners=(1,), reason="last_round", capped=False), names=["Ola", "Jan"])
    'That was the last round: Jan wins with the most points.'
    """

    winners: tuple[Count, ...]
    """The seats that won, in ascending order."""
    reason: str
    """A stable name for the ending. Each game's page lists its own."""
    capped: bool
    """Whether a limit on the game's length stopped it before a true finish."""
    tie_break: str | None = None
    """What put the winners ahead of others who were level with them, if any were."""

    def __repr__(self) -> str:
        tie = f", tie_break={self.tie_break!r}" if self.tie_break else ""
        return f"Outcome(winners={self.winners}, reason={self.reason!r}, capped={self.capped}{tie})"

    def _phrase(self) -> Phrase:
        if self.reason not in ENDINGS:
            # An outcome can be loaded before its game is.
            from .registry import SHIPPED, get_game

            for name in SHIPPED:
                get_game(name)
        words = ENDINGS.get(self.reason, worded(phrase("The game is over: {who}.")))
        return phrase("{reason}", reason=words(self))


def worded(ending: Phrase, after_a_tie: Phrase | None = None) -> Callable[[Outcome], Phrase]:
    """An entry for a game's `endings`, from sentences in which `{who}` says who wins."""
    return lambda outcome: ((outcome.tie_break and after_a_tie) or ending).given(
        who=who_won(outcome)
    )


def who_won(outcome: Outcome) -> Phrase:
    """`Ola wins`, `Ola and Jan win` or `no one wins`."""
    if not outcome.winners:
        return phrase("no one wins")
    words = plural("{seats:player} wins", "{seats:player} win")
    return words.given(seats=outcome.winners, count=len(outcome.winners))


ENDINGS: Final[dict[str, Callable[[Outcome], object]]] = {
    "variant": worded(phrase("A house rule ends the game: {who}.")),
    "resigned": worded(phrase("The game ends by resignation: {who}.")),
}
"""The words for each reason. An outcome does not know its game, so `bind` adds each game's."""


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
