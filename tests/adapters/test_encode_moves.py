"""Moves to indexes and back."""

import hashlib
from itertools import combinations

import numpy as np
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.adapters.modes import UNEVEN, every_mode, random_play

PLANETAIRE, RAKIETA = br.get_game("planetaire"), br.get_game("rakieta")
WILDS = [card for card in planetaire.CARDS if card.kind is planetaire.Kind.MOON_WILD]


def round_trip(encoder, state, seat):
    view, moves = br.observe(state, seat), br.legal_moves(state, seat)
    indexes = [encoder.encode_move(move, view) for move in moves]
    assert len(set(indexes)) == len(moves)
    assert tuple(encoder.decode_move(index, view) for index in indexes) == moves
    return indexes


@every_mode
def test_every_listed_move_has_its_own_index_and_comes_back(name, players, rules):
    encoder = br.get_game(name).encoder(players, rules)
    for seed in range(4):
        states = list(random_play(name, players, rules, seed))
        assert len(states) - 1 <= encoder.longest_game
        for state in states:
            for seat in br.to_move(state):
                round_trip(encoder, state, seat)


def planetaire_positions(rules):
    """Between them, these allow every move of the play phase and every forfeit."""

    def position(hand, table=(), phase="play"):
        return planetaire.position([hand, ""], tables=[table, []], phase=phase, rules=rules)

    yield position([])
    for card in planetaire.CARDS:
        yield position([card, "lose-moon"])
    for wild in WILDS:
        yield position([], [[wild]])
    for planet, moons in planetaire.SUITES.items():
        hand = [planet, "planet-x", *moons, *WILDS, *WILDS]
        yield position(hand)
        yield position(hand, phase="forfeit")
        for wilds in combinations(WILDS, len(moons)):
            suite = " ".join(map(str, [f"{planet}: planet-x", *wilds]))
            yield position([planet, *moons, *WILDS], [suite])


def test_planetaire_has_an_index_for_each_possible_move_and_for_no_other():
    rules = planetaire.Rules(hand_size=15)
    encoder = PLANETAIRE.encoder(2, rules)
    states = list(planetaire_positions(rules))
    used = {index for state in states for index in round_trip(encoder, state, 0)}
    view = br.observe(states[0], 0)
    rest = [encoder.decode_move(n, view) for n in range(encoder.action_count) if n not in used]
    assert [str(move) for move in rest] == ["draw", "draw discard", "deal"]


def test_planetaires_indexes_never_change():
    encoder, view = PLANETAIRE.encoder(2, None), br.observe(planetaire.new_game(2, seed=0), 0)
    text = "\n".join(str(encoder.decode_move(n, view)) for n in range(encoder.action_count))
    assert encoder.action_count == 1583
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d657151039ba34f7"


def writing(rules):
    return br.apply(rakieta.new_game(2, seed=0, rules=rules), rakieta.Choose(1))


def test_rakietas_indexes_are_four_fixed_moves_and_then_the_samples():
    rules = rakieta.Rules(rounds=1, deck=UNEVEN[:1])
    encoder = RAKIETA.encoder(2, rules)
    view = br.observe(br.apply(writing(rules), rakieta.Write(1, "free text"), 0), 0)
    assert encoder.action_count == 4 + 70
    texts = [str(encoder.decode_move(index, view)) for index in (0, 1, 2, 4, 73)]
    assert texts == ["choose 1", "choose 2", "done", "write 2 nr 0", "write 2 nr 69"]


def test_a_hundred_players_take_the_longest_game_of_rakieta():
    rules = rakieta.Rules(rounds=1)
    encoder = RAKIETA.encoder(100, rules)
    state, moves = rakieta.new_game(100, seed=0, rules=rules), 0
    while not br.is_over(state):
        round_trip(encoder, state, br.to_move(state)[0])
        state, moves = br.apply(state, br.legal_moves(state)[0]), moves + 1
    assert moves == encoder.longest_game


@pytest.mark.parametrize(
    "text", ["write 1 free text", "write 2 nr 0", "write 1 NR 0", "write 1", "confront"]
)
def test_a_move_that_no_index_would_give_back_is_refused(text):
    rules = rakieta.Rules(rounds=1, deck=UNEVEN[:1])
    with pytest.raises(br.SetupError, match="has no index"):
        RAKIETA.encoder(2, rules).encode_move(
            rakieta.parse_move(text), br.observe(writing(rules), 0)
        )


def test_the_tables_own_verdict_does_not_pass_for_the_judges():
    state = writing(rakieta.Rules())
    for text in ("write 1 cat", "done", "write 1 cats", "done"):
        state = br.apply(state, rakieta.parse_move(text), br.to_move(state)[0])
    encoder, view = RAKIETA.encoder(2, None), br.observe(state, 0)
    assert encoder.encode_move(rakieta.propose(view), view) == 3
    with pytest.raises(br.SetupError, match="has no index"):
        encoder.encode_move(rakieta.Confront(), view)


@pytest.mark.parametrize("index", [-1, 1583, np.int64(1583), 1.0, True, None, "draw"])
def test_what_is_no_index_is_refused(index):
    view = br.observe(planetaire.new_game(2, seed=0), 0)
    with pytest.raises(br.IllegalMove, match="from 0 to 1582") as refusal:
        PLANETAIRE.encoder(2, None).decode_move(index, view)
    assert refusal.value.code == "no_such_action"


@pytest.mark.parametrize("index", [3, 4 + 3])
def test_an_index_that_means_nothing_in_this_view_is_refused(index):
    rules = rakieta.Rules(rounds=1, deck=UNEVEN)
    states = (
        br.apply(rakieta.new_game(2, seed=n, rules=rules), rakieta.Choose(1)) for n in range(9)
    )
    view = next(v for v in (br.observe(s, 0) for s in states) if v.category.name == "Koty")
    with pytest.raises(br.IllegalMove) as refusal:
        RAKIETA.encoder(2, rules).decode_move(index, view)
    assert refusal.value.code == "action_unavailable"
