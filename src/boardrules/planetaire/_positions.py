"""Builds a state from named cards."""

from collections.abc import Sequence
from typing import Any, Literal

from boardrules.core.annotations import exact_rules
from boardrules.core.errors import DataError, NotationError, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import describe, phrase
from boardrules.core.shuffle import check_seed, shuffled
from boardrules.core.values import Between, check_seat
from boardrules.core.variants import STANDARD, Variant, with_variant
from ._cards import PLANET_X, Card, Row, Zone, card
from ._moves import Cards, read_cards, suite_order
from ._options import PLAYERS, REMOVED_IN_SOLITAIRE, Rules, check_players, side_of
from ._rules import first_phase
from ._saves import MOST_CARRIED_POINTS, SavedState, check_state, restore
from ._state import DRAW, FORFEIT, PLAY, Direction, Phase, Reason, RoundResult, ScoreLine, State
from ._table import Suite, Table, cards_in, deck_of, pile, sorted_pile, without

# Reads tables as people write them, for `position` and `score_round`.


def listed(values: object, name: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Sequence):
        raise SetupError(f"{name} must be a list, not {describe(values)}.")
    return list(values)


def by_seat(values: object, default: object, players: int, name: str) -> list[Any]:
    entries = [default] * players if values is None else listed(values, name)
    if len(entries) != players:
        raise SetupError(f"{name} needs one entry a seat: {players}, not {len(entries)}.")
    return entries


def groups_of(table: Sequence[Cards]) -> list[tuple[Card | None, Cards]]:
    """Each suite or row, with the planet that is named before a colon if one is."""
    split = [
        g.rpartition(":") if isinstance(g, str) else ("", "", g) for g in listed(table, "A table")
    ]
    return [(card(name) if name else None, cards) for name, _, cards in split]


def _read_table(table: Sequence[Cards]) -> Table:
    return table_of([(named, read_cards(cards)) for named, cards in groups_of(table)])


def table_of(groups: Sequence[tuple[Card | None, Sequence[Card]]]) -> Table:
    """The groups in their places. Whether they may lie there is not checked."""
    suites: dict[Zone, Suite] = {}
    singles: list[Card] = []
    for named, group in groups:
        cards = suite_order(group)
        if not named and all(each.row for each in cards):
            singles += cards
            continue
        planet = named or cards[0]
        if planet.zone is None:
            how = phrase(' Name it, as in "venus: planet-x".') if planet is PLANET_X else ""
            message = phrase("The group with {card} is no planet's suite and no row.{hint}")
            raise SetupError(message.given(card=planet, hint=how), code="bad_group")
        if planet.zone in suites:
            message = phrase("A table holds one {zone} suite, so there is no room for {card}.")
            raise SetupError(message.given(zone=planet.zone, card=planet), code="two_suites")
        suites[planet.zone] = Suite(planet=planet, cards=cards, fresh=())
    return Table(
        inner=suites.get(Zone.INNER),
        outer=suites.get(Zone.OUTER),
        asteroids=tuple(sorted(each for each in singles if each.row is Row.ASTEROIDS)),
        comets=tuple(sorted(each for each in singles if each.row is Row.COMETS)),
        fresh=(),
    )


# Builds a state from named cards.


_POINTS = Between(-MOST_CARRIED_POINTS, MOST_CARRIED_POINTS)


def position(
    hands: Sequence[Cards],
    *,
    tables: Sequence[Sequence[Cards]] | None = None,
    stock: Cards = (),
    discards: Cards = (),
    rest: Literal["stock", "discards"] = "stock",
    to_move: int = 0,
    phase: Phase | Literal["forfeit", "draw", "play"] | None = None,
    turn: int = 0,
    direction: Direction = 1,
    debts: Sequence[int] | None = None,
    tours: Sequence[Cards] | None = None,
    scores: Sequence[int] | None = None,
    rules: Rules = Rules(),  # noqa: B008 (immutable)
    seed: int = 0,
    game: AnyGame | None = None,
) -> State:
    """A checked state in mid-round, for puzzles, tutorials and tests.

    Cards are given as lists, or as ids in one string. Tours and scores enter the score sheet as a
    first round.

    Args:
        hands: Each seat's cards.
        tables: For each seat, a list of the suites and rows laid in earlier turns, such as
            `["earth luna", "pluto: planet-x charon", "ceres halley"]`.
        stock: The top of the stock, top card first.
        discards: The top of the discard pile, top card last.
        rest: The pile under which the cards that are not named go. Solitaire's Phantom and
            removed cards are dealt from them first.
        to_move: The seat whose turn it is.
        phase: How far that turn has come. By default it is just beginning.
        turn: How many turns of the round have ended.
        direction: 1 if play runs towards higher seats, and otherwise -1.
        debts: The moons that each seat owes under `moon_debt`.
        tours: The planets that each seat has toured.
        scores: Each seat's points so far.
        rules: The game's options.
        seed: Orders the cards that are not named, and all later shuffles.
        game: A variant to play the position by.

    >>> from boardrules import planetaire
    >>> state = position(["venus ceres", "io"], phase="play")
    >>> [str(move) for move in planetaire.legal_moves(state)]
    ['suite venus: venus', 'lay ceres', 'discard venus', 'discard ceres']
    """
    rules = exact_rules(rules, Rules, "planetaire")
    players = PLAYERS.check(len(listed(hands, "hands")), "The number of hands")
    check_players(players, rules)
    seat, turns = check_seat(to_move, players), Between(0, rules.max_turns - 1)
    owed = tuple(turns.check(n, "A debt") for n in by_seat(debts, 0, players, "debts"))
    try:
        held = tuple(map(read_cards, hands))
        laid = tuple(map(_read_table, by_seat(tables, (), players, "tables")))
        sheet = _opening_sheet(tours, scores, players, rules)
        top_of = {"stock": read_cards(stock), "discards": read_cards(discards)}
        named = [*held, *(table.cards for table in laid), *top_of.values()]
        unnamed = without(deck_of(rules), b"".join(map(pile, named)))
        spare = bytes(shuffled(unnamed, seed, "position"))
        removed = phantom = b""
        if players == 1:
            toured = pile(card for result in sheet for card in result.lines[0].cards)
            removed = without(spare, toured)[:REMOVED_IN_SOLITAIRE]
            spare = without(spare, removed)
            phantom, spare = spare[: rules.hand_size - 1], spare[rules.hand_size - 1 :]
        under = {_one_of(rest, "rest", "stock", "discards"): cards_in(spare)}
        saved = SavedState(
            players=players,
            rules=rules,
            seed=check_seed(seed),
            phase=_phase(phase, held[seat], owed[seat], rules),
            to_move=(seat,),
            turn=turns.check(turn, "turn"),
            direction=_one_of(direction, "direction", 1, -1),
            hands=held,
            known=((),) * players,
            tables=laid,
            stock=top_of["stock"] + under.get("stock", ()),
            discards=under.get("discards", ()) + top_of["discards"],
            reshuffled=(),
            debts=owed,
            just_forfeited=False,
            phantom=cards_in(phantom),
            removed=cards_in(removed),
            scoresheet=sheet,
        )
        state = with_variant(restore(saved), _variant_of(game))
        check_state(state)
    except (DataError, NotationError) as error:
        raise SetupError(f"This position is impossible. {error}") from None
    return state


def _variant_of(game: object) -> Variant:
    if game is None:
        return STANDARD
    if not isinstance(game, Game) or game.state_type is not State:
        raise SetupError(f"game must be a variant of planetaire, not {describe(game)}.")
    return game.variant


def _one_of(value: object, name: str, *options: object) -> Any:
    for option in options:
        if isinstance(value, str | int) and not isinstance(value, bool) and value == option:
            return option
    raise SetupError(f"{name} must be {' or '.join(map(str, options))}, not {describe(value)}.")


def _phase(phase: object, hand: tuple[Card, ...], owed: int, rules: Rules) -> Phase:
    if phase is None:
        return first_phase(pile(hand), owed, rules)
    return Phase(_one_of(phase, "phase", FORFEIT, DRAW, PLAY))


def _opening_sheet(
    tours: object, scores: object, players: int, rules: Rules
) -> tuple[RoundResult, ...]:
    toured = [cards_in(sorted_pile(read_cards(t))) for t in by_seat(tours, (), players, "tours")]
    points = tuple(_POINTS.check(n, "A score") for n in by_seat(scores, 0, players, "scores"))
    lines = []
    for seat in range(players):
        first = side_of(seat, rules)[0]
        if (toured[seat], points[seat]) != (toured[first], points[first]):
            raise SetupError("Partners share one Tour and one score.")
        if seat == first:
            reason, cards = Reason.CARRIED_OVER, toured[seat]
            lines.append(
                ScoreLine(seat=seat, reason=reason, planet=None, cards=cards, points=points[seat])
            )
    opening = RoundResult(points=points, went_out=None, capped=False, lines=tuple(lines))
    return (opening,) if any(toured) or any(points) else ()
