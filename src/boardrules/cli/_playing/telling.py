"""Puts any game's views and moves into words."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from boardrules.cli._options import is_game
from boardrules.core.display.layout import wrap
from boardrules.core.events import Event
from boardrules.core.game import AnyGame
from boardrules.core.outcome import who_won
from boardrules.core.phrases import Phrase, Voice, phrase
from boardrules.core.speech import say
from boardrules.core.wording.catalogues import SOURCE_LOCALE


class Narrator:
    def __init__(self, game: AnyGame, locale: str, names: Sequence[str]) -> None:
        self.game, self.locale = game, locale
        self.names = names
        """They change when a newcomer joins."""
        self.voice = Voice(locale, lambda seat: self.names[seat])

    def table(self, state: Any, viewer: int | None) -> str:
        """The view's own `text`, or else its `str` and the scores."""
        view, scores = self.game.observe(state, viewer), self.game.score(state)
        names = self.names[: len(scores)]
        if callable(text := getattr(view, "text", None)):
            has_locale = "locale" in inspect.signature(text).parameters
            return str(text(names, locale=self.locale) if has_locale else text(names))
        each = [f"{name} {points}" for name, points in zip(names, scores, strict=True)]
        line = phrase("Scores: {scores:commas}", scores=each)
        return "\n".join([str(view), *wrap(self.voice(line))])

    def label(self, move: object) -> str:
        """In English a move's own text reads well, and shows what can be typed."""
        return self.voice(str(move) if self.locale == SOURCE_LOCALE else move)

    def news(self, mover: int, events: Sequence[Any], viewer: int | None) -> list[str]:
        """What `viewer` learns of a move. Without events, the move itself may be a secret."""
        if self.game.event_type is None:
            return [self.voice(phrase("{seat:player} moves.", seat=mover))]
        seen = (event.seen_by(viewer) for event in events)
        return [
            say(event, locale=self.locale, names=self.names)
            if isinstance(event, Event)
            else str(event)
            for event in seen
            if event is not None
        ]

    def ending(self, state: Any) -> Phrase:
        outcome = self.game.outcome(state)
        assert outcome
        return phrase("Game over: {who}.", who=who_won(outcome))

    def ends_round(self, before: Any, after: Any) -> bool:
        """Whether a round was scored, and another will follow."""
        scored = len(self.game.scoresheet(after)) > len(self.game.scoresheet(before))
        return scored and not self.game.is_over(after)

    def colours(self) -> Mapping[str, str]:
        """Planetaire's cards by name, in colours that can be read on a dark or a light terminal."""
        if not is_game(self.game, "planetaire"):
            return {}
        from boardrules.planetaire import CARDS, Kind

        lighter = {Kind.PLANET_WILD: "#8a7be0", Kind.ACTION: "#7d8799", Kind.ASTEROID: "#a6764b"}
        return {
            name: lighter.get(card.kind, card.colour)
            for card in CARDS
            for name in (card.id, self.voice(card))
        }
