"""A game in progress and the people at it, as one immutable value."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from attrs import Factory, evolve, field, frozen

import boardrules as br
from boardrules import planetaire, rakieta
from .errors import Refusal

Game: TypeAlias = br.Game[Any, Any, Any, Any, Any]
State: TypeAlias = planetaire.State | rakieta.State
View: TypeAlias = planetaire.View | rakieta.View
Move: TypeAlias = planetaire.Move | rakieta.Move
Event: TypeAlias = planetaire.Event | rakieta.Event
Action: TypeAlias = Literal["join", "part", "strike", "unstrike"]

MOST_CLAIMS = 10


@frozen
class Player:
    name: str
    """Empty while the seat is kept for a party's first guest."""
    bot: bool = False
    expert: bool = False
    """Whether the bot is `expert`, and not `greedy`."""


class Play(NamedTuple):
    seat: int
    move: str
    by_stand_in: bool = False
    """Whether a bot played it for a person who was away."""


class Entry(NamedTuple):
    """An event of the log, and the play that caused it."""

    event: Event
    cause: Play


@frozen
class Amendment:
    """A change that `seat` made to the judge's verdict on a round of Rakieta."""

    round: int
    seat: int | None
    action: Action
    words: tuple[str, ...]


@frozen
class Claim:
    """A device's request for a seat that another device has opened."""

    seat: int
    code: str
    """Shown to the host and on that device, so that the host can tell who is asking."""
    link_hash: str


@frozen
class Table:
    id: str
    players: tuple[Player, ...]
    start: State

    # What the plays give back.
    state: State = Factory(lambda table: table.start, takes_self=True)
    plays: tuple[Play, ...] = ()
    log: tuple[Entry, ...] = ()
    versions: Counter[int | None] = field(factory=Counter)
    """How many moves each seat has made. A request that quotes another number is stale.

    Counting everyone's moves would refuse players who write at the same time, and would tell them
    how much the others have written.
    """

    # What is saved beside them.
    revision: int = 0
    """Rises with each change that everyone can see."""
    match: int = 0
    """How many rematches have begun."""
    earlier: tuple[int, ...] = ()
    """The finished matches that the store has."""
    unopened: frozenset[int] = frozenset()
    """The people's seats whose links no one has used."""
    claims: tuple[Claim, ...] = ()
    away: frozenset[int] = frozenset()
    """The people whom the game goes on without. In Planetaire a bot plays for them."""
    drafts: Mapping[int, tuple[str, ...]] = field(factory=dict)
    """What each writer has typed. It counts if the sheets are opened while they are away."""
    late: frozenset[int] = frozenset()
    """The seats whose drafts arrived after this round's sheets were opened."""
    amendments: tuple[Amendment, ...] = ()

    # What is not saved.
    latest: tuple[Event, ...] = field(default=(), eq=False)
    """The events of the latest change, which a page animates."""
    stalled: bool = False
    """Whether the bots are waiting because their moves cannot be saved."""

    def __hash__(self) -> int:
        return hash((self.id, self.revision))

    @property
    def game(self) -> Game:
        return self.state.game

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def people(self) -> frozenset[int]:
        return frozenset(s for s, each in enumerate(self.players) if each.name and not each.bot)

    @cached_property
    def public(self) -> View:
        """What a spectator may know."""
        return self.view(None)

    def view(self, seat: int | None) -> View:
        """What `seat` may know. Someone who came after the end watches until the rematch."""
        is_playing = seat is not None and seat < len(self.game.score(self.state))
        view: View = self.game.observe(self.state, seat if is_playing else None)
        return view

    @property
    def is_paused(self) -> bool:
        """Whether every person still in the game is away, so that the bots would play alone."""
        playing = self.people.difference(self.public.resigned)
        return bool(playing) and playing <= self.away

    @cached_property
    def umpire(self) -> int | None:
        """Who decides on Rakieta's open sheets: the leader, or the next person after a bot."""
        view = self.public
        if not isinstance(view, rakieta.View) or view.phase is not rakieta.Phase.CONFRONT:
            return None
        seats = [*range(view.leader, view.players), *range(view.leader)]
        people = (seat for seat in seats if seat in self.people and seat not in view.absent)
        return next(people, view.leader)

    @cached_property
    def waiting_bots(self) -> list[int]:
        if self.is_paused:
            return []
        awaited = self.public.to_move if self.umpire is None else [self.umpire]
        return [seat for seat in awaited if self.players[seat].bot or seat in self.away]

    def revised(self, **changes: Any) -> Self:
        """The table after a change that everyone can see, and that is not a move."""
        return evolve(self, revision=self.revision + 1, latest=(), **changes)

    # Playing

    def after(self, plays: Iterable[Play]) -> Self:
        """The table once these are played, or the library's refusal."""
        table = self._played(plays)
        return table._with_drafts_written() if table.drafts and table.umpire is not None else table

    def _played(self, plays: Iterable[Play]) -> Self:
        state, away, drafts = self.state, set(self.away), dict(self.drafts)
        played, log = list[Play](), list[Entry]()
        for seat, text, by_stand_in in plays:
            move = self.game.parse_move(text)
            state, events = self.game.step(state, move, seat)
            played.append(Play(seat, str(move), by_stand_in))
            log += (Entry(event, played[-1]) for event in events)
            match move:
                case rakieta.Leave():
                    away.add(seat)
                case rakieta.Join() | rakieta.Resign() | planetaire.Resign():
                    away.discard(seat)
                case rakieta.Write() | rakieta.Done():
                    drafts.pop(seat, None)
        is_same_round = len(self.game.scoresheet(state)) == len(self.public.scoresheet)
        return evolve(
            self,
            state=state,
            plays=(*self.plays, *played),
            log=(*self.log, *log),
            versions=self.versions + Counter(play.seat for play in played),
            revision=self.revision + any(event.seen_by(None) for event, _ in log),
            away=frozenset(away),
            drafts=drafts if is_same_round else {},
            late=self.late if is_same_round else frozenset(),
            latest=tuple(event for event, _ in log),
            stalled=False,
        )

    def _begun_at(self, start: State) -> Self:
        return self.revised(
            start=start, state=start, plays=(), log=(), versions=Counter(), drafts={}
        )

    def rematch(self, seat: int) -> Self:
        """A new game for the same people, with the same rules and, in Rakieta, other cards."""
        view, rules = self.public, self.public.rules
        if isinstance(view, rakieta.View):
            played, old = tuple(result.category for result in view.scoresheet), view.rules
            fresh = len(old.deck or rakieta.builtin_deck(old.language or "en")) - len(played)
            # Once the deck is nearly used up, only the game just played is avoided.
            avoided = old.avoid if fresh - len(old.avoid) >= old.rounds else ()
            rules = evolve(old, avoid=(*avoided, *played))
        start = self.game.new_game(len(self.players), seed=br.random_seed(), rules=rules)
        return evolve(
            self._begun_at(start),
            match=self.match + 1,
            earlier=(*self.earlier, self.match),
            late=frozenset(),
            amendments=(),
        ).with_away(self.away - {seat})

    # Rakieta's drafts

    def with_draft(self, seat: int, answers: Sequence[str]) -> Self:
        """The table with what `seat` has typed in this round, which counts until it is scored."""
        table = evolve(self, drafts={**self.drafts, seat: tuple(answers)}, latest=())
        if self.umpire is None:
            return table
        table = table._with_drafts_written()
        view = table.public
        assert isinstance(view, rakieta.View)
        if view == self.public:
            return self
        written = {rakieta.spelling(answer) for sheet in view.sheets for answer in sheet}
        still_valid = tuple(
            each
            for each in self.amendments
            if each.round < view.round or written.issuperset(map(rakieta.spelling, each.words))
        )
        return evolve(table, late=self.late | {seat}, amendments=still_valid)

    def _with_drafts_written(self) -> Self:
        """The game played again, with each draft written just before its writer left this round.

        Until the sheets are open a draft is no move, so a seat can change hands without it.
        """
        left_at: dict[int, int] = {}
        for number, (seat, move, _) in enumerate(self.plays):
            if move.startswith("choose"):
                left_at.clear()
            elif move == "join":
                left_at.pop(seat, None)
            elif move in ("leave", "resign") and seat in self.drafts:
                left_at.setdefault(seat, number)
        table, played = self._begun_at(self.start), 0
        for seat in sorted(left_at, key=left_at.__getitem__):
            table, played = table._played(self.plays[played : left_at[seat]]), left_at[seat]
            writes = map(rakieta.Write, rakieta.Field, self.drafts[seat])
            legal = [each for each in writes if not self.game.why_illegal(table.state, each, seat)]
            table = table._played(Play(seat, str(write)) for write in legal)
        table = table._played(self.plays[played:])
        return evolve(table, revision=self.revision + 1, away=self.away, late=self.late, latest=())

    # People

    def with_away(self, away: frozenset[int]) -> Self:
        """The table with just these people away. Rakieta's last person pauses it and stays in."""
        view = self.public
        away = away.difference(view.resigned)
        table = self if away == self.away else self.revised(away=away)
        if not isinstance(view, rakieta.View) or view.outcome or table.is_paused:
            return table
        joins = [Play(seat, "join") for seat in view.absent if seat not in {*away, *view.resigned}]
        leaves = [Play(seat, "leave") for seat in sorted(away) if seat not in view.absent]
        return table.after(joins + leaves)

    def seat_named(self, name: str) -> int | None:
        names = [folded(each) for each in self.names]
        return names.index(folded(name)) if folded(name) in names else None

    def with_guest(self, name: str) -> tuple[Self, int]:
        """The party with one more person, and their seat."""
        seat = self.names.index("") if "" in self.names else len(self.players)
        if seat >= max(self.game.player_counts):
            raise Refusal("table_full")
        players = (*self.players[:seat], Player(name), *self.players[seat + 1 :])
        table = self.revised(players=players)
        if seat == len(self.players) and not self.public.outcome:
            table = table.after([Play(seat, "join")])
        return table.with_away(self.away), seat

    def with_claim(self, seat: int, link_hash: str) -> Self:
        free = {str(code) for code in range(1000, 10000)} - {each.code for each in self.claims}
        claim = Claim(seat, secrets.choice(list(free)), link_hash)
        return self.revised(claims=(*self.claims, claim)[-MOST_CLAIMS:])

    def handed_over(self, seat: int) -> Self:
        """The table once `seat` has gone to a new device, which gets nothing typed on the old."""
        table = self.revised(
            unopened=self.unopened - {seat},
            claims=tuple(each for each in self.claims if each.seat != seat),
            drafts={writer: draft for writer, draft in self.drafts.items() if writer != seat},
        ).with_away(self.away - {seat})
        view = table.view(seat)
        if isinstance(view, rakieta.View) and seat in view.to_move and any(view.sheet or ()):
            return table.after(Play(seat, str(rakieta.Write(each))) for each in rakieta.Field)
        return table


def folded(name: str) -> str:
    """What two names that people would take for one have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
