"""Plays a game to its end: asks each seat in turn, saves its move, and tells the table."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from boardrules import bots
from boardrules.cli._options import is_game
from boardrules.cli._saves import Save, Seating
from boardrules.cli._screen import Commands, Screen, Turn, pick_move
from boardrules.core.errors import NotationError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import phrase, suggestion
from boardrules.core.record import Record, replay

if TYPE_CHECKING:
    from boardrules.cli._party import Debate

# Decides whose eyes the screen is for, when people share one keyboard.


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


# Moves out of turn, such as `/leave Jan` and `/join Ewa`, which may be typed at any prompt.


class Interruption(Exception):
    """Someone moves out of turn, so the question that was being asked is dropped."""

    def __init__(self, seat: int, move: Any, seating: Seating) -> None:
        self.seat, self.move = seat, move
        self.seating = seating
        """The seating afterwards, with any newcomer."""


def absent_from(game: AnyGame, state: Any) -> Sequence[int]:
    """The seats that have left, in a game whose views tell of them."""
    return getattr(game.observe(state, None), "absent", ())


def interruption_in(
    line: str,
    commands: Commands,
    game: AnyGame,
    state: Any,
    seating: Seating,
    *,
    asked: int | None,
    is_free_text: bool,
) -> Interruption | None:
    """The move out of turn that `line` is, if it is one. With no name, it is that of `asked`.

    The slash may be left out, except before a stranger's name where any text is an answer.
    """
    word, who = commands.split(line.removeprefix("/"))
    try:
        move = game.parse_move(word)
    except ValueError:
        return None
    if not game.is_out_of_turn(move):
        return None
    names = [name.lower() for name in seating.names]
    if not who:
        candidates = absent_from(game, state) if game.is_joining(move) else [asked]
        seat = candidates[0] if len(candidates) == 1 else None
        if seat is None:
            raise NotationError(phrase('Say who, as in "{command} Ola".', command=line))
    elif who.lower() in names:
        seat = seating.names.index(who) if who in seating.names else names.index(who.lower())
    elif is_free_text and not line.startswith("/"):
        return None
    elif game.is_joining(move):
        seat, seating = len(names), seating.with_newcomer(game, who)
    else:
        message = phrase("No player is called {name:quoted}.{hint}", name=who)
        raise NotationError(message.given(hint=suggestion(who, seating.names)))
    if refusal := game.why_illegal(state, move, seat):
        raise refusal
    return Interruption(seat, move, seating)


# Plays a game to its end: asks each seat in turn, saves its move, and tells the table.


class Session:
    def __init__(
        self, record: Record[Any, Any], seating: Seating, save: Save | None, screen: Screen
    ) -> None:
        self._game, self._narrator = screen.narrator.game, screen.narrator
        (self._state,) = deque(replay(record), maxlen=1)
        self._seating, self._save, self._screen = seating, save, screen
        self._people = self._people_present()
        self._audience = Audience(screen, self._people)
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
                except Interruption as interruption:
                    self._interrupt(interruption)
        finally:
            self._audience.hide_secrets()
        self._show_to_all()
        self._screen.say(self._narrator.ending(self._state), "bold")

    def _take_turn(self) -> None:
        seat, before = self._next_seat(), self._state
        for move in self._moves_of(seat):
            self._play(seat, move, self._seating)
        if self._narrator.ends_round(before, self._state):
            self._show_round()

    def _next_seat(self) -> int:
        """Of those who may act at once: whoever has the keyboard, then bots, then the rest."""
        waiting = self._game.to_move(self._state)
        return min(waiting, key=lambda seat: (seat != self._at_keyboard, seat in self._people))

    def _moves_of(self, seat: int) -> Iterator[Any]:
        view = self._game.observe(self._state, seat)
        turn = Turn(self._game, view, self._screen)
        rakieta_phase = view.phase if is_game(self._game, "rakieta") else None
        self._asked = seat if seat in self._people else self._audience.everyone
        if rakieta_phase == "confront" and self._people:
            from boardrules.cli._party import Debate

            # The verdict is the whole table's, even when a bot leads.
            self._audience.turn_to_all()
            self._debate = self._debate or Debate(view)
            yield self._debate.settle(turn)
        elif bot := self._seating.bot_at(seat):
            self._audience.turn_to_all()
            moves = self._game.legal_moves(self._state, seat)
            yield bots.get(self._game, bot)(view, moves, self._seating.rng(self._moves_played))
        elif rakieta_phase == "write":
            from boardrules.cli._party import fill_sheet

            self._show_to(seat)
            yield from fill_sheet(turn)
        else:
            self._show_to(seat)
            yield pick_move(turn)

    def _play(self, seat: int, move: Any, seating: Seating) -> None:
        state, events = self._game.step(self._state, move, seat)
        self._keep(seat, move, seating)
        self._state, self._seating = state, seating
        if self._game.is_out_of_turn(move):
            self._narrator.names, self._people = seating.names, self._people_present()
            self._audience.admit(self._people)
        else:
            self._debate = None
        self._count(seat, move)
        self._audience.note(seat, events)

    def _keep(self, seat: int, move: Any, seating: Seating) -> None:
        """Save the move. If the disk refuses it, people get the chance to put that right."""
        while self._save:
            try:
                self._save.add(seat, move, seating)
                return
            except SetupError as error:
                if error.code != "cannot_save" or not self._screen.is_interactive:
                    raise
                self._screen.refuse(error)
                self._screen.pause(phrase('Press Enter to try again, or "quit" to drop this move'))

    def _count(self, seat: int, move: Any) -> None:
        self._moves_played += 1
        if seat in self._people and not self._game.is_out_of_turn(move):
            self._at_keyboard = seat

    def _people_present(self) -> tuple[int, ...]:
        absent = absent_from(self._game, self._state)
        return tuple(seat for seat in self._seating.people if seat not in absent)

    def _overhear(self, line: str, is_free_text: bool) -> None:
        game = (self._game, self._state, self._seating)
        if interruption := interruption_in(
            line, self._screen.commands, *game, asked=self._asked, is_free_text=is_free_text
        ):
            raise interruption

    def _interrupt(self, interruption: Interruption) -> None:
        """Play it, and any that are typed before play goes on."""
        try:
            self._play(interruption.seat, interruption.move, interruption.seating)
            if not self._people and not self._game.is_over(self._state):
                self._audience.turn_to_all()
                self._screen.pause(phrase('Only bots are left. Press Enter, or "/join" a person'))
        except Interruption as another:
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
