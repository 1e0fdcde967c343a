"""Plays a game to its end: asks each seat in turn, saves its move, and tells the table."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from boardrules import bots
from boardrules.cli._playing.audience import Audience
from boardrules.cli._playing.menu import Turn, pick_move
from boardrules.cli._playing.screen import Screen
from boardrules.cli._playing.telling import Narrator
from boardrules.cli._saves.save import Save
from boardrules.cli._saves.seating import Seating
from boardrules.core.play import game_of
from boardrules.core.record import Record, replay


class Session:
    def __init__(
        self, record: Record[Any, Any], seating: Seating, save: Save | None, screen: Screen
    ) -> None:
        self._game = game_of(record.start)
        (self._state,) = deque(replay(record), maxlen=1)
        self._movers = [seat for seat, _ in record.moves]
        self._seating, self._save, self._screen = seating, save, screen
        self._people = seating.people
        self._narrator = Narrator(self._game, seating.names)
        self._audience = Audience(screen, self._narrator, self._people)

    def run(self) -> None:
        try:
            while not self._game.is_over(self._state):
                seat, before = self._next_seat(), self._state
                for move in self._moves_of(seat):
                    self._play(seat, move)
                if self._narrator.ends_round(before, self._state):
                    self._show_round()
        finally:
            self._audience.hide_secrets()
        self._show_to_all()
        self._screen.say(self._narrator.ending(self._state), "bold")

    def _next_seat(self) -> int:
        """Of those who may act at once: whoever has the keyboard, then bots, then the rest."""
        waiting = self._game.to_move(self._state)
        latest = next((seat for seat in reversed(self._movers) if seat in self._people), None)
        return min(waiting, key=lambda seat: (seat != latest, seat in self._people))

    def _moves_of(self, seat: int) -> Iterator[Any]:
        view = self._game.observe(self._state, seat)
        turn = Turn(self._game, view, self._narrator.names, self._screen)
        rakieta_phase = view.phase if self._game.name == "rakieta" else None
        if rakieta_phase == "confront" and self._people:
            from boardrules.cli._playing.verdict import agree_verdict

            # The verdict is the whole table's, even when a bot leads.
            self._audience.turn_to_all()
            yield agree_verdict(turn)
        elif bot := self._seating.bot_at(seat):
            self._audience.turn_to_all()
            moves = self._game.legal_moves(self._state, seat)
            yield bots.get(self._game, bot)(view, moves, self._seating.rng(len(self._movers)))
        elif rakieta_phase == "write":
            from boardrules.cli._playing.answers import fill_sheet

            self._show_to(seat)
            yield from fill_sheet(turn)
        else:
            self._show_to(seat)
            yield pick_move(turn)

    def _play(self, seat: int, move: Any) -> None:
        self._state, events = self._game.step(self._state, move, seat)
        if self._save:
            self._save.add(seat, move)
        self._movers.append(seat)
        self._audience.note(seat, events)

    def _show_round(self) -> None:
        alone = self._audience.everyone
        if self._next_seat() != alone:
            self._show_to_all()
            if alone is not None:
                self._screen.pause("Press Enter for the next round")

    def _show_to(self, person: int) -> None:
        self._audience.turn_to(person)
        self._screen.show(f"\n{self._narrator.table(self._state, person)}")

    def _show_to_all(self) -> None:
        self._audience.gather()
        self._screen.show(f"\n{self._narrator.table(self._state, self._audience.everyone)}\n")
