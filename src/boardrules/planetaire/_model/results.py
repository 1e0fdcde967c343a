"""The score sheet's entries."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from boardrules.core.annotations import Count
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, phrase
from boardrules.planetaire._cards import Card


class Reason(StrEnum):
    """Why a line of the score sheet is worth what it is."""

    NEW_SUITE = "new_suite"
    """A suite whose planet joins the Tour."""
    RETRO_TOUR = "retro_tour"
    """A suite whose planet was toured before, which scores nothing."""
    PARTNER_SCORED = "partner_scored"
    """Both partners laid this new planet, and the other suite counted."""
    SMALL_BODIES = "small_bodies"
    """Laid asteroids and comets."""
    SET = "set"
    """The hand of a player who did not go out."""
    WENT_OUT = "went_out"
    """The hand of the player who did. It costs nothing, and earns any `going_out_bonus`."""
    CARRIED_OVER = "carried_over"
    """The Tour and score with which a `position` began."""
    VARIANT = "variant"
    """What a variant's `extra_points` gave."""

    def _phrase(self) -> Phrase:
        return _REASONS[self]


_REASONS = {
    Reason.NEW_SUITE: phrase("New planet"),
    Reason.RETRO_TOUR: phrase("Retro-Tour"),
    Reason.PARTNER_SCORED: phrase("Scored by the partner"),
    Reason.SMALL_BODIES: phrase("Asteroids, comets"),
    Reason.SET: phrase("Set, in hand"),
    Reason.WENT_OUT: phrase("Went out"),
    Reason.CARRIED_OVER: phrase("Carried over"),
    Reason.VARIANT: phrase("House rule"),
}
_LINES = {
    Reason.NEW_SUITE: phrase("{planet} joins the Tour: {sum}."),
    Reason.RETRO_TOUR: phrase("{planet} is already on the Tour, so this suite scores {sum}."),
    Reason.PARTNER_SCORED: phrase(
        "The partner's suite of {planet} counts, so this one scores {sum}."
    ),
    Reason.SMALL_BODIES: phrase("Asteroids and comets on the table: {sum}."),
    Reason.SET: phrase(
        "Set (did not go out), so the cards in hand count against the score: {sum}."
    ),
    Reason.WENT_OUT: phrase("Went out, so the cards in hand cost nothing: {sum}."),
    Reason.CARRIED_OVER: phrase("Carried over from earlier rounds: {sum}."),
    Reason.VARIANT: phrase("By a house rule: {sum}."),
}


@frozen(kw_only=True)
class ScoreLine:
    """What some of one seat's cards scored. `say` explains it, with its working."""

    seat: Count
    """Whose cards they are."""
    reason: Reason
    """Why they score as they do."""
    planet: Card | None
    """The planet of a suite. Other lines have none."""
    cards: tuple[Card, ...]
    """The cards that the line is about."""
    points: int
    """What they scored."""

    @property
    def working(self) -> str:
        """The sum that gives `points`, such as `10 × 9 + 1`, or just the number if there is none.

        >>> from boardrules import planetaire
        >>> result = planetaire.score_round([["pluto charon"], []], ["saturn io", ""])
        >>> [line.working for line in result.lines]
        ['10 × 9 + 1', '-(6 + 1)', '0']
        """
        values = [card.value for card in self.cards]
        terms = " + ".join(map(str, values))
        if self.points and self.reason is Reason.NEW_SUITE:
            return f"{(self.points - sum(values[1:])) // values[0]} × {terms}"
        if self.points and self.reason is Reason.SMALL_BODIES:
            return terms
        if self.points and self.reason is Reason.SET and len(values) > 1:
            return f"-({terms})"
        return str(self.points)

    def _phrase(self) -> Phrase:
        words = _LINES[self.reason]
        if self.points and self.reason is Reason.WENT_OUT:
            words = phrase("Went out, so the cards in hand cost nothing, and the bonus is {sum}.")
        working, points = self.working, str(self.points)
        total = points if working == points else f"{working} = {points}"
        return words.given(planet=self.planet, sum=total)


@frozen(kw_only=True)
class RoundResult:
    """A scored round."""

    if TYPE_CHECKING:
        _game: ClassVar[AnyGame]

    points: tuple[int, ...]
    """Each seat's lines added up, with its partner's in teams."""
    went_out: Count | None
    """The seat that filled its table, if one did."""
    capped: bool
    """Whether `max_turns` ended the round."""
    lines: tuple[ScoreLine, ...]
    """The itemised points."""

    def text(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
    ) -> str:
        """The round as an itemised table. The arguments are those of `say`."""
        return str(self._game._display().result_text(self, names, locale, card_names))

    def __str__(self) -> str:
        return self.text()
