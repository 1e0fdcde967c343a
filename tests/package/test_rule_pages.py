"""Keeps the tables of docs/planetaire.md and docs/rakieta.md complete and true."""

import re
from pathlib import Path

import attrs
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core import speech as shared
from boardrules.planetaire import _refusals as planetaire_refusals
from boardrules.rakieta import _refusals as rakieta_refusals
from tests.planetaire import refused as planetaire_examples
from tests.rakieta import refused as rakieta_examples

DOCS = Path(__file__).parents[2] / "docs"
MODULES = {"planetaire": planetaire, "rakieta": rakieta}
SHARED_PARAMS = {"game_over": [], "not_a_move": ["game", "given"], "variant": ["reason"]}
SHARED_PARAMS |= {"seat_needed": [], "already_resigned": ["seat"]}
NOT_YOUR_TURN = {"planetaire": ["to_move"], "rakieta": ["to_move", "why"]}

each_game = pytest.mark.parametrize("name", MODULES)


def table(name, heading):
    """The rows of the table under a heading, each cell as the list of its code spans."""
    page = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| ")]
    return [[re.findall("`(.+?)`", cell) for cell in row] for row in rows[1:]]


@pytest.mark.parametrize(
    ("name", "own", "examples"),
    [
        ("planetaire", planetaire_refusals, planetaire_examples),
        ("rakieta", rakieta_refusals, rakieta_examples),
    ],
)
def test_every_refusal_has_an_example_and_a_row_with_its_params(name, own, examples):
    raised = {code: list(params) for _, _, code, params, _ in examples.REFUSED} | SHARED_PARAMS
    raised["not_your_turn"] = NOT_YOUR_TURN[name]
    assert raised.keys() == {*shared.refuse.messages, *own.refuse.messages}
    assert {code: params for (code,), params, _ in table(name, "Refusals")} == raised


@each_game
def test_every_move_class_has_a_row_with_its_canonical_text(name):
    shown = set()
    for (text,), (call,), _ in table(name, "Moves"):
        move = eval(call, dict(vars(MODULES[name])))
        assert str(move) == text
        shown.add(type(move))
    assert shown == set(br.get_game(name).move_tags.values())


@each_game
def test_every_event_has_a_row(name):
    shown = {event for events, *_ in table(name, "Events") for event in events}
    assert shown == {event.__name__ for event in br.get_game(name).event_tags.values()}


@each_game
def test_an_events_type_in_json_is_its_class_in_snake_case_as_the_manual_says(name):
    for tag, event in br.get_game(name).event_tags.items():
        assert tag.title().replace("_", "") == event.__name__


@each_game
def test_every_option_has_a_row_with_its_default(name):
    shown = {option: eval(default) for (option,), (default,), *_ in table(name, "Options")}
    assert shown == attrs.asdict(MODULES[name].Rules())


@pytest.mark.parametrize(
    ("name", "reasons"), [("planetaire", planetaire.Reason), ("rakieta", rakieta.Mark)]
)
def test_every_reason_for_a_score_has_a_row(name, reasons):
    assert {reason for *_, (reason,) in table(name, "Scoring")} == set(reasons)
