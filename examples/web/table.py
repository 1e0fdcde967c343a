"""A game in progress and the people at it, as one immutable value."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from attrs import evolve, field, frozen

import boardrules as br
from boardrules import rakieta

from .errors import Refusal


@frozen
class Player:
    name: str
    """Empty while the seat is kept for a party's first guest."""
    bot: bool = False


@frozen
class Amendment:
    """A change that `seat` made to the judge's verdict on a round of Rakieta."""

    round: int
    seat: int | None
    action: str
    words: tuple[str, ...]


@frozen
class Table:
    id: str
    players: tuple[Player, ...]
    state: Any
    moves: tuple[tuple[int, Any], ...] = ()
    events: tuple[br.Event, ...] = ()
    versions: Counter[int | None] = field(factory=Counter)
    """How many moves each seat has made. A request that quotes another number is stale.

    Counting everyone's moves would refuse players who write at the same time, and would tell them
    how much the others have written.
    """
    revision: int = 0
    """Rises with each change that everyone can see."""
    match: int = 0
    """How many rematches have begun."""
    covered: frozenset[int] = frozenset()
    """The people's seats in Planetaire that a bot has taken over."""
    amendments: tuple[Amendment, ...] = ()
    people_judge: bool = False
    """Whether a bot that leads in Rakieta leaves the verdict to a person."""

    # These three are not saved.
    latest: tuple[br.Event, ...] = field(default=(), eq=False)
    """The events of the latest change, which a page animates."""
    drafts: Mapping[int, tuple[str, ...]] = field(factory=dict, eq=False)
    """What each writer has typed so far, as moves to play if the rest go on without them."""
    stalled: bool = False
    """Whether the bots are waiting because their moves cannot be saved."""

    def __hash__(self) -> int:
        return hash((self.id, self.revision))

    @property
    def game(self) -> br.Game[Any, Any, Any, Any, Any]:
        game: br.Game[Any, Any, Any, Any, Any] = self.state.game
        return game

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def view(self, seat: int | None) -> Any:
        """What `seat` may know. Someone who came after the end watches until the rematch."""
        is_playing = seat is not None and seat < len(br.score(self.state))
        return br.observe(self.state, seat if is_playing else None)

    @property
    def away(self) -> frozenset[int]:
        view = self.view(None)
        return frozenset(view.absent) if isinstance(view, rakieta.View) else self.covered

    @property
    def umpire(self) -> int | None:
        """Who decides on Rakieta's open sheets: the leader, or the next person after a bot."""
        view = self.view(None)
        if view.phase is not rakieta.Phase.CONFRONT:
            return None
        seats = [*range(view.leader, view.players), *range(view.leader)]
        people = (seat for seat in seats if not self.players[seat].bot and seat not in view.absent)
        leader: int = view.leader
        return next(people, leader) if self.people_judge else leader

    @property
    def waiting_bots(self) -> list[int]:
        awaited = br.to_move(self.state) if self.umpire is None else [self.umpire]
        return [seat for seat in awaited if self.players[seat].bot or seat in self.covered]

    def after(self, moves: Iterable[tuple[int, str]]) -> Self:
        """The table once each seat has played its move's text, or the library's refusal."""
        state, played, events = self.state, [], list[br.Event]()
        for seat, text in moves:
            move = self.game.parse_move(text)
            state, caused = br.step(state, move, seat)
            played.append((seat, move))
            events += caused
        movers = Counter[int | None](seat for seat, _ in played)
        is_same_round = len(br.scoresheet(state)) == len(br.scoresheet(self.state))
        return evolve(
            self,
            state=state,
            moves=(*self.moves, *played),
            events=(*self.events, *events),
            versions=self.versions + movers,
            revision=self.revision + any(event.seen_by(None) for event in events),
            latest=tuple(events),
            drafts={s: d for s, d in self.drafts.items() if is_same_round and s not in movers},
            stalled=False,
        )

    def revised(self, **changes: Any) -> Self:
        """The table after a change that everyone can see, and that is not a move."""
        return evolve(self, revision=self.revision + 1, latest=(), **changes)

    def without(self, seat: int) -> Self:
        """The table going on without someone. In Planetaire a bot plays for them."""
        if seat in self.away:
            return self
        if self.game is not rakieta.State.game:
            return self.revised(covered=self.covered | {seat})
        return self.after((seat, move) for move in (*self.drafts.get(seat, ()), "leave"))

    def with_back(self, seat: int) -> Self:
        if seat in self.covered:
            return self.revised(covered=self.covered - {seat})
        return self.after([(seat, "join")]) if seat in self.away else self

    def with_guest(self, name: str) -> tuple[Self, int]:
        """The party with one more person, and their seat. Someone away may claim theirs by name."""
        names = [each.casefold() for each in self.names]
        is_over = br.is_over(self.state)
        if name.casefold() in names:
            seat = names.index(name.casefold())
            if seat not in self.away:
                raise Refusal("name_taken")
            return self if is_over else self.with_back(seat), seat
        seat = names.index("") if "" in names else len(names)
        if seat >= max(self.game.player_counts):
            raise Refusal("table_full")
        table = self if is_over or seat < len(names) else self.after([(seat, "join")])
        players = (*self.players[:seat], Player(name), *self.players[seat + 1 :])
        return table.revised(players=players), seat

    def rematch(self) -> Self:
        """A new game for the same people, with the same rules and, in Rakieta, other cards."""
        view = self.view(None)
        rules = view.rules
        if isinstance(view, rakieta.View):
            played = tuple(result.category for result in view.scoresheet)
            fresh = len(rules.deck or rakieta.builtin_deck(rules.language)) - len(played)
            # Once the deck is nearly used up, only the game just played is avoided.
            earlier = rules.avoid if fresh - len(rules.avoid) >= rules.rounds else ()
            rules = evolve(rules, avoid=(*earlier, *played))
        state = self.game.new_game(len(self.players), seed=br.random_seed(), rules=rules)
        for seat in self.away - self.covered:
            state = br.apply(state, self.game.parse_move("leave"), seat)
        emptied: dict[str, Any] = {
            "moves": (),
            "events": (),
            "versions": Counter(),
            "amendments": (),
        }
        return self.revised(state=state, match=self.match + 1, **emptied)
