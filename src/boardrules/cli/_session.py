"""Plays a game to its end: asks each seat in turn, saves its move, and tells the table."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from boardrules import bots
from boardrules.core.documents import play_data
from boardrules.core.errors import NotationError, SetupError
from boardrules.core.phrases import phrase, suggestion
from boardrules.core.record import replay
from ._options import is_game
from ._saves import AnyRecord, Save, Seating
from ._screen import Screen, Turn, pick_move

if TYPE_CHECKING:
    from ._party import Debate


class _Audience:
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

    def note(self, mover: int, events: Sequence[object]) -> None:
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


class _Interruption(Exception):
    """A move out of turn, such as `/leave Jan`. The question that was being asked is dropped."""

    def __init__(self, seat: int, move: object, seating: Seating) -> None:
        self.seat, self.move = seat, move
        self.seating = seating
        """The seating afterwards, with any newcomer."""


class Session:
    def __init__(
        self, record: AnyRecord, seating: Seating, save: Save | None, screen: Screen
    ) -> None:
        self._game, self._narrator = screen.narrator.game, screen.narrator
        (self._state,) = deque(replay(record), maxlen=1)
        self._seating, self._save, self._screen = seating, save, screen
        self._people = self._people_present()
        self._audience = _Audience(screen, self._people)
        self._moves_played = 0
        self._at_keyboard: int | None = None
        """The person who moved last."""
        self._asked: int | None = None
        """The person whom the prompt is for, if it is not for the whole table."""
        self._debate: Debate | None = None
        for seat, move in record.moves:
            self._count(seat, move)
        screen.overhear = self._overhear

    def run(self) -> None:
        try:
            while not self._game.is_over(self._state):
                try:
                    self._take_turn()
                except _Interruption as interruption:
                    self._interrupt(interruption)
        finally:
            self._audience.hide_secrets()
        self._show_to_all()
        self._screen.say(self._narrator.ending(self._state), "bold")

    def _take_turn(self) -> None:
        seat, before = self._next_seat(), self._state
        for move in self._moves_of(seat):
            if self._game.is_out_of_turn(move):
                raise _Interruption(seat, move, self._seating)
            self._play(seat, move, self._seating)
        if self._narrator.ends_round(before, self._state):
            self._show_round()

    def _next_seat(self) -> int:
        """Of those who may act at once: whoever has the keyboard, then bots, then the rest."""
        waiting = self._game.to_move(self._state)
        return min(waiting, key=lambda seat: (seat != self._at_keyboard, seat in self._people))

    def _moves_of(self, seat: int) -> Iterator[object]:
        view = self._game.observe(self._state, seat)
        turn = Turn(self._game, lambda: self._game.observe(self._state, seat), self._screen)
        rakieta_phase = view.phase if is_game(self._game, "rakieta") else None
        self._asked = seat if seat in self._people else self._audience.everyone
        if rakieta_phase == "confront" and self._people:
            from ._party import Debate

            # The verdict is the whole table's, even when a bot leads.
            self._audience.turn_to_all()
            self._debate = self._debate or Debate(view)
            yield self._debate.settle(turn)
        elif bot := self._seating.bot_at(seat):
            self._audience.turn_to_all()
            yield self._move_of_bot(bot, view, self._game.legal_moves(self._state, seat))
        elif rakieta_phase == "write":
            from ._party import fill_sheet

            self._show_to(seat)
            yield from fill_sheet(turn)
        else:
            self._show_to(seat)
            yield pick_move(turn)

    def _move_of_bot(self, bot: str, view: object, moves: Sequence[object]) -> object:
        if not moves:
            # A house rule wants more of a Rakieta sheet than the sample answers can give.
            return self._game.parse_move("leave")
        try:
            return bots.get(self._game, bot)(view, moves, self._seating.rng(self._moves_played))
        except SetupError as error:
            if error.code != "bots_cannot_play":
                raise
            return moves[0]  # a save from 0.2.0 may seat bots on a deck with no samples

    def _play(self, seat: int, move: object, seating: Seating) -> None:
        state, events = self._game.step(self._state, move, seat)
        self._keep(play_data(self._state, move, seat, state), seating)
        self._state, self._seating = state, seating
        if self._game.is_out_of_turn(move):
            self._narrator.names, self._people = seating.names, self._people_present()
            self._audience.admit(self._people)
        else:
            self._debate = None
        self._count(seat, move)
        self._audience.note(seat, events)

    def _keep(self, play: object, seating: Seating) -> None:
        """Save the move. If the disk refuses it, people get the chance to put that right."""
        while self._save:
            try:
                self._save.add(play, seating)
                return
            except SetupError as error:
                if error.code != "cannot_save" or not self._screen.is_interactive:
                    raise
                self._screen.refuse(error)
                self._screen.pause(phrase('Press Enter to try again, or "quit" to drop this move'))

    def _count(self, seat: int, move: object) -> None:
        self._moves_played += 1
        if seat in self._people and not self._game.is_out_of_turn(move):
            self._at_keyboard = seat

    def _seats_that_are(self, gone: str) -> set[int]:
        """The `absent` or the `resigned` seats, in a game whose views tell of them."""
        return {*getattr(self._game.observe(self._state, None), gone, ())}

    def _people_present(self) -> tuple[int, ...]:
        gone = self._seats_that_are("absent") | self._seats_that_are("resigned")
        return tuple(seat for seat in self._seating.people if seat not in gone)

    def _overhear(self, line: str, is_free_text: bool) -> None:
        """Raise the move out of turn that `line` is, if it is one.

        The slash may be left out, except before a stranger's name where any text is an answer.
        """
        game, seating = self._game, self._seating
        word, who = self._screen.split(line.removeprefix("/"))
        try:
            move = game.parse_move(word)
        except ValueError:
            return
        if not game.is_out_of_turn(move):
            return
        names, is_joining = [name.lower() for name in seating.names], game.is_joining(move)
        if not who:
            seat = self._unnamed_mover(line, is_joining)
        elif who.lower() in names:
            seat = seating.names.index(who) if who in seating.names else names.index(who.lower())
        elif not line.startswith("/") and (is_free_text or not is_joining):
            return
        elif is_joining:
            seat, seating = len(names), seating.with_newcomer(game, who)
            seating.check_bots(self._state)
        else:
            message = phrase("No player is called {name:quoted}.{hint}", name=who)
            raise NotationError(message.given(hint=suggestion(who, seating.names)))
        raise game.why_illegal(self._state, move, seat) or _Interruption(seat, move, seating)

    def _unnamed_mover(self, line: str, is_joining: bool) -> int:
        """The only seat that could come back, or else the person who was asked."""
        away = self._seats_that_are("absent") - self._seats_that_are("resigned")
        seat = (away.pop() if len(away) == 1 else None) if is_joining else self._asked
        if seat is None:
            raise NotationError(phrase('Say who, as in "{command} Ola".', command=line))
        return seat

    def _interrupt(self, interruption: _Interruption) -> None:
        """Play it, and any that are typed before play goes on."""
        seat, move = interruption.seat, interruption.move
        question = phrase('{seat:player} would be out for good. Type "yes" to resign', seat=seat)
        try:
            if move == self._game.resignation and not self._screen.confirm(question):
                return
            had_people = bool(self._people)
            self._play(seat, move, interruption.seating)
            if had_people and not self._people and not self._game.is_over(self._state):
                self._audience.turn_to_all()
                self._screen.pause(
                    phrase('Only bots are left. Press Enter, or "/join" a person')
                    if is_game(self._game, "rakieta")
                    else phrase("Only bots are left. Press Enter to watch them finish")
                )
        except _Interruption as another:
            self._interrupt(another)

    def _show_round(self) -> None:
        alone = self._asked = self._audience.everyone
        if self._next_seat() != alone:
            self._show_to_all()
            if alone is not None:
                self._screen.pause(phrase("Press Enter for the next round"))

    def _show_to(self, person: int) -> None:
        self._audience.turn_to(person)
        self._screen.show(f"\n{self._narrator.table(self._state, person)}")

    def _show_to_all(self) -> None:
        self._audience.gather()
        self._screen.show(f"\n{self._narrator.table(self._state, self._audience.everyone)}\n")
