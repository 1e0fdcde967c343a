"""Views and score sheets as plain text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from boardrules.core.display.layout import page, table, wrap
from boardrules.core.phrases import phrase, plural
from boardrules.core.speech import check_locale, seat_label, voice_for
from boardrules.core.wording.catalogues import SOURCE_LOCALE
from boardrules.planetaire._cards import SUITES, Card, Kind, Row
from boardrules.planetaire._display import wording
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.table import Suite
from boardrules.planetaire._options import partner_of, row_size
from boardrules.planetaire._views import View

_OTHER_CARDS = [
    (wording.ROWS[Row.ASTEROIDS], (Kind.ASTEROID,)),
    (wording.ROWS[Row.COMETS], (Kind.COMET,)),
    (phrase("Wilds"), (Kind.PLANET_WILD, Kind.MOON_WILD)),
    (phrase("Actions"), (Kind.ACTION,)),
]
_CARDS = plural("{count} card", "{count} cards")
_MOONS = plural("{count} moon", "{count} moons")


def view_text(
    view: View, names: Sequence[str] | None, locale: str, card_names: Mapping[str, str] | None
) -> str:
    return _Writer(names, locale, card_names, view.players).view(view)


def result_text(
    result: RoundResult,
    names: Sequence[str] | None,
    locale: str,
    card_names: Mapping[str, str] | None,
) -> str:
    return page(_Writer(names, locale, card_names, len(result.points)).result(result))


class _Writer:
    def __init__(
        self,
        names: Sequence[str] | None,
        locale: str,
        card_names: Mapping[str, str] | None,
        players: int,
    ) -> None:
        self._say = voice_for(locale, names, card_names, players)
        # An id is the English name as it is typed in a move, so it serves for both.
        self._uses_ids = check_locale(locale) == SOURCE_LOCALE and not card_names

    def view(self, view: View) -> str:
        say, result = self._say, wording.closing_result(view)
        return page(
            [f"Planetaire: {say(wording.progress(view))}", *wrap(say(wording.status(view)))],
            self._table(self._seat_rows(view)),
            self._table(self._pile_rows(view)),
            self.result(result) if result else self._hand(view),
        )

    def result(self, result: RoundResult) -> list[str]:
        rows: list[Sequence[object]] = [
            (row.player, row.item, self._cards(row.cards, ""), row.points)
            for row in wording.score_rows(result, self._say)
        ]
        points = phrase("Points") if wording.has_points(result) else ""
        header = (phrase("Player"), phrase("Item"), phrase("Cards"), points)
        note = [self._say(phrase("The turn limit ended the round."))] if result.capped else []
        return [*note, *self._table([header, *rows], right=[3])]

    def _seat_rows(self, view: View) -> Iterator[Sequence[object]]:
        seats, rules = range(view.players), view.rules
        yield ["", *(seat_label(self._say, seat, view.seat) for seat in seats)]
        if rules.teams:
            partners = (partner_of(seat, rules) for seat in seats)
            yield [phrase("Partner"), *(self._say.player(p) for p in partners if p is not None)]
        if view.players > 1:
            yield [phrase("Score"), *view.scores]
        goal = rules.planets_to_win
        yield [phrase("Tour"), *(f"{len(t)}/{goal} {self._cards(t, '')}" for t in view.tours)]
        if due := wording.due_planets(view):
            yield [phrase("Next"), self._cards(due)]
        yield [phrase("Inner"), *(self._suite(laid.inner) for laid in view.tables)]
        yield [phrase("Outer"), *(self._suite(laid.outer) for laid in view.tables)]
        for row, label in wording.ROWS.items():
            if size := row_size(row, rules):
                yield [label, *(self._row(getattr(laid, row), size) for laid in view.tables)]
        yield [phrase("Hand"), *(_CARDS.given(count=size) for size in view.hand_sizes)]
        if any(view.known) and not wording.closing_result(view):
            yield [phrase("Seen"), *map(self._cards, view.known)]
        if any(view.debts):
            yield [phrase("Owes"), *(_MOONS.given(count=n) if n else "-" for n in view.debts)]

    def _pile_rows(self, view: View) -> Iterator[Sequence[object]]:
        yield wording.STOCK, _CARDS.given(count=view.stock_size)
        pile = _CARDS.given(count=len(view.discards))
        if view.discards:
            more = "..." if len(view.discards) > wording.DISCARDS_SHOWN else ""
            top = self._cards(view.discards[::-1][: wording.DISCARDS_SHOWN]) + more
            pile = phrase("{size}, top first: {cards}", size=pile, cards=top)
        yield phrase("Discards"), pile
        if view.players == 1:
            yield wording.PHANTOM, _CARDS.given(count=view.phantom_size)

    def _hand(self, view: View) -> list[str]:
        """The hand by suites, each with what it lacks: the job of the box's reference cards."""
        if view.seat is None:
            return []
        say, rows = self._say, []
        for planet, moons in SUITES.items():
            if held := [card for card in view.hand if card is planet or card in moons]:
                lacking = [card for card in (planet, *moons) if card not in held]
                note = (
                    phrase("lacks {cards}", cards=self._cards(lacking))
                    if lacking
                    else phrase("whole")
                )
                if planet in view.tours[view.seat]:
                    note = phrase("toured; {note}", note=note)
                rows.append((f"  {say(planet)}", self._cards(held), f"({say(note)})"))
        for label, kinds in _OTHER_CARDS:
            if held := [card for card in view.hand if card.kind in kinds]:
                rows.append((f"  {say(label)}", self._cards(held), ""))
        if not rows:
            return [say(phrase("Your hand is empty."))]
        return [say(phrase("Your hand")), *table(rows)]

    def _suite(self, suite: Suite | None) -> str:
        if suite is None:
            return "-"
        stands_for = "" if suite.planet in suite.cards else f"{self._cards([suite.planet])}: "
        return stands_for + self._cards(suite.cards)

    def _row(self, cards: Sequence[Card], size: int) -> str:
        return (self._cards(cards, "") + " -" * (size - len(cards))).lstrip()

    def _cards(self, cards: Iterable[Card], none: str = "-") -> str:
        listed = " ".join(map(str, cards)) if self._uses_ids else ", ".join(map(self._say, cards))
        return listed or none

    def _table(self, rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
        return table([[self._say(cell) for cell in row] for row in rows], right=right)
