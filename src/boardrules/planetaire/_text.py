"""Views and score sheets as plain text, and the words that the picture shares with it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from boardrules.core.drawing import NARROW, WIDTHS, html_table, page, records, table, titled, wrap
from boardrules.core.phrases import ENGLISH, Phrase, Voice, in_context, phrase, plural
from boardrules.core.speech import seat_label
from ._cards import PLANETS, SUITES, Card, Kind, Row
from ._options import partner_of, row_size
from ._rules import due_before
from ._state import Phase, Reason, RoundResult, ScoreLine
from ._table import Suite
from ._views import View

DISCARDS_SHOWN = 5
TOTAL, STOCK, PHANTOM = phrase("Total"), phrase("Stock"), phrase("Phantom")
RESIGNED = in_context("a player", "resigned")
ROWS = {Row.ASTEROIDS: phrase("Asteroids"), Row.COMETS: phrase("Comets")}

_TASKS = {
    Phase.FORFEIT: phrase("{seat:player} must forfeit a moon."),
    Phase.DRAW: phrase("{seat:player} is to draw."),
    Phase.PLAY: phrase("{seat:player} is to lay or discard."),
    Phase.DEAL: phrase("{seat:player} is to deal the next round."),
}
_SUITES = {
    Reason.NEW_SUITE: phrase("{planet}"),
    Reason.RETRO_TOUR: phrase("{planet}, Retro-Toured"),
    Reason.PARTNER_SCORED: phrase("{planet}, partner's counts"),
}


def progress(view: View) -> Phrase:
    parts = [phrase("solitaire")] if view.players == 1 else []
    if view.rules.teams:
        parts.append(phrase("teams"))
    if view.phase in (Phase.DEAL, Phase.OVER):
        parts.append(phrase("end of round {round}", round=view.round + 1))
    else:
        parts.append(phrase("round {round}, turn {turn}", round=view.round + 1, turn=view.turn + 1))
        if view.players > 2:
            parts.append(
                phrase("counter-clockwise") if view.direction == 1 else phrase("clockwise")
            )
    return phrase("{parts:commas}", parts=tuple(parts))


def status(view: View) -> Phrase:
    return (
        view.outcome._phrase() if view.outcome else _TASKS[view.phase].given(seat=view.to_move[0])
    )


def closing_result(view: View) -> RoundResult | None:
    """The sheet of the round that has just ended. A lost solitaire's last round has none."""
    return view.scoresheet[-1] if len(view.scoresheet) > view.round else None


def due_planets(view: View) -> list[Card]:
    """In solitaire, the new planet that each zone may take."""
    if view.players > 1 or view.outcome:
        return []
    (tour,) = view.tours
    return [planet for planet in PLANETS if planet not in tour and not due_before(planet, tour)]


class _ScoreRow(NamedTuple):
    player: str
    """Only a player's first row has the name."""
    item: Phrase
    cards: Sequence[Card]
    working: str
    points: str


def _has_points(result: RoundResult) -> bool:
    """Solitaire has none, unless a variant gives some."""
    return len(result.points) > 1 or any(result.points)


def score_rows(result: RoundResult, say: Voice) -> Iterator[_ScoreRow]:
    scored = _has_points(result)
    for seat, total in enumerate(result.points):
        lines = [line for line in result.lines if line.seat == seat]
        items = [(_item(line), line.cards, line.working, line.points) for line in lines]
        if shared := total - sum(line.points for line in lines):
            items.append((phrase("From partner"), (), "", shared))
        if scored:
            items.append((TOTAL, (), "", total))
        for row, (item, cards, working, points) in enumerate(items):
            sum_ = "" if working == str(points) else working
            player = "" if row else say.player(seat)
            yield _ScoreRow(player, item, cards, sum_, str(points) * scored)


def _item(line: ScoreLine) -> Phrase:
    return _SUITES[line.reason].given(planet=line.planet) if line.planet else line.reason._phrase()


_OTHER_CARDS = [
    (ROWS[Row.ASTEROIDS], (Kind.ASTEROID,)),
    (ROWS[Row.COMETS], (Kind.COMET,)),
    (phrase("Wilds"), (Kind.PLANET_WILD, Kind.MOON_WILD)),
    (phrase("Actions"), (Kind.ACTION,)),
]
_CAPPED = phrase("The turn limit ended the round.")
_CARDS = plural("{count} card", "{count} cards")
_MOONS = plural("{count} moon", "{count} moons")
_LABELS_WIDTH, _SEAT_WIDTH = 10, len("  shoemaker-levy")


def view_text(view: View, say: Voice, width: int) -> str:
    width, result = WIDTHS.check(width, "width"), closing_result(view)
    seats = [[*map(say, row)] for row in _seat_rows(view, say)]
    has_room = width >= _LABELS_WIDTH + _SEAT_WIDTH * view.players
    return page(
        [*wrap(f"Planetaire: {say(progress(view))}", width), *wrap(say(status(view)), width)],
        table(seats, width=width) if has_room else records([*zip(*seats, strict=True)], width),
        table([[*map(say, row)] for row in _pile_rows(view, say)], width=width),
        [result_text(result, say, width)] if result else _hand(view, say, width),
    )


def result_text(result: RoundResult, say: Voice, width: int) -> str:
    width, rows = WIDTHS.check(width, "width"), _result_rows(result, say)
    lines = wrap(say(_CAPPED), width) if result.capped else []
    if width >= NARROW:
        return page(lines + table(rows, right=[3], width=width))
    players: list[tuple[str, list[tuple[str, str]]]] = []
    for player, item, cards, points in rows[1:]:
        players += [(player, [])] if player or not players else []
        players[-1][1].append((f"{item}: {cards}" if cards else item, points))
    for player, items in players:
        lines += titled(player, items, width, right=[1])
    return page(lines)


def result_html(result: RoundResult) -> str:
    caption = str(_CAPPED) if result.capped else ""
    return html_table(_result_rows(result, ENGLISH), right=[3], caption=caption)


def _result_rows(result: RoundResult, say: Voice) -> list[list[str]]:
    rows: list[Sequence[object]] = [
        (row.player, row.item, _cards(row.cards, say), row.points)
        for row in score_rows(result, say)
    ]
    points = phrase("Points") if _has_points(result) else ""
    header = (phrase("Player"), phrase("Item"), phrase("Cards"), points)
    return [[*map(say, row)] for row in (header, *rows)]


def _seat_rows(view: View, say: Voice) -> Iterator[Sequence[object]]:
    seats, rules = range(view.players), view.rules
    yield ["", *(seat_label(say, seat, view.seat) for seat in seats)]
    if view.resigned:
        yield [phrase("Status"), *(RESIGNED if s in view.resigned else "-" for s in seats)]
    if rules.teams:
        partners = (partner_of(seat, rules) for seat in seats)
        yield [phrase("Partner"), *(say.player(p) for p in partners if p is not None)]
    if view.players > 1:
        yield [phrase("Score"), *view.scores]
    goal = rules.planets_to_win
    yield [phrase("Tour"), *(f"{len(tour)}/{goal} {_cards(tour, say)}" for tour in view.tours)]
    if due := due_planets(view):
        yield [phrase("Next"), _cards(due, say)]
    yield [phrase("Inner"), *(_suite(laid.inner, say) for laid in view.tables)]
    yield [phrase("Outer"), *(_suite(laid.outer, say) for laid in view.tables)]
    for row, label in ROWS.items():
        if size := row_size(row, rules):
            yield [label, *(_row(getattr(laid, row), size, say) for laid in view.tables)]
    yield [phrase("Hand"), *(_CARDS.given(count=size) for size in view.hand_sizes)]
    if any(view.known) and not closing_result(view):
        yield [phrase("Seen"), *(_cards(known, say) or "-" for known in view.known)]
    if any(view.debts):
        yield [phrase("Owes"), *(_MOONS.given(count=n) if n else "-" for n in view.debts)]


def _pile_rows(view: View, say: Voice) -> Iterator[Sequence[object]]:
    yield STOCK, _CARDS.given(count=view.stock_size)
    pile = _CARDS.given(count=len(view.discards))
    if view.discards:
        more = "..." if len(view.discards) > DISCARDS_SHOWN else ""
        top = _cards(view.discards[::-1][:DISCARDS_SHOWN], say) + more
        pile = phrase("{size}, top first: {cards}", size=pile, cards=top)
    yield phrase("Discards"), pile
    if view.players == 1:
        yield PHANTOM, _CARDS.given(count=view.phantom_size)


def _hand(view: View, say: Voice, width: int) -> list[str]:
    """The hand by suites, each with what it lacks: the job of the box's reference cards."""
    if view.seat is None:
        return []
    rows: list[tuple[str, ...]] = []
    for planet, moons in SUITES.items():
        if held := [card for card in view.hand if card is planet or card in moons]:
            lacking = _cards((card for card in (planet, *moons) if card not in held), say)
            note = phrase("lacks {cards}", cards=lacking) if lacking else phrase("whole")
            if planet in view.tours[view.seat]:
                note = phrase("toured; {note}", note=note)
            rows.append((say(planet), _cards(held, say), f"({say(note)})"))
    for label, kinds in _OTHER_CARDS:
        if held := [card for card in view.hand if card.kind in kinds]:
            rows.append((say(label), _cards(held, say), ""))
    if not rows:
        return wrap(say(phrase("Your hand is empty.")), width)
    if width < NARROW:
        rows = [(label, f"{cards} {note}".rstrip()) for label, cards, note in rows]
    return titled(say(phrase("Your hand")), rows, width)


def _suite(suite: Suite | None, say: Voice) -> str:
    if suite is None:
        return "-"
    stands_for = "" if suite.planet in suite.cards else f"{_cards([suite.planet], say)}: "
    return stands_for + _cards(suite.cards, say)


def _row(cards: Sequence[Card], size: int, say: Voice) -> str:
    return (_cards(cards, say) + " -" * (size - len(cards))).lstrip()


def _cards(cards: Iterable[Card], say: Voice) -> str:
    # An id is the English name as it is typed in a move, so it serves for both.
    uses_ids = say.locale == ENGLISH.locale and not say.card_names
    return " ".join(map(str, cards)) if uses_ids else ", ".join(map(say, cards))
