"""Building a move by touching cards."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from boardrules.core.errors import IllegalMove
from boardrules.core.phrases import phrase
from boardrules.core.wording.refusals import Refusals
from boardrules.planetaire._cards import PLANET_OF, WILDS, Card, Kind, Zone
from boardrules.planetaire._model.notation import Cards, read_cards
from boardrules.planetaire._model.piles import Pile, cards_in, faces_in, holds, pile, without
from boardrules.planetaire._model.suites import RECIPES, replacements
from boardrules.planetaire._moves import (
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Replace,
    Take,
)
from boardrules.planetaire._rules.lay import check_zone_takes
from boardrules.planetaire._seen.resample import any_state_for
from boardrules.planetaire._state import DRAW, FORFEIT, PLAY, State
from boardrules.planetaire._views import View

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
