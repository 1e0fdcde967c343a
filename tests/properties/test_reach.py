"""The strategies really reach every kind of move and event, and every table size."""

import pytest
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, testing
from tests.properties.search import first, steps
from tests.tools import soak

# Small hands are emptied, so that a player must pass, and large ones use up the stock.
EXTREME_HANDS = st.builds(planetaire.Rules, hand_size=st.sampled_from([5, 15]))


@pytest.mark.parametrize(("name", "rules"), [("planetaire", EXTREME_HANDS), ("rakieta", None)])
def test_every_kind_of_move_and_event_is_played_and_passes_every_check(name, rules):
    game = br.get_game(name)
    unseen = {*game.move_tags.values(), *game.event_tags.values()} - {*game.house_types}
    firsts = []

    def completes_the_set(record):
        for count, (_, _, move, _, events) in enumerate(steps(record), 1):
            if new := unseen.intersection(map(type, (move, *events))):
                unseen.difference_update(new)
                firsts.append(br.Record(record.start, record.moves[:count]))
        return not unseen

    first(testing.records(name, rules=rules, out_of_turn=True), completes_the_set)
    assert not unseen
    for record in firsts:
        testing.check_record(record)


@pytest.mark.parametrize(
    ("name", "counts"),
    [("planetaire", [count]) for count in (1, 2, 3, 4)]
    + [("rakieta", [2]), ("rakieta", range(50, 101))],
)
def test_small_and_large_tables_are_drawn(name, counts):
    assert first(testing.states(name), lambda state: len(br.score(state)) in counts)


def test_the_soak_plays_the_steps_asked_for(capsys):
    soak.main(["3000"])
    assert "3,000 steps" in capsys.readouterr().out
