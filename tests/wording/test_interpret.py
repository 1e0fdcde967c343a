from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta, testing
from boardrules.core.interpret import LONGEST_TEXT
from tests.properties.search import last_state
from tests.wording.scenes import NAMES, STATES, phrases


def meant(scene, text, seat=0, names=NAMES):
    return [*map(str, br.interpret(br.observe(STATES[scene], seat), text, names=names))]


@pytest.mark.parametrize("scene", STATES)
def test_what_people_type(scene):
    wanted = {text: moves for name, text, moves in phrases() if name == scene}
    assert wanted
    assert {text: {*meant(scene, text)} for text in wanted} == wanted


def assert_labels_read_back(view, moves, names):
    for move in moves:
        voices = product(br.locales(), (names, None))
        labels = {br.say(move, locale=locale, names=said) for locale, said in voices}
        for text in (str(move), *labels):
            assert br.interpret(view, text, names=names) == (move,), text


@pytest.mark.parametrize("names", [NAMES, None])
@pytest.mark.parametrize("scene", STATES)
def test_every_label_reads_back_as_exactly_its_move(scene, names):
    view = br.observe(STATES[scene], 0)
    free = [rakieta.Write(2, 'A "b"  ż'), rakieta.Write("rocket"), rakieta.Confront()]
    free += [rakieta.Leave(), rakieta.Join(), view.game.resignation]
    accepted = [move for move in free if br.why_illegal(view, move) is None]
    assert_labels_read_back(view, [*br.legal_moves(view), *accepted], names)


@given(testing.records("planetaire") | testing.records("rakieta", players=st.integers(2, 4)))
def test_labels_read_back_in_any_game(record):
    state = last_state(record)
    for seat in br.to_move(state)[:1]:
        view = br.observe(state, seat)
        assert_labels_read_back(view, br.legal_moves(view)[:12], None)


def test_the_text_or_label_of_a_move_that_is_not_open_means_nothing():
    states = [state for state in STATES.values() if type(state) is planetaire.State]
    elsewhere = {move for state in states for move in br.legal_moves(state)}
    for state in states:
        view = br.observe(state, 0)
        for move in sorted(elsewhere - {*br.legal_moves(view)}, key=str)[::3]:
            for text in (str(move), br.say(move), br.say(move, locale="pl")):
                assert br.interpret(view, text) == (), text


@pytest.mark.parametrize("locale", br.locales())
def test_no_card_is_taken_for_another(locale):
    alike = "titan titania triton charon wild-chiron io ida rhea eros europa mars luna lose-moon"
    for hand in alike.split()[::2], alike.split()[1::2], ["titan", "triton", "wild-chiron"]:
        view = br.observe(planetaire.position([hand, ""], phase="play"), 0)
        for card in planetaire.CARDS:
            moves = (planetaire.Discard(card),) if card in view.hand else ()
            assert br.interpret(view, f"please drop {br.say(card, locale=locale)}") == moves


def test_out_of_turn_a_seat_can_only_resign_and_a_spectator_nothing():
    assert [meant("draw", text, seat=1) for text in ("draw", "I resign")] == [[], ["resign"]]
    assert [meant("draw", text, seat=None) for text in ("draw", "resign")] == [[], []]


def test_a_player_may_share_a_name_with_a_card():
    names = ["Ola", "Mars", "Phoebe"]
    assert meant("wilds", "take phoebe from Phoebe", names=names) == ["take wild-phoebe from 2"]
    assert meant("play", "drop Mars", names=names) == ["discard mars"]


@given(st.text(max_size=40), st.sampled_from(sorted(STATES)))
def test_any_text_gives_only_legal_moves(text, scene):
    view = br.observe(STATES[scene], 0)
    assert not any(br.why_illegal(view, move) for move in br.interpret(view, text))


def test_long_text_means_nothing_and_longer_is_refused():
    assert meant("play", "please " * 1000 + "discard pluto") == []
    with pytest.raises(br.NotationError, match="50000") as refusal:
        meant("play", "x" * (LONGEST_TEXT + 1))
    assert refusal.value.code == "text_too_long"


def test_bad_arguments_are_named():
    with pytest.raises(br.SetupError, match="Expected a view"):
        br.interpret(STATES["draw"], "draw")
    with pytest.raises(br.NotationError, match="not from None"):
        meant("draw", None)
    with pytest.raises(br.SetupError, match="names must be a list"):
        meant("draw", "draw", names="Ola")
