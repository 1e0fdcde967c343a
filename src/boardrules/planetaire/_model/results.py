"""The score sheet's entries."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from boardrules.core.annotations import Count
from boardrules.core.game import AnyGame
from boardrules.planetaire._model.cards import Card


class Reason(StrEnum):
    """Why a line of the score sheet is worth what it is."""

    NEW_SUITE = "new_suite"
    RETRO_TOUR = "retro_tour"
    PARTNER_SCORED = "partner_scored"
    """Both partners laid this new planet, and the other suite counted."""
    SMALL_BODIES = "small_bodies"
    """Laid asteroids and comets."""
    SET = "set"
    """The hand of a player who did not go out."""
    WENT_OUT = "went_out"
    """The hand of the player who did, which costs nothing."""
    CARRIED_OVER = "carried_over"
    """The Tour and score with which a `position` began."""


@frozen(kw_only=True)
class ScoreLine:
    """What some of one seat's cards scored. `planet` is set for a suite."""

    seat: Count
    reason: Reason
    planet: Card | None
    cards: tuple[Card, ...]
    points: int


@frozen(kw_only=True)
class RoundResult:
    """A scored round. `points` is each seat's lines added up, with its partner's in teams."""

    if TYPE_CHECKING:
        _game: ClassVar[AnyGame]

    points: tuple[int, ...]
    went_out: Count | None
    capped: bool
    """Whether `max_turns` ended the round."""
    lines: tuple[ScoreLine, ...]

    def text(self, names: Sequence[str] | None = None) -> str:
        """The round as an itemised table, with the players' `names` in place of "Seat 0"."""
        return str(self._game._display().result_text(self, names))

    def __str__(self) -> str:
        return self.text()
