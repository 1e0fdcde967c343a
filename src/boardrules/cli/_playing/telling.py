"""Puts any game's views and moves into words."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from boardrules.core.display.layout import wrap
from boardrules.core.events import Event
from boardrules.core.game import AnyGame
from boardrules.core.outcome import who_won
from boardrules.core.wording.phrases import phrase
from boardrules.core.wording.speech import say


@frozen
class Narrator:
    game: AnyGame
    names: Sequence[str]

    def table(self, state: Any, viewer: int | None) -> str:
        """The view's `text(names)`, or else its `str` and the scores."""
        view = self.game.observe(state, viewer)
        if callable(getattr(view, "text", None)):
            return str(view.text(self.names))
        scores = zip(self.names, self.game.score(state), strict=True)
        line = ", ".join(f"{name} {points}" for name, points in scores)
        return "\n".join([str(view), *wrap(f"Scores: {line}")])

    def news(self, mover: int, events: Sequence[Any], viewer: int | None) -> list[str]:
        """What `viewer` learns of a move. Without events, the move itself may be a secret."""
        if self.game.event_type is None:
            return [f"{self.names[mover]} moves."]
        seen = (event.seen_by(viewer) for event in events)
        return [
            event.sentence(self.names) if isinstance(event, Event) else str(event)
            for event in seen
            if event is not None
        ]

    def ending(self, state: Any) -> str:
        outcome = self.game.outcome(state)
        assert outcome
        return say(phrase("Game over: {who}.", who=who_won(outcome)), names=self.names)

    def ends_round(self, before: Any, after: Any) -> bool:
        """Whether a round was scored, and another will follow."""
        scored = len(self.game.scoresheet(after)) > len(self.game.scoresheet(before))
        return scored and not self.game.is_over(after)


def colours_of(game: AnyGame) -> Mapping[str, str]:
    """Planetaire's cards by id, in colours that can be read on a dark or a light terminal."""
    if game.name != "planetaire":
        return {}
    from boardrules.planetaire import CARDS, Kind

    too_dark = {Kind.PLANET_WILD: "#8a7be0", Kind.ACTION: "#7d8799", Kind.ASTEROID: "#a6764b"}
    return {card.id: too_dark.get(card.kind, card.colour) for card in CARDS}
