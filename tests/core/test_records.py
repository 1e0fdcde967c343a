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
