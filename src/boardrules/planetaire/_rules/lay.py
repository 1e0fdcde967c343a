"""Step 2 of a turn: laying cards and picking them up."""

from boardrules.core.values import put
from boardrules.planetaire._model.cards import MOON_WILDS, Card
from boardrules.planetaire._model.moves import Lay, LaySuite, Replace, Take
from boardrules.planetaire._model.options import ROW_SIZE
from boardrules.planetaire._model.piles import ALONE, NO_CARDS, Pile, in_order, sorted_pile, without
from boardrules.planetaire._model.places import SLOT, WILDS, Place, is_full, place
from boardrules.planetaire._model.state import Draft, State
from boardrules.planetaire._rules.hands import pick_up, play_from_hand
from boardrules.planetaire._rules.refusals import refuse
from boardrules.planetaire._rules.rounds import end_round
from boardrules.planetaire._rules.suites import check_suite, due_before, replacements


def lay(state: State, move: Lay, seat: int) -> State:
    card = move.card
    if card.row is None:
        raise refuse("not_layable", card=card)
    draft = Draft(state)
    play_from_hand(draft, seat, ALONE[card.index])
    row = draft._tables[seat][SLOT[card.row]]
    if not row.is_open:
        raise refuse("row_full", row=card.row.value, limit=ROW_SIZE, card=card)
    return _put_down(draft, seat, _with_card(row, row.cards, card))


def lay_suite(state: State, move: LaySuite, seat: int) -> State:
    zone = check_suite(move.planet, move.cards)
    draft, cards = Draft(state), sorted_pile(move.cards)
    play_from_hand(draft, seat, cards)
    if draft._match.players == 1 and (due := due_before(move.planet, draft._match.tours[seat])):
        raise refuse("suite_out_of_order", planet=move.planet, next=due)
    old = draft._tables[seat][SLOT[zone]]
    if not old.is_open:
        raise refuse("suite_just_laid", zone=zone.value)
    if old.cards:
        pick_up(draft, seat, old.cards)
    return _put_down(draft, seat, place(zone, move.planet, cards, cards))


def replace(state: State, move: Replace, seat: int) -> State:
    zone, wild, card = move.zone, move.wild, move.card
    suite = state._tables[seat][SLOT[zone]]
    if suite.planet is None:
        raise refuse("no_suite", zone=zone.value)
    if not suite.is_open:
        raise refuse("suite_just_laid", zone=zone.value)
    _check_loose_wild(suite, wild)
    options = replacements(suite.planet, suite.faces, wild)
    if card not in options:
        ids = tuple(option for option in options)
        raise refuse("bad_replacement", wild=wild, card=card, options=ids)
    draft = Draft(state)
    play_from_hand(draft, seat, ALONE[card.index])
    pick_up(draft, seat, ALONE[wild.index])
    return _put_down(draft, seat, _with_card(suite, without(suite.cards, ALONE[wild.index]), card))


def take(state: State, move: Take, seat: int) -> State:
    wild = move.card
    if wild.row is None and wild in WILDS:
        raise refuse("not_on_table", card=wild, place="asteroids or comets")
    if wild.row is None:
        raise refuse("not_a_wild", card=wild)
    row = state._tables[seat][SLOT[wild.row]]
    _check_loose_wild(row, wild)
    draft, taken = Draft(state), ALONE[wild.index]
    pick_up(draft, seat, taken)
    return _put_down(draft, seat, place(row.area, None, without(row.cards, taken), row.fresh))


def _check_loose_wild(where: Place, card: Card) -> None:
    if card not in WILDS:
        raise refuse("not_a_wild", card=card)
    if card.index not in where.cards:
        name = f"{where.area} suite" if where.planet else where.area.value
        raise refuse("not_on_table", card=card, place=name)
    if where.cards.count(card.index) == where.fresh.count(card.index):
        raise refuse("wild_just_laid", card=card)


def _with_card(where: Place, others: Pile, card: Card) -> Place:
    added = ALONE[card.index]
    fresh = where.fresh + (added if card in MOON_WILDS else NO_CARDS)
    return place(where.area, where.planet, in_order(others + added), in_order(fresh))


def _put_down(draft: Draft, seat: int, changed: Place) -> State:
    table = put(draft._tables[seat], SLOT[changed.area], changed)
    draft._tables = put(draft._tables, seat, table)
    if is_full(table):
        end_round(draft, went_out=seat)
    return draft.finish()
