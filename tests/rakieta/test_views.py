"""What a view shows and hides."""

import copy
import pickle

import attrs

from boardrules import rakieta
from boardrules.rakieta import Phase, Rules, View, observe
from tests.rakieta.helpers import (
    card_of,
    choosing,
    deck,
    handed_in,
    listed,
    play,
    play_round,
    public,
    writing,
)


def test_a_view_has_its_own_sheet_and_all_that_is_public():
    second_round = play_round(choosing(), "a b", "b - - a", "")
    state = play(play(second_round, "choose 2"), "write 2 kot", "done", seat=0)
    expected = View(
        seat=0,
        players=3,
        rules=Rules(deck=deck(), language=None),
        round=1,
        leader=1,
        phase=Phase.WRITE,
        to_move=(1, 2),
        card=None,
        category=card_of(second_round).categories[1],
        sheet=("", "kot", "", ""),
        sheets=(),
        scores=(1, 3, 0),
        hits=(0, 1, 0),
        scoresheet=rakieta.scoresheet(state),
        outcome=None,
    )
    assert observe(state, 0) == expected
    assert observe(state, 1) == attrs.evolve(expected, seat=1, sheet=("", "", "", ""))
    assert observe(state, None) == attrs.evolve(expected, seat=None, sheet=None)


def test_only_the_leader_sees_the_card():
    state = play_round(choosing(), "", "", "")
    assert [observe(state, seat).card in deck() for seat in (0, 1, 2, None)] == [0, 1, 0, 0]
    for seat in (1, None):
        assert observe(choosing(seed=1), seat) == observe(choosing(seed=2), seat)


def test_the_cards_to_come_are_hidden_from_the_leader_too():
    games = [choosing(seed=seed) for seed in range(9)]
    assert len({observe(game, 0) for game in games}) == len(set(map(card_of, games))) < len(games)


def test_others_see_only_who_is_done():
    wrote = play(writing(), "write 1 kot", seat=1)
    for seat in (0, 2, None):
        assert observe(wrote, seat) == observe(writing(), seat)
        done = [observe(play(state, "done", seat=1), seat) for state in (wrote, writing())]
        assert done[0] == done[1] != observe(wrote, seat)


def test_once_everyone_is_done_all_sheets_are_open():
    state = handed_in(choosing(2), "kot", "- - - Pies!")
    for seat in (0, 1, None):
        assert observe(state, seat).sheets == (("kot", "", "", ""), ("", "", "", "Pies!"))


def test_the_last_view_has_the_outcome():
    state = play_round(choosing(2, rounds=1), "a", "- - - a")
    assert (public(state).outcome.winners, observe(state, 0).card) == ((1,), None)


def test_a_view_lists_its_own_seats_moves():
    state = play(writing(), "write 1 kot", seat=2)
    for seat in (0, 2, None):
        assert listed(observe(state, seat)) == listed(state, seat)


def test_a_states_repr_tells_no_secret():
    assert repr(play(writing(), "write 1 kot")) == "<rakieta.State: 3 seats, round 0, write>"


def test_states_moves_views_events_and_rules_are_values():
    def values():
        move = rakieta.Confront([["a", "b"]])
        state, events = rakieta.step(handed_in(choosing(2), "a", "b"), move)
        return state, move, observe(state, 1), observe(state, 1).rules, *events

    for value, twin in zip(values(), values(), strict=True):
        assert len({value, twin, copy.deepcopy(value), pickle.loads(pickle.dumps(value))}) == 1


def test_a_view_for_a_person_loses_its_samples_and_nothing_else():
    def first_views(samples):
        cards = [
            rakieta.Card([rakieta.Category(n, samples) for n in pair]) for pair in ("ab", "cd")
        ]
        state = rakieta.new_game(2, seed=0, rules=Rules(rounds=2, deck=cards))
        return [observe(state, 0), observe(play(state, "choose 2", "write 1 dog"), 0)]

    assert [view.without_samples() for view in first_views(["cat"])] == first_views([])


def test_a_view_for_a_person_keeps_to_the_built_in_deck():
    view = observe(play(rakieta.new_game(2, seed=0), "choose 1"), 1)
    assert view.without_samples() == attrs.evolve(
        view, category=rakieta.Category(view.category.name)
    )


def test_a_view_without_samples_keeps_the_language_that_the_samples_showed():
    samples = ["kot", "pies", "mysz", "krowa", "koń", "żaba", "ryba", "królik", "chomik", "papuga"]
    deck = [rakieta.Card([rakieta.Category(name, samples) for name in ("Pets", "Farm")])]
    state = rakieta.new_game(2, seed=0, rules=rakieta.Rules(deck=deck, rounds=1))
    assert rakieta.observe(state, 0).without_samples().rules.language == "pl"
