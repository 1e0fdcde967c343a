"""Documents saved by 0.1.0 and 0.2.0, which every later release must open whole. Never edit them.

Each file is one game, a document a line: its record, and then values that were met in it.
"""

import json
import random
from functools import cache
from pathlib import Path

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.saving.samples import class_of
from tests.saving.variants import HOUSE, PARTY

FILES = sorted(Path(__file__).parent.glob("0.*/*.jsonl"))
GAMES = {
    "planetaire": (planetaire, None),
    "rakieta": (rakieta, None),
    HOUSE.name: (planetaire, HOUSE),
    PARTY.name: (rakieta, PARTY),
}
every_file = pytest.mark.parametrize("file", FILES, ids=lambda f: f"{f.parent.name}-{f.stem}")


def documents(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def opened(document):
    module, variant = GAMES[document["game"]]
    return br.from_data(document, class_of(module, document["kind"]), game=variant)


@cache
def values(file, kind):
    return [opened(document) for document in documents(file) if document["kind"] == kind]


@cache
def replayed(file):
    return list(br.replay(*values(file, "record")))


def keeps(new, old):
    """Whether `new` has all of `old`. A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and keeps(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


@every_file
def test_every_document_opens_whole_and_can_be_saved_again(file):
    for document in documents(file):
        value = opened(document)
        again = br.to_data(value)
        assert keeps(again["data"], document["data"]), document["kind"]
        assert opened(again) == value


@every_file
def test_the_record_plays_through_the_saved_states_and_views(file):
    states = replayed(file)
    assert set(values(file, "state")) <= set(states)
    assert states[-1] in values(file, "state")
    assert br.is_over(states[-1])
    for view in values(file, "view"):
        at_the_table = (state for state in states if (view.seat or 0) < len(br.score(state)))
        assert view in (br.observe(state, view.seat) for state in at_the_table)


@pytest.mark.parametrize(
    "file", [f for f in FILES if f.parent.name != "0.1.0"], ids=lambda f: f.stem
)
def test_the_record_gives_the_saved_events_results_and_rules(file):
    [record], states = values(file, "record"), replayed(file)
    steps = zip(states, record.moves, strict=False)
    events = [event for state, (seat, move) in steps for event in br.step(state, move, seat)[1]]
    assert set(values(file, "event")) <= {*events, *(event.seen_by(None) for event in events)}
    assert set(values(file, "move")) <= {move for _, move in record.moves}
    assert values(file, "result") == [br.scoresheet(states[-1])[-1]]
    assert values(file, "rules") == [br.observe(states[0], None).rules]


@every_file
def test_a_saved_state_plays_on_to_the_recorded_end(file):
    [record], states = values(file, "record"), replayed(file)
    for state in values(file, "state"):
        for seat, move in record.moves[states.index(state) :]:
            state = br.apply(state, move, seat)
        assert state == states[-1]


@every_file
def test_a_saved_view_plays_on(file):
    for view in values(file, "view"):
        state = br.resample(view, seed=1)
        assert br.observe(state, view.seat) == view
        if moves := br.legal_moves(state):
            assert br.apply(state, random.Random(0).choice(moves)) != state


@pytest.mark.parametrize(
    ("name", "winners", "reason", "tie_break"),
    [
        ("planetaire_options", (0,), "grand_tour", None),
        ("planetaire_tie_break", (0,), "grand_tour", "points"),
        ("planetaire_capped_tie_break", (0, 2), "max_rounds", "points"),
        ("planetaire_variant", (1,), "variant", None),
        ("rakieta_built_in", (0, 1), "last_round", None),
        ("rakieta_comings_and_goings", (0, 3), "last_round", None),
        ("rakieta_tie_break", (0,), "last_round", "hits"),
        ("rakieta_variant", (2,), "variant", None),
    ],
)
def test_a_finished_game_keeps_its_ending(name, winners, reason, tie_break):
    file = Path(__file__).with_name("0.2.0") / f"{name}.jsonl"
    for ending in br.outcome(values(file, "state")[-1]), values(file, "view")[-1].outcome:
        assert (ending.winners, ending.reason, ending.tie_break) == (winners, reason, tie_break)


def test_a_stored_deck_keeps_its_samples_and_its_judge():
    folder = Path(__file__).with_name("0.2.0")
    [deck] = values(folder / "rakieta_options.jsonl", "deck")
    assert deck[0].categories[0].samples == ("kot", "pies", "koń, kuc", "żółw;wąż", "kotek")
    # This deck is Polish, and 0.2.0 played it with the English judge.
    [rules] = values(folder / "rakieta_tie_break.jsonl", "rules")
    assert (rules.deck, rules.language) == (deck[:2], "en")
