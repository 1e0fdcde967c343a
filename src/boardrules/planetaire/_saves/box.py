"""The cards of a round that was played with the box, whose names may not be ours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product

from attrs import define

from boardrules.core.errors import BoardRulesError, SetupError
from boardrules.core.phrases import Phrase, phrase, plural
from boardrules.planetaire._cards import CARDS, Card, Kind, Row, card, of_kind
from boardrules.planetaire._model.notation import Cards, names_in
from boardrules.planetaire._model.suites import RECIPES
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._options import Rules, copies_of
from boardrules.planetaire._saves.written import groups_of, table_of

_MOON = "moon"
_KINDS = {
    _MOON: of_kind(Kind.MOON),
    "asteroid": of_kind(Kind.ASTEROID),
    "comet": of_kind(Kind.COMET),
    "wild-asteroid": tuple(c for c in of_kind(Kind.MOON_WILD) if c.row is Row.ASTEROIDS),
    "wild-comet": tuple(c for c in of_kind(Kind.MOON_WILD) if c.row is Row.COMETS),
}
"""The words that stand for any card of a kind. All the cards of one kind score alike."""


@contextmanager
def at_seat(seat: int) -> Iterator[None]:
    """Name `seat` in any error."""
    try:
        yield
    except BoardRulesError as problem:
        message = phrase("{seat:player}: {problem}", seat=seat, problem=problem)
        error = SetupError(message, code=problem.code)
        error.params = problem.params | error.params
        raise error from None


@define
class _Group:
    """A hand, a suite or a row, while its `kinds` are being given cards."""

    seat: int
    named: Card | None
    cards: list[Card]
    kinds: list[str]

    @property
    def planet(self) -> Card | None:
        return self.named or next((each for each in self.cards if each.zone), None)


class Box:
    """Hands out the cards of one deck, each copy once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._left = Counter({face: copies_of(face, rules) for face in CARDS})

    def read(
        self, tables: Sequence[Sequence[Cards]], hands: Sequence[Cards]
    ) -> tuple[list[Table], list[tuple[Card, ...]]]:
        """The named cards are taken first, then the moons of suites, and then all others."""
        laid: list[_Group] = []
        held: list[_Group] = []
        for seat, (table, hand) in enumerate(zip(tables, hands, strict=True)):
            with at_seat(seat):
                laid += [self._group(seat, named, cards) for named, cards in groups_of(table)]
                held.append(self._group(seat, None, hand))
        for recipe in RECIPES:
            self._give_moons(
                [group for group in laid if group.planet is recipe.planet], recipe.moons
            )
        for group in (*laid, *held):
            with at_seat(group.seat):
                group.cards += [self._take_any(kind) for kind in group.kinds]
        read = []
        for seat in range(len(hands)):
            with at_seat(seat):
                read.append(table_of([(g.named, g.cards) for g in laid if g.seat == seat]))
        return read, [tuple(sorted(hand.cards)) for hand in held]

    def _group(self, seat: int, named: Card | None, cards: Cards) -> _Group:
        group = _Group(seat, named, [], [])
        for name in names_in(cards):
            if isinstance(name, str) and name.strip().lower() in _KINDS:
                group.kinds.append(name.strip().lower())
            else:
                group.cards.append(self._take(card(name)))
        return group

    def _give_moons(self, suites: list[_Group], moons: tuple[Card, ...]) -> None:
        """Share one planet's moons between its suites, none of which may have a moon twice."""
        if not suites or len(suites) > len({suite.seat for suite in suites}):
            return  # Two on one table are refused later.
        ways = []
        for suite in suites:
            lacking, wanted = (
                [moon for moon in moons if moon not in suite.cards],
                suite.kinds.count(_MOON),
            )
            with at_seat(suite.seat):
                if wanted > len(lacking):
                    raise SetupError(_too_many_moons(suite, len(moons)), code="suite_too_long")
            ways.append(list(combinations(lacking, wanted)))
        shares = list(product(*ways))
        fitting = (each for each in shares if Counter(sum(each, ())) <= self._left)
        # If none fits, taking the first says which card there are too few of.
        for suite, share in zip(suites, next(fitting, shares[0]), strict=True):
            with at_seat(suite.seat):
                suite.cards += map(self._take, share)
            suite.kinds = [kind for kind in suite.kinds if kind != _MOON]

    def _take(self, face: Card) -> Card:
        if not self._left[face]:
            message = plural(
                "There are too many of {card}: the deck has {count} copy.",
                "There are too many of {card}: the deck has {count} copies.",
            )
            count = copies_of(face, self._rules)
            raise SetupError(message.given(card=face, count=count), code="too_many_copies")
        self._left[face] -= 1
        return face

    def _take_any(self, kind: str) -> Card:
        for face in _KINDS[kind]:
            if self._left[face]:
                return self._take(face)
        count = sum(copies_of(face, self._rules) for face in _KINDS[kind])
        message = phrase("There are too many of {card:quoted}: the deck has {count}.")
        raise SetupError(message.given(card=kind, count=count), code="too_many_copies")


def _too_many_moons(suite: _Group, needs: int) -> Phrase:
    words = plural(
        "{planet} needs {needs} moon, and this suite has more.",
        "{planet} needs {needs} moons, and this suite has more.",
        "needs",
    )
    return words.given(planet=suite.planet, needs=needs)
