"""Views and score sheets as plain text. Cards go by their ids, as in moves."""

from collections.abc import Iterable, Iterator, Sequence

from boardrules.core.display.layout import page, table, wrap
from boardrules.core.wording.speech import Names, seat_names, with_you
from boardrules.core.wording.text import counted
from boardrules.planetaire._model.cards import PLANETS, SUITES, Card, Kind
from boardrules.planetaire._model.options import ROW_SIZE, side_of
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._model.state import Phase
from boardrules.planetaire._model.table import Suite
from boardrules.planetaire._rules.suites import due_before
from boardrules.planetaire._seen.events import GameEnded
from boardrules.planetaire._seen.view import View

DISCARDS_SHOWN = 5
TOTAL = "Total"

_TASKS = {
    Phase.FORFEIT: "must forfeit a moon",
    Phase.DRAW: "is to draw",
    Phase.PLAY: "is to lay or discard",
    Phase.DEAL: "is to deal the next round",
}
_ITEMS = {
    Reason.NEW_SUITE: "{}",
    Reason.RETRO_TOUR: "{}, Retro-Toured",
    Reason.PARTNER_SCORED: "{}, partner's counts",
    Reason.SMALL_BODIES: "Asteroids, comets",
    Reason.SET: "Set, in hand",
    Reason.WENT_OUT: "Went out",
    Reason.CARRIED_OVER: "Carried over",
}
_OTHER_CARDS = {
    "Asteroids": (Kind.ASTEROID,),
    "Comets": (Kind.COMET,),
    "Wilds": (Kind.PLANET_WILD, Kind.MOON_WILD),
    "Actions": (Kind.ACTION,),
}


def view_text(view: View, given: Sequence[str] | None) -> str:
    names = seat_names(given, view.players)
    result = closing_result(view)
    return page(
        [f"Planetaire: {progress(view)}", *wrap(status(view, names))],
        table([*_seat_rows(view, names)]),
        table([*_pile_rows(view)]),
        result_text(result, names).split("\n") if result else _hand(view),
    )


def result_text(result: RoundResult, given: Sequence[str] | None) -> str:
    rows = score_rows(result, seat_names(given, len(result.points)))
    cells = [(name, item, _ids(cards, ""), points) for name, item, cards, points in rows]
    header = ("Player", "Item", "Cards", "Points" if len(result.points) > 1 else "")
    note = ["The turn limit ended the round."] if result.capped else []
    return page([*note, *table([header, *cells], right=[3])])


def progress(view: View) -> str:
    mode = "solitaire, " if view.players == 1 else "teams, " if view.rules.teams else ""
    if not in_round(view):
        return f"{mode}end of round {view.round + 1}"
    way = "counter-clockwise" if view.direction == 1 else "clockwise"
    turn = f"{mode}round {view.round + 1}, turn {view.turn + 1}"
    return f"{turn}, {way}" if view.players > 2 else turn


def status(view: View, names: Names) -> str:
    if view.outcome:
        return GameEnded(outcome=view.outcome).sentence(names)
    return f"{names[view.to_move[0]]} {_TASKS[view.phase]}."


def in_round(view: View) -> bool:
    return view.phase not in (Phase.DEAL, Phase.OVER)


def closing_result(view: View) -> RoundResult | None:
    """The sheet of the round that has just ended. A lost solitaire's last round has none."""
    return view.scoresheet[-1] if len(view.scoresheet) > view.round else None


def due_planets(view: View) -> list[Card]:
    """In solitaire, the new planet that each zone may take."""
    if view.players > 1 or view.outcome:
        return []
    (tour,) = view.tours
    return [planet for planet in PLANETS if planet not in tour and not due_before(planet, tour)]


def partner_of(view: View, seat: int) -> int | None:
    return next((other for other in side_of(seat, view.rules) if other != seat), None)


def score_rows(result: RoundResult, names: Names) -> Iterator[tuple[str, str, Sequence[Card], str]]:
    """Player, item, cards and points. Only a player's first row has the name."""
    for seat, name in enumerate(names):
        lines = [line for line in result.lines if line.seat == seat]
        items = [(_item(line), line.cards, line.points) for line in lines]
        if shared := result.points[seat] - sum(line.points for line in lines):
            items.append(("From partner", (), shared))
        if len(names) > 1:
            items.append((TOTAL, (), result.points[seat]))
        for row, (item, cards, points) in enumerate(items):
            yield "" if row else name, item, cards, str(points) if len(names) > 1 else ""


def _item(line: ScoreLine) -> str:
    return _ITEMS[line.reason].format(line.planet and line.planet.name)


def _seat_rows(view: View, names: Names) -> Iterator[list[str]]:
    seats = range(view.players)
    yield ["", *with_you(names, view.seat)]
    partners = [partner_of(view, seat) for seat in seats]
    if view.rules.teams:
        yield ["Partner", *(names[seat] for seat in partners if seat is not None)]
    if view.players > 1:
        yield ["Score", *map(str, view.scores)]
    yield ["Tour", *(f"{len(tour)}/{len(PLANETS)} {_ids(tour, '')}" for tour in view.tours)]
    if due := due_planets(view):
        yield ["Next", _ids(due)]
    yield ["Inner", *(_suite(laid.inner) for laid in view.tables)]
    yield ["Outer", *(_suite(laid.outer) for laid in view.tables)]
    yield ["Asteroids", *(_row(laid.asteroids) for laid in view.tables)]
    yield ["Comets", *(_row(laid.comets) for laid in view.tables)]
    yield ["Hand", *(counted(size, "card") for size in view.hand_sizes)]
    if any(view.known) and not closing_result(view):
        yield ["Seen", *map(_ids, view.known)]
    if any(view.debts):
        yield ["Owes", *(counted(debt, "moon") if debt else "-" for debt in view.debts)]


def _pile_rows(view: View) -> Iterator[tuple[str, str]]:
    yield "Stock", counted(view.stock_size, "card")
    pile = counted(len(view.discards), "card")
    if view.discards:
        more = "..." if len(view.discards) > DISCARDS_SHOWN else ""
        pile += f", top first: {_ids(view.discards[::-1][:DISCARDS_SHOWN])}{more}"
    yield "Discards", pile
    if view.players == 1:
        yield "Phantom", counted(view.phantom_size, "card")


def _hand(view: View) -> list[str]:
    """The hand by suites, each with what it lacks: the job of the box's reference cards."""
    if view.seat is None:
        return []
    rows = []
    for planet, moons in SUITES.items():
        if held := [card for card in view.hand if card is planet or card in moons]:
            lacking = [card for card in (planet, *moons) if card not in held]
            toured = "toured; " if planet in view.tours[view.seat] else ""
            note = f"lacks {_ids(lacking)}" if lacking else "whole"
            rows.append((f"  {planet.name}", _ids(held), f"({toured}{note})"))
    for label, kinds in _OTHER_CARDS.items():
        if held := [card for card in view.hand if card.kind in kinds]:
            rows.append((f"  {label}", _ids(held), ""))
    return ["Your hand", *table(rows)] if rows else ["Your hand is empty."]


def _suite(suite: Suite | None) -> str:
    if suite is None:
        return "-"
    stands_for = "" if suite.planet in suite.cards else f"{suite.planet}: "
    return stands_for + _ids(suite.cards)


def _row(cards: Sequence[Card]) -> str:
    return " ".join([*map(str, cards), *"-" * (ROW_SIZE - len(cards))])


def _ids(cards: Iterable[Card], none: str = "-") -> str:
    return " ".join(map(str, cards)) or none
