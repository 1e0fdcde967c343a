"""Documents saved by 0.1.0, which every later release must open whole. Never edit them.

Each file is one game, a document a line: its record, then states, views, moves and events of it.
"""

import json
from pathlib import Path

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.documents import KINDS
from tests.saving.samples import class_of

FILES = sorted(Path(__file__).with_name("0.1.0").glob("*.jsonl"))
LATER = {"leave", "join", "left", "joined", "lead_passed"}
GAMES = {"planetaire": planetaire, "rakieta": rakieta}


def documents(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def opened(document):
    return br.from_data(document, class_of(GAMES[document["game"]], document["kind"]))


def keeps(new, old):
    """Whether `new` has all of `old`. A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and keeps(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_document_opens_whole(file):
    for document in documents(file):
        assert keeps(br.to_data(opened(document))["data"], document["data"])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_record_plays_through_the_saved_states(file):
    record, *others = documents(file)
    played = list(br.replay(opened(record)))
    saved = [opened(document) for document in others if document["kind"] == "state"]
    assert set(saved) <= set(played)
    assert played[-1] in saved
    assert br.is_over(played[-1])


@pytest.mark.parametrize("name", GAMES)
def test_there_is_a_document_of_every_kind_and_type(name):
    game = br.get_game(name)
    kept = [each for file in FILES for each in documents(file) if each["game"] == name]
    assert {each["kind"] for each in kept} == set(KINDS)
    for kind, tags in [("move", game.move_tags), ("event", game.event_tags)]:
        assert {each["data"]["type"] for each in kept if each["kind"] == kind} == set(tags) - LATER
