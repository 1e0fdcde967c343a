"""Whatever comes in, only the library's own errors come out."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.documents import KINDS
from tests.saving.damage import damage, json_values
from tests.saving.samples import MODES, class_of, values

KEYWORDS = (
    "draw discard lay suite replace take forfeit pass deal inner outer with : choose write done "
    'confront rocket 1 2 3 4 { } [ ] , "same" "strike" "kot" null \n \ud800'
)
WORDS = [*planetaire.Card.by_id, *KEYWORDS.split(" ")]


def play_on(state, rng):
    """A loaded state must be as good as one that was played."""
    for _ in range(25):
        state.game.check_state(state)
        seat = rng.choice([None, *range(len(br.score(state)))])
        view = br.observe(state, seat)
        assert br.observe(br.resample(view, seed=1), seat) == view
        if br.is_over(state):
            break
        state, events = br.step(state, rng.choice(br.legal_moves(state)))
        assert all(map(str, events))
    assert br.from_json(br.to_json(state), type(state)) == state


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_document_is_refused_or_sound(mode, kind, seed):
    rng, cls = random.Random(seed), class_of(MODES[mode][0], kind)
    pool = values(mode)[kind][:2] if kind == "record" else values(mode)[kind]
    document, donor = br.to_data(rng.choice(pool)), br.to_data(rng.choice(pool))
    for _ in range(rng.choice([1, 1, 2])):
        damage(document, donor, rng)
    try:
        value = br.from_json(json.dumps(document), cls)
    except br.DataError:
        return
    assert br.from_json(br.to_json(value), cls) == value
    assert str(value).encode(errors="replace")
    if kind == "state":
        play_on(value, rng)
    if kind == "view":
        play_on(br.resample(value, seed=seed), rng)


@pytest.mark.parametrize("module", [planetaire, rakieta])
@given(kind=st.sampled_from(KINDS), data=json_values, text=st.text() | st.binary())
def test_anything_else_is_refused(module, kind, data, text):
    document = {"format": 1, "game": module.GAME.name, "kind": kind, "data": data}
    for wrong in (json.dumps(document), json.dumps(data), text):
        with pytest.raises(br.DataError):
            br.from_json(wrong, class_of(module, kind))


@pytest.mark.parametrize("module", [planetaire, rakieta])
@given(texts=st.lists(st.text() | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)))
def test_text_is_refused_or_parses_prints_and_parses(module, texts):
    for text in texts:
        check_text(module, text)


@given(same=json_values | st.lists(st.lists(st.text())), strike=json_values | st.lists(st.text()))
def test_a_verdict_is_refused_or_parses_prints_and_parses(same, strike):
    check_text(rakieta, "confront " + json.dumps({"same": same, "strike": strike}))


def check_text(module, text):
    try:
        move = module.parse_move(text)
    except br.NotationError:
        return
    assert module.parse_move(str(move)) == move
    assert br.from_json(br.to_json(move), module.Move) == move
