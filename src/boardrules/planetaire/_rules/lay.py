"""Step 2 of a turn: laying cards and picking them up."""

from boardrules.core.errors import IllegalMove
from boardrules.core.values import put
from boardrules.planetaire._cards import MOON_WILDS, WILDS, Card, Row, Zone
from boardrules.planetaire._model.piles import ALONE, NO_CARDS, Pile, in_order, sorted_pile, without
from boardrules.planetaire._model.suites import replacements
from boardrules.planetaire._moves import Lay, LaySuite, Replace, Take
from boardrules.planetaire._refusals import place_name, refuse
from boardrules.planetaire._rules.ending import end_round
from boardrules.planetaire._rules.hands import pick_up, play_from_hand
from boardrules.planetaire._rules.suites import check_suite, due_before
from boardrules.planetaire._state import Draft, State
from boardrules.planetaire._table import SLOT, Place, is_full, suite_place


def lay(state: State, move: Lay, seat: int) -> State:
    card = move.card
    if card.row is None:
        raise refuse("not_layable", card=card)
    draft = Draft(state)
    play_from_hand(draft, seat, ALONE[card.index])
    row = draft._tables[seat][SLOT[card.row]]
    if not row.is_open:
        raise refuse("row_full", row=card.row, limit=row.size, card=card)
    return _put_down(draft, seat, _with_card(row, row.cards, card))


def lay_suite(state: State, move: LaySuite, seat: int) -> State:
    zone = check_suite(move.planet, move.cards)
    draft, cards = Draft(state), sorted_pile(move.cards)
    play_from_hand(draft, seat, cards)
    check_zone_takes(state, seat, zone, move.planet)
    if old_suite := draft._tables[seat][SLOT[zone]].cards:
        pick_up(draft, seat, old_suite)
    return _put_down(draft, seat, suite_place(zone, move.planet, cards, cards))


def check_zone_takes(state: State, seat: int, zone: Zone, planet: Card) -> None:
    """Refuse any suite of `planet` now, whatever its cards."""
    if state._match.players == 1 and (due := due_before(planet, state._match.tours[seat])):
        raise refuse("suite_out_of_order", planet=planet, next=due)
    if not state._tables[seat][SLOT[zone]].is_open:
        raise refuse("suite_just_laid", zone=zone)


def replace(state: State, move: Replace, seat: int) -> State:
    zone, wild, card, owner = move.zone, move.wild, move.card, _owner(state, move, seat)
    suite = state._tables[owner][SLOT[zone]]
    if suite.planet is None:
        raise refuse("no_suite", zone=zone, **_whose(move))
    if not suite.is_open:
        raise refuse("suite_just_laid", zone=zone)
    _check_loose_wild(suite, wild, move)
    options = replacements(suite.planet, suite.faces, wild)
    if card not in options:
        raise refuse("bad_replacement", wild=wild, card=card, options=options)
    draft = Draft(state)
    play_from_hand(draft, seat, ALONE[card.index])
    pick_up(draft, seat, ALONE[wild.index])
    return _put_down(draft, owner, _with_card(suite, without(suite.cards, ALONE[wild.index]), card))


def take(state: State, move: Take, seat: int) -> State:
    wild, owner = move.card, _owner(state, move, seat)
    if wild.row is None and wild in WILDS:
        raise _not_on_table(wild, tuple(Row), move)
    if wild.row is None:
        raise refuse("not_a_wild", card=wild)
    row = state._tables[owner][SLOT[wild.row]]
    _check_loose_wild(row, wild, move)
    draft, taken = Draft(state), ALONE[wild.index]
    pick_up(draft, seat, taken)
    return _put_down(draft, owner, row.holding(without(row.cards, taken), row.fresh))


def _owner(state: State, move: Replace | Take, seat: int) -> int:
    """The seat from whose table the move takes its wild."""
    if move.owner is None:
        return seat
    if not state._match.rules.steal_wilds:
        raise refuse("steal_off")
    if move.owner == seat:
        raise refuse("own_table", owner=seat)
    if move.owner >= state._match.players:
        raise refuse("no_such_table", owner=move.owner, last=state._match.players - 1)
    return move.owner


def _check_loose_wild(where: Place, card: Card, move: Replace | Take) -> None:
    if card not in WILDS:
        raise refuse("not_a_wild", card=card)
    if card.index not in where.cards:
        raise _not_on_table(card, (where.area,), move)
    if where.cards.count(card.index) == where.fresh.count(card.index):
        raise refuse("wild_just_laid", card=card)


def _not_on_table(card: Card, areas: tuple[Zone | Row, ...], move: Replace | Take) -> IllegalMove:
    return refuse("not_on_table", card=card, place=place_name(areas), areas=areas, **_whose(move))


def _whose(move: Replace | Take) -> dict[str, int]:
    return {} if move.owner is None else {"owner": move.owner}


def _with_card(where: Place, others: Pile, card: Card) -> Place:
    """A wild that is put down is fresh, and so stays until the turn ends."""
    added = ALONE[card.index]
    fresh = where.fresh + (added if card in MOON_WILDS else NO_CARDS)
    return where.holding(in_order(others + added), in_order(fresh))


def _put_down(draft: Draft, owner: int, changed: Place) -> State:
    """Filling a table goes out."""
    table = put(draft._tables[owner], SLOT[changed.area], changed)
    draft._tables = put(draft._tables, owner, table)
    if is_full(table):
        end_round(draft, went_out=owner)
    return draft.finish()
