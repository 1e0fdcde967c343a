"""The options of a game."""

from collections.abc import Mapping
from typing import Annotated, Final

from attrs import field, frozen

from boardrules.core.annotations import OneOf, check_settings
from boardrules.core.errors import NotationError, SetupError
from boardrules.core.phrases import describe, phrase
from boardrules.core.values import Between, FrozenMap
from ._cards import CARDS, Card, Row, card

PLAYERS: Final = Between(1, 4)
TEAM_PLAYERS: Final = 4
REMOVED_IN_SOLITAIRE: Final = 9
LARGEST_DECK: Final = 200
ROW_SIZES: Final = Between(0, 4)
_COPIES: Final = Between(0, 8)


def _changed_copies(given: Mapping[str, int] | Mapping[Card, int]) -> Mapping[str, int]:
    """Only the faces that differ, in one order, so that the same deck gives equal rules."""
    if not isinstance(given, Mapping):
        raise SetupError(
            f'copies maps ids to counts, as in {{"planet-x": 0}}. It is not {describe(given)}.'
        )
    counts: dict[Card, int] = {}
    for name, count in given.items():
        try:
            face = card(name)
        except NotationError as error:
            raise SetupError(phrase("{reason}", reason=error), code="unknown_card") from None
        if face in counts:
            raise SetupError(f"copies names {face} twice.")
        counts[face] = _COPIES.check(count, phrase("The number of copies of {card}", card=face))
    return FrozenMap({face.id: n for face, n in sorted(counts.items()) if n != face.copies})


@frozen(kw_only=True)
class Rules:
    """The options of a game. The defaults are the published game, with our rulings.

    Attributes:
        teams: Seats 0 and 2 play seats 1 and 3. It needs four players.
        draw_from_discard: Whether a turn may begin by taking the top discard.
        moon_debt: Whether a moon that cannot be forfeited is owed until the round ends.
        hand_size: The size of hand that a player draws up to, from 5 to 15. One fewer is dealt.
        planet_multiplier: What a planet card's value is multiplied by on the table, 0 to 100.
        max_turns: The turns after which a round is scored with everyone Set, up to 100,000.
            Random play needs about 500.
        max_rounds: The rounds after which the most planets wins, up to 10,000. Random play
            needs about 90.
        going_out_bonus: The points for going out, from -1,000 to 1,000. Solitaire has no points.
        asteroids: How many asteroids a table holds, and so needs for going out, from 0 to 4.
        comets: How many comets a table holds, and so needs for going out, from 0 to 4.
        planets_to_win: The length of Tour that ends the game, from 1 to 9.
        copies: The number of copies, from 0 to 8, of each face that is to differ from the
            standard deck, by its id. A deck has at most 200 cards.
        steal_wilds: Whether a player may also pick up wilds from other players' tables.

    >>> short = Rules(planets_to_win=4, copies={"planet-x": 0})
    >>> short.copies
    {'planet-x': 0}
    """

    teams: bool = False
    draw_from_discard: bool = True
    moon_debt: bool = False
    hand_size: Annotated[int, Between(5, 15)] = 10
    planet_multiplier: Annotated[int, Between(0, 100)] = 10
    max_turns: Annotated[int, Between(1, 100_000)] = 1000
    max_rounds: Annotated[int, Between(1, 10_000)] = 200
    going_out_bonus: Annotated[int, Between(-1000, 1000)] = 0
    asteroids: Annotated[int, ROW_SIZES] = 2
    comets: Annotated[int, ROW_SIZES] = 2
    planets_to_win: Annotated[int, Between(1, 9)] = 9
    copies: Mapping[Annotated[str, OneOf(tuple(Card.by_id))], Annotated[int, _COPIES]] = field(
        default=FrozenMap(), converter=_changed_copies
    )
    steal_wilds: bool = False

    def __attrs_post_init__(self) -> None:
        check_settings(self)
        if self.copies and (size := _deck_size(self)) > LARGEST_DECK:
            message = phrase("A deck has at most {most} cards, and this one would have {size}.")
            raise SetupError(message.given(most=LARGEST_DECK, size=size), code="deck_too_large")


def copies_of(face: Card, rules: Rules) -> int:
    return rules.copies.get(face.id, face.copies)


def _deck_size(rules: Rules) -> int:
    return sum(copies_of(face, rules) for face in CARDS)


def row_size(row: Row, rules: Rules) -> int:
    return rules.asteroids if row is Row.ASTEROIDS else rules.comets


def check_players(players: int, rules: Rules) -> None:
    """Refuse a number of players that cannot play by `rules`."""
    if rules.teams and players != TEAM_PLAYERS:
        message = phrase("Teams need {needed} players, not {given}.", needed=TEAM_PLAYERS)
        raise SetupError(message.given(given=players), code="bad_players")
    hand = rules.hand_size - 1
    dealt = players * hand if players > 1 else 2 * hand + REMOVED_IN_SOLITAIRE
    if rules.copies and (size := _deck_size(rules)) <= dealt:
        message = phrase(
            "The deck is too small: it has {size} cards, and this deal needs {needed}."
        )
        raise SetupError(message.given(size=size, needed=dealt + 1), code="deck_too_small")


def side_of(seat: int, rules: Rules) -> tuple[int, ...]:
    """The seats that share `seat`'s Tour and score, itself among them."""
    return (seat % 2, seat % 2 + 2) if rules.teams else (seat,)


def partner_of(seat: int, rules: Rules) -> int | None:
    return next((other for other in side_of(seat, rules) if other != seat), None)
