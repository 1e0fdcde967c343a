"""Help in choosing a move: building one by touching cards, and what it would give up."""

from collections.abc import Iterable, Iterator

from attrs import asdict, evolve, frozen

from boardrules.core.errors import IllegalMove
from boardrules.core.phrases import Phrase, phrase, plural
from boardrules.core.speech import Refusals
from ._cards import PLANET_OF, PLANET_X, WILDS, Card, Kind, Zone
from ._moves import (
    Cards,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    HouseMove,
    Lay,
    LaySuite,
    Move,
    Replace,
    Take,
    read_cards,
)
from ._options import side_of
from ._rules import check_zone_takes
from ._scoring import round_result
from ._state import DRAW, FORFEIT, PLAY, Match, Reason, State
from ._table import (
    RECIPES,
    Pile,
    Suite,
    Table,
    cards_in,
    faces_in,
    holds,
    pile,
    replacements,
    without,
)
from ._views import View, any_state_for

# Building a move by touching cards.


refuse = Refusals(
    no_such_move=phrase("These cards make no move together: {cards:commas}."),
    choose_replacement=phrase("To pick up {wild}, also choose what replaces it: {options:or}."),
    no_replacement=phrase("To pick up {wild}, you need a card for its place, such as {card}."),
)


@frozen(kw_only=True)
class Selection:
    """What some chosen cards can do."""

    moves: tuple[Move, ...]
    """The legal moves that exactly these cards make."""
    addable: tuple[Card, ...]
    """The cards that can be chosen next on the way to some legal move."""
    lacks: tuple[Card, ...]
    """What the suite that these cards begin still needs. A wild can stand for any of it."""
    refusal: IllegalMove | None
    """Why the cards make no move. If all that they can be is discarded, it may say why they
    cannot be laid."""

    def _document(self) -> tuple[str, str, dict[str, object]]:
        return "planetaire", "selection", asdict(self, recurse=False)


def select(view: View, cards: Cards) -> Selection:
    """What the view's seat can do with the `cards` that it has touched, in any phase.

    They may be cards of its hand, a wild on a table, or the top discard. With no cards, the moves
    are those that need none, such as drawing from the stock.

    >>> from boardrules import planetaire
    >>> state = planetaire.position(["mars phobos wild-dactyl io", ""], phase="play")
    >>> chosen = select(planetaire.observe(state, 0), ["mars", "phobos"])
    >>> chosen.moves, chosen.addable, chosen.lacks
    ((), (card('wild-dactyl'),), (card('deimos'),))
    >>> print(chosen.refusal)
    Mars needs 2 moons and this suite has 1: add Deimos or a moon wild.
    """
    state, chosen = any_state_for(view), read_cards(cards)
    touched = pile(chosen)
    if view.seat not in view.to_move:
        not_now = view.game.why_illegal(state, Draw(), view.seat)
        return Selection(moves=(), addable=(), lacks=(), refusal=not_now)
    assert view.seat is not None
    begun = {
        move: without(needed, touched)
        for move in view.game.legal_moves(state, view.seat)
        if holds(needed := _cards_of(move, view), touched)
    }
    moves = tuple(move for move, rest in begun.items() if not rest or _implies_wild(move, chosen))
    planet = _planet_meant(view, chosen)
    refusal = _barred_suite(state, view.seat, planet)
    lacks = () if refusal else _lacking(planet, chosen)
    if chosen and not refusal and not moves:
        meant = _move_meant(view, chosen, planet)
        refusal = view.game.why_illegal(state, meant, view.seat) or _unfinished(chosen, begun)
        if refusal.code == "not_in_hand" and isinstance(meant, Replace) and len(chosen) == 1:
            refusal = refuse("no_replacement", wild=meant.wild, card=meant.card)
    elif moves and not refusal and len(chosen) == 1 and chosen[0].row and view.phase is PLAY:
        refusal = view.game.why_illegal(state, Lay(chosen[0]), view.seat)
    return Selection(
        moves=moves,
        addable=cards_in(faces_in(b"".join(begun.values()))),
        lacks=lacks,
        refusal=refusal if all(isinstance(move, Discard) for move in moves) else None,
    )


def _cards_of(move: Move, view: View) -> Pile:
    """The cards that a player touches to make `move`."""
    match move:
        case LaySuite(_, cards):
            return pile(cards)
        case Replace(_, wild, card):
            return pile([wild, card])
        case Discard(card, moon) if moon:
            return pile([card, moon])
        case Discard(card) | Lay(card) | Take(card) | Forfeit(card):
            return pile([card])
        case HouseMove(_, shown) if shown:
            return pile([shown])
        case DrawDiscard():
            return pile(view.discards[-1:])
    return pile([])


def _implies_wild(move: Move, chosen: tuple[Card, ...]) -> bool:
    """A card that can replace a wild offers that move before the wild is touched."""
    return isinstance(move, Replace) and chosen == (move.card,)


def _planet_meant(view: View, chosen: tuple[Card, ...]) -> Card | None:
    """The planet whose suite these cards of the hand begin. A planet counts before a moon."""
    is_action = any(card.kind is Kind.ACTION for card in chosen)
    if view.phase is not PLAY or is_action or not holds(pile(view.hand), pile(chosen)):
        return None
    return next((PLANET_OF[card] for card in sorted(chosen) if card in PLANET_OF), None)


def _barred_suite(state: State, seat: int, planet: Card | None) -> IllegalMove | None:
    try:
        if planet and planet.zone:
            check_zone_takes(state, seat, planet.zone, planet)
    except IllegalMove as refusal:
        return refusal.with_traceback(None)
    return None


def _lacking(planet: Card | None, chosen: tuple[Card, ...]) -> tuple[Card, ...]:
    if planet is None:
        return ()
    recipe = RECIPES[planet.index]
    if recipe.usable_in(pile(chosen)) != pile(chosen):
        return ()
    leads = [card for card in chosen if card in recipe.leads]
    has_all_moons = len(chosen) - len(leads) >= len(recipe.moons)
    return (*(() if leads else (planet,)), *(() if has_all_moons else recipe.lacking(chosen)))


def _move_meant(view: View, chosen: tuple[Card, ...], planet: Card | None) -> Move:
    """The move that a player who touches these cards is most likely to be trying."""
    first, *others = sorted(chosen, key=lambda card: card.kind is not Kind.ACTION)
    not_held = cards_in(without(pile(chosen), pile(view.hand)))
    if chosen == view.discards[-1:] and (not_held or view.phase is DRAW):
        return DrawDiscard()
    if view.phase is FORFEIT:
        return Forfeit(first)
    if not_held and not_held[0] not in WILDS:
        is_laid = any(not_held[0] in table.cards for table in view.tables)
        return Take(not_held[0]) if is_laid else Discard(not_held[0])
    if not_held:
        return next(_picking_up(view, not_held[0], chosen), Discard(not_held[0]))
    if planet:
        return LaySuite(planet, chosen)
    return Discard(first, others[0] if others and first.kind is Kind.ACTION else None)


def _picking_up(view: View, card: Card, chosen: tuple[Card, ...]) -> Iterator[Move]:
    """The moves that would pick up the wild `card`, from the player's own table first."""
    offered = cards_in(without(pile(chosen), pile([card])))
    for seat in sorted(range(view.players), key=lambda seat: seat != view.seat):
        table, owner = view.tables[seat], None if seat == view.seat else seat
        if card in table.asteroids + table.comets:
            yield Take(card, owner)
        for zone, suite in zip(Zone, (table.inner, table.outer), strict=True):
            if suite and card in suite.cards:
                options = replacements(suite.planet, suite.cards, card)
                held = [option for option in options if option in view.hand]
                yield Replace(zone, card, [*offered, *held, *options][0], owner)


def _unfinished(chosen: tuple[Card, ...], begun: Iterable[Move]) -> IllegalMove:
    """The reason when the move meant is legal, and these are not its cards."""
    if options := tuple(dict.fromkeys(move.card for move in begun if isinstance(move, Replace))):
        return refuse("choose_replacement", wild=chosen[0], options=options)
    return refuse("no_such_move", cards=chosen)


# What a move would give up.


@frozen(kw_only=True)
class Sacrifice:
    """What a move takes off the player's own table. `say` words it as a warning."""

    suite: Suite
    """The laid suite that the move swaps out, or from which it takes Planet X."""
    points: int
    """What the player's side would score by the standard rules if the suite stayed as it is,
    and now will not. The points of a suite that takes its place are not counted."""
    planet: Card | None
    """The new planet that would no longer join the Tour."""
    _keeps_suite: bool = False

    def _phrase(self) -> Phrase:
        if self._keeps_suite:
            words = plural(
                "Without {wild}, your suite of {suite} scores {count} point less.",
                "Without {wild}, your suite of {suite} scores {count} points less.",
            )
        elif self.planet and self.points:
            words = plural(
                "You give up your suite of {suite}, its {count} point and its place on your Tour.",
                "You give up your suite of {suite}, its {count} points and its place on your Tour.",
            )
        elif self.planet:
            words = phrase("You give up your suite of {suite} and its place on your Tour.")
        elif self.points:
            words = plural(
                "You give up your suite of {suite} and its {count} point.",
                "You give up your suite of {suite} and its {count} points.",
            )
        else:
            words = phrase("Your suite of {suite} goes back to your hand. It would score nothing.")
        return words.given(suite=self.suite.planet, count=self.points, wild=PLANET_X)

    def __str__(self) -> str:
        return str(self._phrase())


def gives_up(view: View, move: Move) -> Sacrifice | None:
    """What the view's seat would give up by `move`, or `None` if it keeps all that it has laid.

    A move that is not legal raises its `IllegalMove`.

    >>> from boardrules import planetaire
    >>> laid = ["mars: planet-x phobos deimos"]
    >>> state = planetaire.position(["mercury", ""], tables=[laid, []], phase="play")
    >>> print(gives_up(planetaire.observe(state, 0), LaySuite("mercury", ["mercury"])))
    You give up your suite of Mars, its 102 points and its place on your Tour.
    """
    match = any_state_for(view)._match
    if refusal := view.game.why_illegal(view, move):
        raise refusal
    assert view.seat is not None
    table = view.tables[view.seat]
    if isinstance(move, LaySuite) and (old := getattr(table, str(move.planet.zone))):
        zone, left, kept = move.planet.zone, None, move.planet
    elif isinstance(move, Replace) and move.wild is PLANET_X and move.owner is None:
        old = getattr(table, move.zone)
        zone, left, kept = move.zone, evolve(old, cards=(move.card, *old.cards[1:])), move.card
    else:
        return None
    points, planets = _standing(match, view, table)
    after = evolve(table, inner=left) if zone is Zone.INNER else evolve(table, outer=left)
    points_left, planets_left = _standing(match, view, after)
    if left and points == points_left:
        return None
    lost = old.planet if old.planet in planets - planets_left - {kept} else None
    return Sacrifice(suite=old, points=points - points_left, planet=lost, keeps_suite=bool(left))


def _standing(match: Match, view: View, own: Table) -> tuple[int, set[Card | None]]:
    """The points and new planets of the viewer's side, if its own table were `own`."""
    assert view.seat is not None
    tables = [own if seat == view.seat else table for seat, table in enumerate(view.tables)]
    result = round_result(match, tables, [()] * view.players, None)
    side = side_of(view.seat, view.rules)
    new = [line for line in result.lines if line.seat in side and line.reason is Reason.NEW_SUITE]
    return result.points[view.seat], {line.planet for line in new}
