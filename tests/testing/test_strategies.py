import pytest
from attrs import fields
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, run_state_machine_as_test

import boardrules as br
from boardrules import planetaire, rakieta, testing
from tests.properties.search import first
from tests.testing.planted import planted
from tests.testing.toys import HOUSE, NO_BLANKS

FEW = settings(max_examples=5)
START = planetaire.position(["mars phobos deimos", "io"], phase="play")
SHRUNK = settings(phases=[Phase.generate, Phase.shrink])


@pytest.mark.parametrize(
    ("name", "field"),
    [
        (name, field.name)
        for name in ("planetaire", "rakieta")
        for field in fields(br.get_game(name).rules_type)
    ],
)
def test_every_option_leaves_its_default(name, field):
    default = getattr(br.get_game(name).rules_type(), field)
    assert first(testing.rules(name), lambda rules: getattr(rules, field) != default)


@given(testing.rules("planetaire", players=3))
def test_rules_suit_the_players(rules):
    assert not rules.teams


@pytest.mark.parametrize(
    ("name", "phase"),
    [("planetaire", phase) for phase in planetaire.Phase]
    + [("rakieta", phase.value) for phase in rakieta.Phase],
)
@FEW
@given(data=st.data())
def test_states_are_in_the_phase_asked_for(name, phase, data):
    assert br.observe(data.draw(testing.states(name, phase=phase)), None).phase == phase


@FEW
@given(testing.states("planetaire", players=2, rules=planetaire.Rules(), late=True))
def test_late_states_are_late(state):
    assert max(map(len, br.observe(state, None).tours)) >= 5


@FEW
@given(
    testing.states(
        "rakieta",
        players=st.integers(5, 6),
        rules=st.builds(rakieta.Rules, language=st.just("pl")),
        where=lambda state: len(br.to_move(state)) == 2,
    )
)
def test_states_obey_strategies_and_where(state):
    view = br.observe(state, None)
    assert (view.players in (5, 6), view.rules.language, len(view.to_move)) == (True, "pl", 2)


@pytest.mark.parametrize("name", ["planetaire", "rakieta"])
def test_moves_of_every_kind_are_made(name):
    for cls in br.get_game(name).move_tags.values():
        assert type(first(testing.moves(name), lambda move, cls=cls: type(move) is cls)) is cls


@FEW
@given(st.data(), st.sampled_from([START, st.just(START)]))
def test_play_begins_at_the_start_given(data, start):
    assert data.draw(testing.records("planetaire", start=start)).start == START
    assert data.draw(testing.states(HOUSE, start=start)).game is HOUSE


def test_states_from_a_start_are_it_and_what_follows_from_it():
    states = testing.states("planetaire", start=START)
    assert first(states, lambda state: state == START)
    following = [br.apply(START, move) for move in br.legal_moves(START)]
    assert first(states, lambda state: state in following)


@pytest.mark.parametrize("name", ["planetaire", "rakieta"])
def test_seats_resign_and_the_rest_play_on(name):
    states = testing.states(name, players=3, out_of_turn=True)
    assert first(states, lambda state: br.observe(state, None).resigned and br.to_move(state))


def test_sheets_have_matches_and_hits():
    sheets = first(testing.sheets(players=3), lambda each: any(rakieta.score_round(each).hits))
    assert len(sheets) == 3


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: testing.states("planetaire", phase="write"), "phase must be"),
        (lambda: testing.records("planetaire", players=5), "players must be"),
        (lambda: testing.rules("rakieta", players=1), "players must be"),
        (lambda: testing.states("planetaire", start=START, players=2), "either it or them"),
        (lambda: testing.states("rakieta", start=START), "Expected a state of rakieta"),
        (lambda: testing.states("planetaire", start=HOUSE.new_game(2, seed=0)), "of toy-house"),
        (lambda: testing.sheets(players=0), "players must be"),
        (lambda: testing.check_record("draw"), "Expected a Record"),
        (testing.GameMachine, "Set `game`"),
    ],
)
def test_bad_arguments_are_refused_at_once(make, cause):
    with pytest.raises(br.SetupError, match=cause):
        make()


def printed_record(failure):
    (saved,) = [note for note in failure.value.__notes__ if '"kind":"record"' in note]
    return br.from_json(saved.splitlines()[-1], br.Record)


def test_a_failing_test_shrinks_and_prints_its_record():
    @SHRUNK
    @given(testing.states("rakieta", players=2, rules=rakieta.Rules(rounds=1)))
    def no_one_writes(state):
        assert br.observe(state, None).phase != "write"

    with pytest.raises(AssertionError) as failure:
        no_one_writes()
    assert len(printed_record(failure).moves) == 1
    assert "state=<rakieta.State: 2 seats" in "".join(failure.value.__notes__)


class Machine(testing.GameMachine):
    game = "planetaire"
    players = 2
    game_rules = planetaire.Rules()


def test_a_machine_fails_on_an_invariant_of_its_user():
    class NoDiscards(Machine):
        @invariant()
        def the_pile_is_empty(self):
            assert not br.observe(self.state, None).discards

    with pytest.raises(AssertionError) as failure:
        run_state_machine_as_test(NoDiscards, settings=SHRUNK)
    *_, last = br.replay(printed_record(failure))
    assert br.observe(last, None).discards


def test_a_machine_shows_its_user_every_move():
    class Counting(Machine):
        seen = 0

        def check_move(self, before, seat, move, after):
            self.seen += 1
            assert br.apply(before, move, seat) == after

        @invariant()
        def none_is_missed(self):
            assert self.seen == len(self.record.moves)

    run_state_machine_as_test(Counting, settings=settings(FEW, stateful_step_count=6))


def test_a_machine_makes_the_checks_of_check_game():
    leak = planted("planetaire shows all hands in play")
    with leak, pytest.raises(AssertionError, match="shows a secret"):
        run_state_machine_as_test(Machine, settings=settings(phases=[Phase.generate]))


def test_a_machine_plays_on_where_a_variant_lists_nothing():
    class FreeTextOnly(Machine):
        game = NO_BLANKS
        game_rules = rakieta.Rules(deck=(rakieta.Card(("Pets", "Rivers")),), rounds=1)

    run_state_machine_as_test(FreeTextOnly, settings=settings(FEW, stateful_step_count=10))
