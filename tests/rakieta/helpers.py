"""Shorthand for playing Rakieta in move text, through its public names."""

import pytest

from boardrules import rakieta

FIELDS = ("1", "2", "3", "rocket")
PETS = ("kot", "pies", "Chomik", "rybka", "papuga", "królik")
WORKED_EXAMPLE = ("kot pies koń ryba", "kotek krowa mysz pies", "Pies krowa krowa ryba")


def deck(size=8, samples=PETS):
    """Cards whose categories are "0a" and "0b", "1a" and "1b", and so on."""
    return tuple(
        rakieta.Card([rakieta.Category(f"{number}{half}", samples) for half in "ab"])
        for number in range(size)
    )


def choosing(players=3, *, seed=0, **rules):
    rules = {"deck": deck(), "language": None, **rules}
    return rakieta.new_game(players, seed=seed, rules=rakieta.Rules(**rules))


def writing(players=3, **more):
    return play(choosing(players, **more), "choose 1")


def sheets(*rows):
    """Each row is up to four answers, with - for a blank."""
    return [[word.strip("-") for word in f"{row} - - - -".split()[:4]] for row in rows]


def play(state, *texts, seat=None):
    for text in texts:
        mover = rakieta.to_move(state)[0] if seat is None else seat
        state = rakieta.apply(state, rakieta.parse_move(text), mover)
    return state


def handed_in(state, *rows):
    """From the start of a round to its confrontation, with one row of answers a seat."""
    state = play(state, "choose 1")
    for seat, sheet in enumerate(sheets(*rows)):
        writes = (f"write {field} {answer}" for field, answer in zip(FIELDS, sheet, strict=True))
        state = play(state, *writes, "done", seat=seat)
    return state


def play_round(state, *rows):
    return play(handed_in(state, *rows), "confront")


def listed(state, *seat):
    return [str(move) for move in rakieta.legal_moves(state, *seat)]


def refusal(state, text, *seat):
    return rakieta.why_illegal(state, rakieta.parse_move(text), *seat).code


def public(state):
    return rakieta.observe(state, None)


def card_of(state):
    return rakieta.observe(state, public(state).leader).card


def message(error_type, attempt, *args, **kwargs):
    with pytest.raises(error_type) as caught:
        attempt(*args, **kwargs)
    return str(caught.value)
