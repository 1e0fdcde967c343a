"""The events, each with its sentence and the cards that it moves."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar, Literal, Self, TypeAlias

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, in_context, phrase, plural
from boardrules.core.values import public
from . import _moves as moves
from ._cards import CARDS, LOSE_MOON, Card, Row, Zone
from ._rules import carry_out
from ._state import DEAL, FORFEIT, OVER, PLAY, Direction, RoundResult, State, draft_of
from ._table import (
    DISCARDS,
    PHANTOM,
    SLOT,
    STOCK,
    Pile,
    Spot,
    Transfer,
    cards_in,
    in_order,
    on_table,
    without,
)


def moved(cards: Iterable[Card | None], source: Spot, target: Spot) -> tuple[Transfer, ...]:
    return tuple(Transfer(card, source, target) for card in cards)


@frozen(kw_only=True)
class _Event(events.Event):
    """Any event of Planetaire. To a type checker it is the union of the event classes."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        """Each card that moved, with where it came from and where it went, for an animation.

        >>> (transfer,) = TookDiscard(seat=1, card=Card.by_id["io"]).transfers
        >>> transfer.source, transfer.target
        (Spot(area='discards', seat=None), Spot(area='hand', seat=1))
        """
        return ()


@frozen(kw_only=True)
class Dealt(_Event):
    """A round began, with all the cards shuffled into the stock."""

    round: Count
    """Its number, counted from 0."""
    dealer: Count
    """The seat that dealt."""
    hands: tuple[tuple[Card, ...] | None, ...]
    """Each seat's cards, or `None` for those that the viewer may not see. A seat that has
    resigned is seen to get none."""
    count: Count = 9
    """How many cards each player was dealt."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        hands = [(Spot("hand", seat), hand) for seat, hand in enumerate(self.hands)]
        receivers = [*hands, (PHANTOM, None)] if len(hands) == 1 else hands
        dealt = ((to, (None,) * self.count if cards is None else cards) for to, cards in receivers)
        return tuple(one for to, cards in dealt for one in moved(cards, STOCK, to))

    def _known_to(self, seat: int | None) -> Self:
        seen = (h if owner == seat or h == () else None for owner, h in enumerate(self.hands))
        return evolve(self, hands=tuple(seen))

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} deals round {round}.", seat=self.dealer, round=self.round + 1)


@frozen(kw_only=True)
class TurnBegan(_Event):
    """A turn began. An extra turn counts as one."""

    seat: Count
    """The player."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} begins a turn.", seat=self.seat)


@frozen(kw_only=True)
class TookDiscard(_Event):
    """A player took the top discard."""

    seat: Count
    """The player."""
    card: Card
    """The card taken."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved([self.card], DISCARDS, Spot("hand", self.seat))

    def _phrase(self) -> Phrase:
        return phrase(
            "{seat:player} takes {card} from the discards.", seat=self.seat, card=self.card
        )


@frozen(kw_only=True)
class Drew(_Event):
    """Cards came from the stock."""

    seat: Count
    """The player."""
    count: Count
    """How many."""
    cards: tuple[Card, ...] | None
    """The cards, or `None` for every other viewer."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved(self.cards or (None,) * self.count, STOCK, Spot("hand", self.seat))

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, cards=None)

    def _phrase(self) -> Phrase:
        if self.cards:
            return phrase("{seat:player} draws {cards}.", seat=self.seat, cards=self.cards)
        if not self.count:
            return phrase("{seat:player} draws nothing.", seat=self.seat)
        words = plural("{seat:player} draws {count} card.", "{seat:player} draws {count} cards.")
        return words.given(seat=self.seat, count=self.count)


@frozen(kw_only=True)
class Reshuffled(_Event):
    """The discards under the top one became the stock."""

    cards: tuple[Card, ...]
    """Those cards, sorted and not in the stock's order."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved(self.cards, DISCARDS, STOCK)

    def _phrase(self) -> Phrase:
        return plural(
            "The stock is remade from {count} discard.",
            "The stock is remade from {count} discards.",
            count=len(self.cards),
        )


@frozen(kw_only=True)
class Laid(_Event):
    """A player laid a single card."""

    seat: Count
    """The player."""
    card: Card
    """An asteroid, a comet or a moon wild."""
    row: Row
    """Where it now lies."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved([self.card], Spot("hand", self.seat), on_table(self.row, self.seat))

    def _phrase(self) -> Phrase:
        words = {
            Row.ASTEROIDS: phrase("{seat:player} lays {card} among the asteroids."),
            Row.COMETS: phrase("{seat:player} lays {card} among the comets."),
        }
        return words[self.row].given(seat=self.seat, card=self.card)


@frozen(kw_only=True)
class SuiteLaid(_Event):
    """A player laid a suite."""

    seat: Count
    """The player."""
    planet: Card
    """The planet that it counts as."""
    cards: tuple[Card, ...]
    """Its cards."""
    retro: bool
    """Whether the planet is already on the player's Tour, and will score nothing."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved(self.cards, Spot("hand", self.seat), on_table(self.planet.zone, self.seat))

    def _phrase(self) -> Phrase:
        new = phrase("{seat:player} lays the suite of {planet}: {cards}.")
        words = phrase("{seat:player} Retro-Tours {planet}: {cards}.") if self.retro else new
        return words.given(seat=self.seat, planet=self.planet, cards=self.cards)


@frozen(kw_only=True)
class PickedUp(_Event):
    """A swapped suite, or a wild from a row, went to a player's hand."""

    seat: Count
    """The player."""
    cards: tuple[Card, ...]
    """The suite's cards, or the wild."""
    planet: Card | None = None
    """The planet that Planet X stood for, if it led the suite."""
    owner: Count | None = None
    """The other seat from whose table the wild was stolen, if it was."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        first = self.planet or self.cards[0]
        source = on_table(first.zone or first.row, _or_own(self.owner, self.seat))
        return moved(self.cards, source, Spot("hand", self.seat))

    def _phrase(self) -> Phrase:
        stolen = phrase("{seat:player} takes {cards} from {owner:player}'s table.")
        words = phrase("{seat:player} picks up {cards}.") if self.owner is None else stolen
        return words.given(seat=self.seat, cards=self.cards, owner=self.owner)


@frozen(kw_only=True)
class Replaced(_Event):
    """A card from a player's hand changed places with a wild in a suite."""

    seat: Count
    """The player."""
    zone: Zone
    """Where the suite lies."""
    wild: Card
    """The wild, which went to the hand."""
    card: Card
    """The card that took its place."""
    owner: Count | None = None
    """The other seat from whose table the wild was stolen, if it was."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        hand = Spot("hand", self.seat)
        suite = on_table(self.zone, _or_own(self.owner, self.seat))
        return Transfer(self.card, hand, suite), Transfer(self.wild, suite, hand)

    def _phrase(self) -> Phrase:
        words = {
            Zone.INNER: phrase("{seat:player} replaces {wild} with {card} in the inner suite."),
            Zone.OUTER: phrase("{seat:player} replaces {wild} with {card} in the outer suite."),
        }
        stolen = phrase(
            "{seat:player} replaces {wild} with {card} in {owner:player}'s {zone} suite."
        )
        return (words[self.zone] if self.owner is None else stolen).given(
            seat=self.seat, wild=self.wild, card=self.card, zone=self.zone, owner=self.owner
        )


@frozen(kw_only=True)
class Discarded(_Event):
    """A player ended their turn."""

    seat: Count
    """The player."""
    cards: tuple[Card, ...]
    """What went on the pile, the last on top. It is empty if the player passed."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved(self.cards, Spot("hand", self.seat), DISCARDS)

    def _phrase(self) -> Phrase:
        if self.cards:
            return phrase("{seat:player} discards {cards}.", seat=self.seat, cards=self.cards)
        return phrase("{seat:player} passes with an empty hand.", seat=self.seat)


@frozen(kw_only=True)
class Reversed(_Event):
    """A Reverse turned the direction of play round."""

    direction: Direction
    """1 is counter-clockwise, towards higher seats, and -1 is clockwise."""

    def _phrase(self) -> Phrase:
        if self.direction == 1:
            return phrase("Play now runs counter-clockwise.")
        return phrase("Play now runs clockwise.")


@frozen(kw_only=True)
class MoonDemanded(_Event):
    """A player was asked for a moon, by `lose-moon` or for an earlier debt."""

    seat: Count
    """The player."""
    result: Literal["must_forfeit", "lapsed", "owed"]
    """Whether they hold one to forfeit, are let off, or owe it under `moon_debt`."""

    def _phrase(self) -> Phrase:
        words = {
            "must_forfeit": phrase("{seat:player} must forfeit a moon."),
            "lapsed": phrase("{seat:player} has no moon to forfeit."),
            "owed": phrase("{seat:player} has no moon to forfeit, and owes it."),
        }
        return words[self.result].given(seat=self.seat)


@frozen(kw_only=True)
class Forfeited(_Event):
    """A player gave up a moon."""

    seat: Count
    """The player."""
    card: Card
    """The moon or moon wild."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved([self.card], Spot("hand", self.seat), DISCARDS)

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} forfeits {card}.", seat=self.seat, card=self.card)


@frozen(kw_only=True)
class PhantomDrew(_Event):
    """In solitaire, the Phantom took a card that stays unseen until the next deal."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved([None], STOCK, PHANTOM)

    def _phrase(self) -> Phrase:
        return phrase("The Phantom takes a card from the stock.")


@frozen(kw_only=True)
class WentOut(_Event):
    """A player filled their table, which ends the round."""

    seat: Count
    """The player."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} goes out.", seat=self.seat)


@frozen(kw_only=True)
class HouseMovePlayed(_Event):
    """A player made one of a variant's house moves. `CardsMoved` tells what it did."""

    seat: Count
    """The player."""
    name: str
    """The move's name."""
    card: Card | None
    """The card that the player showed with it."""

    def _phrase(self) -> Phrase:
        plain = phrase('{seat:player} plays the house move "{name}".')
        shown = phrase('{seat:player} plays the house move "{name}" with {card}.')
        return (shown if self.card else plain).given(seat=self.seat, name=self.name, card=self.card)


@frozen(kw_only=True)
class CardsMoved(_Event):
    """A house move took cards from one place to another."""

    source: Spot
    """The mover's hand, the discards or the stock."""
    target: Spot
    """A hand or the discards."""
    count: Count
    """How many cards."""
    cards: tuple[Card, ...] | None
    """The cards in order. If they went from the stock to a hand, only its owner sees them."""

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return moved(self.cards or (None,) * self.count, self.source, self.target)

    def _known_to(self, seat: int | None) -> Self:
        is_seen = self.source != STOCK or self.target.seat in (None, seat)
        return self if is_seen else evolve(self, cards=None)

    def _phrase(self) -> Phrase:
        cards = self.cards or plural("{count} card", "{count} cards", count=self.count)
        words = phrase("From {source} to {target}: {cards}.", cards=cards)
        return words.given(source=_spot_name(self.source), target=_spot_name(self.target))


def _spot_name(spot: Spot) -> Phrase:
    if spot.seat is not None:
        return in_context("from or to", "{seat:player}'s hand", seat=spot.seat)
    if spot == STOCK:
        return in_context("from or to", "the stock")
    return in_context("from or to", "the discards")


@frozen(kw_only=True)
class Resigned(_Event):
    """A player gave up the game. In teams, the same event follows for the partner."""

    seat: Count
    """The player."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} resigns.", seat=self.seat)


@frozen(kw_only=True)
class RoundScored(_Event):
    """A round ended."""

    round: Count
    """Its number, counted from 0."""
    result: RoundResult
    """Its entry on the score sheet."""

    def _phrase(self) -> Phrase:
        capped = phrase("Round {round} reaches the turn limit")
        ending = (capped if self.result.capped else phrase("Round {round} ends")).given(
            round=self.round + 1
        )
        if len(self.result.points) == 1:
            return phrase("{ending}.", ending=ending)
        points = events.points_gained(self.result.points)
        return phrase("{ending}: {points:commas}.", ending=ending, points=points)


@frozen(kw_only=True)
class GameEnded(_Event):
    """The game ended."""

    outcome: Outcome
    """Who won, and why."""

    def _phrase(self) -> Phrase:
        return self.outcome._phrase()


def _or_own(owner: int | None, seat: int) -> int:
    return seat if owner is None else owner


_AnyEvent: TypeAlias = (
    Dealt
    | TurnBegan
    | TookDiscard
    | Drew
    | Reshuffled
    | Laid
    | SuiteLaid
    | PickedUp
    | Replaced
    | Discarded
    | Reversed
    | MoonDemanded
    | Forfeited
    | PhantomDrew
    | WentOut
    | HouseMovePlayed
    | CardsMoved
    | Resigned
    | RoundScored
    | GameEnded
)
EVENT_TAGS = events.tags_of(_AnyEvent)

if TYPE_CHECKING:
    Event: TypeAlias = _AnyEvent
else:
    Event = public(_Event)


# What a move did is told from the states before and after it, so that no rule is repeated.


def narrate(before: State, move: moves.Move, seat: int, after: State) -> tuple[Event, ...]:
    return (*_of_move(before, move, seat, after), *_of_ending(before, after))


def _of_move(before: State, move: moves.Move, seat: int, after: State) -> Iterator[Event]:
    match move:
        case moves.Deal():
            hands = tuple(map(cards_in, after._hands))
            yield Dealt(
                round=after._match.round,
                dealer=seat,
                hands=hands,
                count=len(hands[seat]),
                reveals_hidden=True,
            )
            yield TurnBegan(seat=after._to_move[0])
        case moves.Forfeit(card):
            yield Forfeited(seat=seat, card=card)
        case moves.Draw():
            yield from _of_drawing(before, seat, after, taken=b"")
        case moves.DrawDiscard():
            yield TookDiscard(seat=seat, card=CARDS[before._discards[-1]])
            yield from _of_drawing(before, seat, after, taken=before._discards[-1:])
        case moves.Lay(card):
            assert card.row
            yield Laid(seat=seat, card=card, row=card.row)
        case moves.LaySuite(planet, cards):
            assert planet.zone
            if old := before._tables[seat][SLOT[planet.zone]].suite:
                stood_for = None if old.planet in old.cards else old.planet
                yield PickedUp(seat=seat, cards=old.cards, planet=stood_for)
            retro = planet in before._match.tours[seat]
            yield SuiteLaid(seat=seat, planet=planet, cards=cards, retro=retro)
        case moves.Replace(zone, wild, card, owner):
            yield Replaced(seat=seat, zone=zone, wild=wild, card=card, owner=owner)
        case moves.Take(card, owner):
            yield PickedUp(seat=seat, cards=(card,), owner=owner)
        case moves.Discard() | moves.Pass():
            discarded = cards_in(after._discards[len(before._discards) :])
            yield Discarded(seat=seat, cards=discarded)
            yield from _of_next_turn(before, seat, after, discarded == (LOSE_MOON,))
        case moves.HouseMove(name, card):
            yield HouseMovePlayed(seat=seat, name=name, card=card)
            yield from _of_transfers(carry_out(draft_of(before), move, seat))
            if before._phase is PLAY:
                yield from _of_next_turn(before, seat, after)
        case moves.Resign():
            partners = set(after._match.resigned) - {seat, *before._match.resigned}
            yield from (Resigned(seat=each) for each in (seat, *partners))
            if seat in before._to_move:
                yield from _of_next_turn(before, seat, after)


def _of_transfers(done: Iterable[Transfer | tuple[Card, ...]]) -> Iterator[Event]:
    """One event for each run of cards that go the same way."""
    runs = groupby(done, lambda step: isinstance(step, Transfer) and (step.source, step.target))
    for way, steps in runs:
        if not way:
            yield from (Reshuffled(cards=step) for step in steps if isinstance(step, tuple))
            continue
        cards = tuple(step.card for step in steps if isinstance(step, Transfer) and step.card)
        source, target = way
        yield CardsMoved(
            source=source,
            target=target,
            count=len(cards),
            cards=cards,
            reveals_hidden=source == STOCK,
        )


def _of_drawing(before: State, seat: int, after: State, taken: Pile) -> Iterator[Event]:
    drawn = without(after._hands[seat], before._hands[seat] + taken)
    if len(after._discards) < len(before._discards) - len(taken):
        if before._stock:
            yield _drew(seat, before._stock)
        yield Reshuffled(cards=cards_in(after._reshuffled))
        drawn = without(drawn, before._stock)
    if drawn or not taken:
        yield _drew(seat, drawn)


def _drew(seat: int, cards: Pile) -> Event:
    faces = cards_in(in_order(cards))
    return Drew(seat=seat, count=len(faces), cards=faces, reveals_hidden=bool(faces))


def _of_next_turn(
    before: State, seat: int, after: State, moon_demanded: bool = False
) -> Iterator[Event]:
    if after._direction != before._direction:
        yield Reversed(direction=after._direction)
    if after._phantom != before._phantom:
        yield PhantomDrew()
    if after._phase in (DEAL, OVER):
        return
    (next_seat,) = after._to_move
    yield TurnBegan(seat=next_seat)
    # Whether another player holds a moon is news to the mover.
    is_news = next_seat != seat
    if after._phase is FORFEIT:
        yield MoonDemanded(seat=next_seat, result="must_forfeit", reveals_hidden=is_news)
    elif after._debts[next_seat]:
        yield MoonDemanded(seat=next_seat, result="owed", reveals_hidden=is_news)
    elif moon_demanded and is_news:
        yield MoonDemanded(seat=next_seat, result="lapsed", reveals_hidden=True)


def _of_ending(before: State, after: State) -> Iterator[Event]:
    match = after._match
    for result in match.scoresheet[len(before._match.scoresheet) :]:
        if result.went_out is not None:
            yield WentOut(seat=result.went_out)
        yield RoundScored(round=match.round, result=result, reveals_hidden=match.players > 1)
    if match.outcome:
        shows_hands = match.outcome.reason == "resigned" and before._phase is not DEAL
        yield GameEnded(outcome=match.outcome, reveals_hidden=shows_hands)
