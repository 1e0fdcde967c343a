"""Elbow Room, a card game made up to show how a package adds a game to boardrules.

Two to four players each hold three secret cards from a deck of 1 to 24. In a trick everyone in
turn plays a card face up and draws another. A card scores its number, unless the trick holds the
next number up or down. The lead moves on one seat a trick, and the most points wins.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Self, TypeAlias

from attrs import evolve, frozen

import boardrules as br

DECK = range(1, 25)
HAND = 3
TRICKS = br.Between(1, 3)
PLAYERS = br.Between(2, 4)
STANDARD = br.Variant()

# JSON, its schema and the fuzzer's made-up moves and rules all come from the annotations.
Card: TypeAlias = Annotated[int, br.Between(DECK[0], DECK[-1])]
Seat: TypeAlias = Annotated[int, br.Between(0, PLAYERS.high - 1)]


@frozen(kw_only=True)
class Rules:
    tricks: Annotated[int, TRICKS] = 3

    def __attrs_post_init__(self) -> None:
        TRICKS.check(self.tricks, "tricks")


@frozen
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


@frozen(kw_only=True)
class Table:
    """What everyone knows."""

    rules: Rules
    players: Annotated[int, PLAYERS]
    played: tuple[Card, ...]


@frozen(kw_only=True)
class State:
    if TYPE_CHECKING:
        game: ClassVar["ElbowRoom"]

    table: Table
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    variant: br.Variant = STANDARD


@frozen(kw_only=True)
class View:
    if TYPE_CHECKING:
        game: ClassVar["ElbowRoom"]

    seat: Seat | None
    table: Table
    hand: tuple[Card, ...]
    variant: br.Variant = STANDARD

    def __str__(self) -> str:
        return f"Played: {list(self.table.played)}. Your hand: {list(self.hand)}."


@frozen(kw_only=True)
class Played(br.Event):
    seat: Seat
    card: Card
    drawn: Card | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, drawn=None)

    def sentence(self, names: Sequence[str] | None = None) -> str:
        player = names[self.seat] if names else f"Seat {self.seat}"
        return f"{player} plays {self.card} and draws {self.drawn or 'a card'}."


def deal(table: Table, seed: int, seat: int | None = None, hand: tuple[int, ...] = ()) -> State:
    """Shuffles the unseen cards into the stock and every hand but `seat`'s."""
    cards = br.shuffled([card for card in DECK if card not in table.played + hand], seed, "deal")
    hands = [
        hand if owner == seat else tuple(sorted(cards.pop() for _ in range(HAND)))
        for owner in range(table.players)
    ]
    return State(table=table, hands=tuple(hands), stock=tuple(cards))


def parse_move(text: str) -> Play:
    for card in DECK:
        if text.lower().split() == ["play", str(card)]:
            return Play(card)
    raise br.NotationError('Write a move like "play 7", with a card from 1 to 24.')


def seat_of(turn: int, players: int) -> int:
    return sum(divmod(turn, players)) % players


def to_move(state: State) -> tuple[int, ...]:
    turn, players = len(state.table.played), state.table.players
    return (seat_of(turn, players),) if turn < state.table.rules.tricks * players else ()


def legal_moves(state: State, seat: int) -> tuple[Play, ...]:
    return state.variant.allowed(observe(state, seat), map(Play, state.hands[seat]))


def apply(state: State, move: Play, seat: int) -> State:
    if move.card not in state.hands[seat]:
        raise br.IllegalMove(f"You do not hold {move.card}.", "not_in_hand", {"card": move.card})
    state.variant.check_move(observe(state, seat), move)
    hands = list(state.hands)
    hands[seat] = tuple(sorted({*hands[seat], state.stock[0]} - {move.card}))
    table = evolve(state.table, played=(*state.table.played, move.card))
    return evolve(state, table=table, hands=tuple(hands), stock=state.stock[1:])


def score(state: State) -> tuple[int, ...]:
    played, players = state.table.played, state.table.players
    points = [0] * players
    for first in range(0, len(played) - players + 1, players):
        trick = played[first : first + players]
        for turn, card in enumerate(trick, first):
            if card - 1 not in trick and card + 1 not in trick:
                points[seat_of(turn, players)] += card
    return tuple(points)


def outcome(state: State) -> br.Outcome | None:
    if to_move(state):
        return None
    points = score(state)
    winners = tuple(seat for seat, own in enumerate(points) if own == max(points))
    return br.Outcome(winners=winners, reason="last_trick", capped=False)


def observe(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    return View(seat=seat, table=state.table, hand=hand, variant=state.variant)


def resample(view: View, seed: int) -> State:
    return evolve(deal(view.table, seed, view.seat, view.hand), variant=view.variant)


def check_table(table: Table) -> None:
    if len(table.played) > table.rules.tricks * table.players:
        raise br.DataError("The game would have ended before this.", "table.played")


def check_state(state: State) -> None:
    check_table(state.table)
    if [len(hand) for hand in state.hands] != [HAND] * state.table.players:
        raise br.DataError(f"Each player holds {HAND} cards.", "hands")
    if sorted(sum(state.hands, state.stock + state.table.played)) != list(DECK):
        raise br.DataError("Each card is in exactly one place.", "stock")


def check_view(view: View) -> None:
    check_table(view.table)
    if len(view.hand) != (0 if view.seat is None else HAND):
        raise br.DataError(f"A player holds {HAND} cards, and a spectator none.", "hand")


def encoder(players: int, rules: Rules) -> br.Encoder[Play, View]:
    def encode_view(view: View) -> list[float]:
        played, turns = view.table.played, rules.tricks * players
        when = [(played.index(card) + 1) / turns if card in played else 0 for card in DECK]
        seat = [view.seat == each for each in range(players)]
        return [*seat, *(card in view.hand for card in DECK), *when]

    return br.Encoder.from_moves(
        map(Play, DECK),
        features={"seat": players, "hand": len(DECK), "when_played": len(DECK)},
        encode_view=encode_view,
        longest_game=rules.tricks * players,
    )


ElbowRoom: TypeAlias = br.Game[State, Play, View, Played, None]

GAME: ElbowRoom = br.Game(
    name="elbow_room",
    player_counts=range(PLAYERS.low, PLAYERS.high + 1),
    rules_type=Rules,
    state_type=State,
    move_type=Play,
    view_type=View,
    event_type=Played,
    new_game=lambda players, seed, rules: deal(
        Table(rules=rules, players=players, played=()), seed
    ),
    parse_move=parse_move,
    to_move=to_move,
    legal_moves=legal_moves,
    apply=apply,
    score=score,
    outcome=outcome,
    observe=observe,
    resample=resample,
    events=lambda before, move, seat, after: (
        Played(seat=seat, card=move.card, drawn=before.stock[0], reveals_hidden=True),
    ),
    check_state=check_state,
    check_view=check_view,
    encoder=encoder,
    hooks=("forbid",),
)
GAME.bind()


def save_the_best(view: View, move: Play) -> str | None:
    is_leading = len(view.table.played) % view.table.players == 0
    return "Do not lead your highest card." if is_leading and move.card == max(view.hand) else None


MODEST = br.variant(GAME, "modest", forbid=save_the_best, about="No one leads their highest card.")
