"""Decides whose eyes the screen is for, when people share one keyboard."""

from collections.abc import Sequence
from typing import Any

from boardrules.cli._screen import Screen
from boardrules.core.phrases import phrase


class Audience:
    """The screen belongs to one person or, as `None`, to the whole table.

    News waits for each of them, so that a person hears all that happened since their last turn.
    """

    everyone: int | None
    """The viewer whose secrets all who are present may see."""

    def __init__(self, screen: Screen, people: Sequence[int]) -> None:
        self._screen = screen
        self._unheard: dict[int | None, list[str]] = {}
        self.admit(people)
        self._viewer = self.everyone

    def admit(self, people: Sequence[int]) -> None:
        """These are now the people at the keyboard."""
        self.everyone = people[0] if len(people) == 1 else None
        self._unheard = {v: self._unheard.get(v, []) for v in (self.everyone, *people)}

    def note(self, mover: int, events: Sequence[Any]) -> None:
        for viewer, news in self._unheard.items():
            news += self._screen.narrator.news(mover, events, viewer)

    def turn_to_all(self) -> None:
        self.hide_secrets()
        self._tell()

    def gather(self) -> None:
        """Everyone is looking, so no one needs to hear this news again."""
        self.turn_to_all()
        for news in self._unheard.values():
            news.clear()

    def turn_to(self, person: int) -> None:
        if person != self._viewer:
            self.turn_to_all()
            self._screen.show()
            self._screen.say(phrase("Pass the keyboard to {seat:player}.", seat=person), "bold")
            prompt = phrase("{seat:player}, press Enter when only you can see", seat=person)
            self._screen.pause(prompt)
            self._screen.clear()
            self._viewer = person
        self._tell()

    def hide_secrets(self) -> None:
        if self._viewer != self.everyone:
            self._screen.clear()
            self._viewer = self.everyone

    def _tell(self) -> None:
        news = self._unheard[self._viewer]
        for sentence in news:
            self._screen.say(sentence)
        news.clear()
