"""What front ends ask of Planetaire agrees with its rules, in any game."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, testing
from boardrules.planetaire import score_round, select, standings
from tests.planetaire.helpers import ids
from tests.properties.search import last_state, steps
from tests.testing.toys import HOUSE


@given(testing.states("planetaire"), st.data())
def test_any_cards_give_legal_moves_or_a_reason(state, data):
    view = br.observe(state, next(iter(br.to_move(state)), 0))
    in_sight = [*view.hand, *view.discards[-1:], *(c for t in view.tables for c in t.cards)]
    touched = data.draw(st.permutations(in_sight))[: data.draw(st.integers(1, 3))]
    selection = select(view, touched)
    assert set(selection.moves) <= set(br.legal_moves(view))
    assert selection.moves or selection.refusal or not touched


@given(testing.states("planetaire") | testing.states(HOUSE, out_of_turn=True))
def test_every_legal_move_can_be_reached_by_adding_cards(state):
    view, found, waiting = br.observe(state, next(iter(br.to_move(state)), 0)), set(), {()}
    while waiting:
        selections = {touched: select(view, touched) for touched in waiting}
        found.update(move for each in selections.values() for move in each.moves)
        waiting = {
            tuple(sorted((*touched, card)))
            for touched, each in selections.items()
            for card in each.addable
        }
    assert found == set(br.legal_moves(view))


@given(testing.records("planetaire", finished=True))
def test_a_lines_working_comes_to_its_points(record):
    for result in br.scoresheet(last_state(record)):
        for line in result.lines:
            assert eval(line.working.replace("×", "*")) == line.points
            assert line.working in br.say(line)


def cards_by_spot(state):
    saved, found = br.to_data(state)["data"], Counter()
    for area in ("stock", "discards", "phantom"):
        found.update((planetaire.Spot(area), id) for id in saved[area])
    for seat, table in enumerate(br.observe(state, None).tables):
        found.update((planetaire.Spot("hand", seat), id) for id in saved["hands"][seat])
        for area in ("inner", "outer", "asteroids", "comets"):
            laid = getattr(table, area) or ()
            found.update((planetaire.Spot(area, seat), c.id) for c in getattr(laid, "cards", laid))
    return found


def sizes(found):
    return Counter(spot for spot, _ in found.elements())


@given(testing.records("planetaire", out_of_turn=True) | testing.records(HOUSE, out_of_turn=True))
def test_the_transfers_account_for_every_card_that_moves(record):
    for before, _, move, after, events in steps(record):
        if not isinstance(move, planetaire.Deal):
            found = cards_by_spot(before)
            counts = sizes(found)
            for transfer in (each for event in events for each in event.transfers):
                counts[transfer.source] -= 1
                counts[transfer.target] += 1
                if transfer.card and transfer.source.area != "stock":
                    assert found[transfer.source, transfer.card.id] > 0
                    found[transfer.target, transfer.card.id] += 1
            assert +counts == sizes(cards_by_spot(after))


def written(table):
    suites = [f"{suite.planet}: {ids(suite.cards)}" for suite in table.suites]
    return [*suites, *map(ids, filter(None, (table.asteroids, table.comets)))]


@given(testing.records("planetaire", finished=True))
def test_it_gives_what_the_engine_gave(record):
    for before, _, _, after, _ in steps(record):
        view = br.observe(after, None)
        if len(view.scoresheet) > len(br.scoresheet(before)):
            *earlier, last = view.scoresheet
            tables, rules = [*map(written, view.tables)], view.rules
            assert score_round(tables, view.known, earlier=earlier, rules=rules) == last
            so_far = standings(view.scoresheet, rules=rules)
            assert (so_far.scores, so_far.tours) == (view.scores, view.tours)
            assert so_far.outcome == view.outcome
