import pytest

import boardrules as br
from boardrules import planetaire, rakieta

START = planetaire.new_game(2, seed=0)


def test_replay_gives_every_state_from_the_first():
    record = br.Record(START, [[0, planetaire.Draw()]])
    assert record.moves == ((0, planetaire.Draw()),)
    assert list(br.replay(record)) == [START, br.apply(START, planetaire.Draw())]


def test_replay_names_an_illegal_move_when_it_gets_there():
    states = br.replay(br.Record(START, [(0, planetaire.Draw())] * 2))
    assert next(states) == START
    with pytest.raises(br.IllegalMove, match=r"Move 2 \(Seat 0: draw\)") as raised:
        list(states)
    assert (raised.value.code, raised.value.params["move_number"]) == ("wrong_phase", 2)


@pytest.mark.parametrize(
    "moves",
    [None, [planetaire.Draw()], [(2, planetaire.Draw())], [(0, "draw")], [(0, rakieta.Done())]],
)
def test_a_record_takes_pairs_of_a_seat_and_a_move(moves):
    with pytest.raises(br.SetupError):
        br.Record(START, moves)


def test_a_record_begins_with_a_state_and_replay_takes_a_record():
    with pytest.raises(br.SetupError):
        br.Record(br.observe(START, 0), ())
    with pytest.raises(br.SetupError):
        br.replay(START)


def test_a_seat_may_take_back_only_its_own_moves_that_showed_it_nothing():
    start = planetaire.position(["ceres io", "halley titan"])
    texts = [(0, "draw"), (0, "lay ceres"), (0, "discard io"), (1, "draw discard")]
    moves = [(seat, planetaire.parse_move(text)) for seat, text in texts]
    own_turn = br.Record(start, moves[:3])
    assert [br.can_take_back(own_turn, 0, keep=n) for n in range(4)] == [False, True, True, True]
    assert not br.can_take_back(own_turn, 1)
    assert not br.can_take_back(br.Record(start), 0)


def test_a_seat_may_not_take_back_once_it_has_watched_another_play():
    full_hand = "halley titan titan rhea rhea dione dione luna luna mars"
    start = planetaire.position(["io", full_hand], phase="play")
    moves = [(0, planetaire.Discard("io")), (1, planetaire.Lay("halley"))]
    assert br.can_take_back(br.Record(start, moves[:1]), 0)
    assert not br.can_take_back(br.Record(start, moves), 0, keep=0)
