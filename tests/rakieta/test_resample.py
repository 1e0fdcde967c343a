"""Making up what a view does not show."""

from collections import Counter

import pytest

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import observe, resample
from tests.rakieta.helpers import (
    PETS,
    card_of,
    choosing,
    deck,
    handed_in,
    listed,
    play,
    play_round,
    writing,
)

STATES = {
    "first": choosing,
    "choose": lambda: play_round(choosing(rounds=8), "a", "a", "- - - a"),
    "write": lambda: play(play(writing(rounds=8), "write 2 słoń", seat=1), "write 1 a", "done"),
    "confront": lambda: handed_in(choosing(), "a", "b c", ""),
    "over": lambda: play_round(choosing(rounds=1), "a", "a", ""),
    "built-in deck": lambda: play(rakieta.new_game(3, seed=1), "choose 2"),
}


def samples(state, seat, count):
    view = observe(state, seat)
    return [resample(view, seed=seed) for seed in range(count)]


def sheets_of(seat, states):
    return [observe(state, seat).sheet for state in states]


@pytest.mark.parametrize("name", STATES)
def test_every_seat_and_a_spectator_keep_their_view_and_moves_in_a_valid_state(name):
    state = STATES[name]()
    for seat in (0, 1, 2, None):
        for sample in samples(state, seat, 2):
            br.get_game("rakieta").check_state(sample)
            assert observe(sample, seat) == observe(state, seat)
            assert listed(sample, seat) == listed(state, seat)


def test_the_same_seed_gives_the_same_state():
    assert samples(writing(), 0, 3) == samples(writing(), 0, 3)


def test_the_leaders_card_is_any_that_has_not_been_played():
    first = choosing()
    cards = {card_of(sample) for sample in samples(play_round(first, "", "", ""), 0, 60)}
    assert cards == set(deck()) - {card_of(first)}


def test_the_leader_keeps_the_card_and_the_next_is_any_other():
    state = choosing(2, rounds=2)
    following = {card_of(play_round(sample, "", "")) for sample in samples(state, 0, 40)}
    assert following == set(deck()) - {card_of(state)}


def test_hidden_sheets_are_made_up_from_distinct_samples():
    state = play(writing(), "write 1 secret", "done", seat=1)
    sheets = sheets_of(1, samples(state, 0, 20))
    assert len(set(sheets)) > 10
    assert {answer for sheet in sheets for answer in sheet} <= {*PETS, ""}
    assert all(len(set(sheet) - {""}) == 4 - sheet.count("") for sheet in sheets)


def test_a_player_who_is_done_has_usually_filled_the_sheet_and_the_others_any_part_of_it():
    states = samples(play(writing(), "done", seat=1), None, 40)
    assert sum("" not in sheet for sheet in sheets_of(1, states)) > 35
    assert {sheet.count("") for sheet in sheets_of(2, states)} == {0, 1, 2, 3, 4}


def test_the_likelier_samples_are_favoured_and_each_sheet_is_drawn_by_itself():
    many = [f"word {number}" for number in range(20)]
    state = writing(100, deck=deck(samples=many))
    (sample,) = samples(state, None, 1)
    sheets = [observe(sample, seat).sheet for seat in range(100)]
    counts = Counter(answer for sheet in sheets for answer in sheet)
    assert counts[many[0]] > 2 * counts[many[-1]]
    assert len(set(sheets)) > 50


def test_with_few_samples_a_finished_sheet_has_blanks_and_is_still_not_certain():
    def made_up(*offered):
        state = play(writing(deck=deck(samples=offered)), "write 1 secret", "done", seat=1)
        return {" ".join(sheet).strip() for sheet in sheets_of(1, samples(state, 0, 20))}

    assert made_up() == {""}
    assert made_up("kot") == {"", "kot"}
    assert made_up("kot", "pies") == {"kot pies", "pies kot"}
