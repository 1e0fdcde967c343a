"""Builds a state from named cards."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

from boardrules.core.errors import DataError, NotationError, SetupError
from boardrules.core.numbers import Between, check_seat
from boardrules.core.shuffle import check_seed, shuffled
from boardrules.core.wording.phrases import describe
from boardrules.planetaire._model.cards import PLANET_X, Card, Row, Zone, card
from boardrules.planetaire._model.moves import suite_order
from boardrules.planetaire._model.options import (
    PLAYERS,
    REMOVED_IN_SOLITAIRE,
    Rules,
    check_players,
    side_of,
)
from boardrules.planetaire._model.piles import DECK, cards_in, moons_in, pile, sorted_pile, without
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._model.state import DRAW, FORFEIT, PLAY, Direction, Phase, State
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._saves.invariants import check_state
from boardrules.planetaire._saves.sheet_checks import MOST_CARRIED_POINTS
from boardrules.planetaire._saves.snapshot import SavedState, restore

Cards: TypeAlias = str | Iterable[Card | str]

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
) -> State:
    """A checked state in mid-round, for puzzles, tutorials and tests.

    Cards are lists, or ids in one string. `hands` has one entry a seat, and so do `tables`,
    `debts`, `tours` and `scores`. A table is a list of suites and rows from earlier turns, such as
    `["earth luna", "pluto: planet-x charon", "ceres halley"]`. `stock` begins with its top card
    and `discards` ends with its own. The cards not named are shuffled by `seed` and go under the
    pile that `rest` names, after solitaire's Phantom and removed cards have been dealt from them.
    `phase` defaults to the start of a turn. Tours and scores enter the sheet as a first round.
    """
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be the Rules of planetaire, not {describe(rules)}.")
    players = PLAYERS.check(len(_listed(hands, "hands")), "The number of hands")
    check_players(players, rules)
    seat, turns = check_seat(to_move, players), Between(0, rules.max_turns - 1)
    owed = tuple(turns.check(n, "A debt") for n in _by_seat(debts, 0, players, "debts"))
    try:
        held = tuple(map(_cards, hands))
        laid = tuple(map(_table, _by_seat(tables, (), players, "tables")))
        sheet = _opening_sheet(tours, scores, players, rules)
        top_of = {"stock": _cards(stock), "discards": _cards(discards)}
        named = [*held, *(table.cards for table in laid), *top_of.values()]
        spare = bytes(shuffled(without(DECK, b"".join(map(pile, named))), seed, "position"))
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
        state = restore(saved)
        check_state(state)
    except (DataError, NotationError) as error:
        raise SetupError(f"This position is impossible. {error}") from None
    return state


def _listed(values: object, name: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Sequence):
        raise SetupError(f"{name} must be a list, not {describe(values)}.")
    return list(values)


def _by_seat(values: object, default: object, players: int, name: str) -> list[Any]:
    entries = [default] * players if values is None else _listed(values, name)
    if len(entries) != players:
        raise SetupError(f"{name} needs one entry a seat: {players}, not {len(entries)}.")
    return entries


def _one_of(value: object, name: str, *options: object) -> Any:
    for option in options:
        if isinstance(value, str | int) and not isinstance(value, bool) and value == option:
            return option
    raise SetupError(f"{name} must be {' or '.join(map(str, options))}, not {describe(value)}.")


def _cards(cards: Cards) -> tuple[Card, ...]:
    if not isinstance(cards, Iterable):
        raise SetupError(f"Cards are a list or a string of ids, not {describe(cards)}.")
    return tuple(map(card, cards.split() if isinstance(cards, str) else cards))


def _phase(phase: object, hand: tuple[Card, ...], owed: int, rules: Rules) -> Phase:
    if phase is not None:
        return Phase(_one_of(phase, "phase", FORFEIT, DRAW, PLAY))
    if owed and moons_in(pile(hand)):
        return FORFEIT
    return DRAW if len(hand) < rules.hand_size else PLAY


def _table(groups: Sequence[Cards]) -> Table:
    suites: dict[Zone, Suite] = {}
    singles: list[Card] = []
    for group in _listed(groups, "A table"):
        name, _, ids = group.rpartition(":") if isinstance(group, str) else ("", "", group)
        cards = suite_order(_cards(ids))
        if not name and all(each.row for each in cards):
            singles += cards
            continue
        planet = card(name) if name else cards[0]
        if planet.zone is None:
            how = ' Name it, as in "venus: planet-x".' if planet is PLANET_X else ""
            raise SetupError(f"The group with {planet} is no planet's suite and no row.{how}")
        if planet.zone in suites:
            raise SetupError(f"A table holds one {planet.zone} suite.")
        suites[planet.zone] = Suite(planet=planet, cards=cards, fresh=())
    return Table(
        inner=suites.get(Zone.INNER),
        outer=suites.get(Zone.OUTER),
        asteroids=tuple(each for each in singles if each.row is Row.ASTEROIDS),
        comets=tuple(each for each in singles if each.row is Row.COMETS),
        fresh=(),
    )


def _opening_sheet(
    tours: object, scores: object, players: int, rules: Rules
) -> tuple[RoundResult, ...]:
    toured = [cards_in(sorted_pile(_cards(t))) for t in _by_seat(tours, (), players, "tours")]
    points = tuple(_POINTS.check(n, "A score") for n in _by_seat(scores, 0, players, "scores"))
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
