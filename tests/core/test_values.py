"""Values that differ are unequal, and states share what they have in common."""

import pickle
import tracemalloc

import pytest
from attrs import evolve

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.values import Stack
from tests.rakieta.helpers import deck

PLANET_X = planetaire.card("planet-x")


@pytest.mark.parametrize(
    ("value", "change"),
    [
        (planetaire.Dealt(round=0, dealer=0, hands=(None, None), count=4), {"count": 14}),
        (planetaire.PickedUp(seat=0, cards=(PLANET_X,)), {"planet": planetaire.card("venus")}),
        (br.Outcome(winners=(0,), reason="last_round", capped=False), {"tie_break": "hits"}),
    ],
)
def test_values_that_differ_are_unequal(value, change):
    assert evolve(value, **change) != value


def test_a_stack_is_unchanged_by_what_is_made_from_it():
    first = Stack("a")
    one, other = first.pushed("b"), first.pushed("c")
    longer, again = one.pushed("d"), one.popped().pushed("e")
    assert ["".join(each.items) for each in (first, one, other, longer, again)] == [
        *("a", "ab", "ac", "abd", "ae")
    ]
    assert (one.top, len(one), hash(one)) == ("b", 2, hash(Stack("ab")))
    assert pickle.loads(pickle.dumps(one)) == one == longer.popped() != other


@pytest.mark.parametrize(
    "start",
    [
        lambda n: planetaire.new_game(2, seed=0, rules=planetaire.Rules(max_turns=1, max_rounds=n)),
        lambda n: rakieta.new_game(
            2, seed=0, rules=rakieta.Rules(rounds=n, deck=deck(n, ()), language=None)
        ),
    ],
    ids=["planetaire", "rakieta"],
)
def test_keeping_every_state_takes_memory_in_proportion_to_the_rounds(start):
    def bytes_a_round(rounds):
        states = [start(rounds)]
        tracemalloc.start()
        while not br.is_over(states[-1]):
            states.append(br.apply(states[-1], br.legal_moves(states[-1])[-1]))
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size / len(br.scoresheet(states[-1]))

    # A copy of the sheet in each round would add 4 kB a round.
    assert bytes_a_round(1000) < bytes_a_round(100) + 1500
