"""The guide's tables name every view field and event, and no others."""

import re

import pytest
from attrs import fields_dict

import boardrules as br
from tests.web.server import ROOT


@pytest.mark.parametrize("name", ["planetaire", "rakieta"])
def test_the_field_tables_match_the_classes(name):
    guide = (ROOT / "docs" / "front-ends.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^### (.+)\n((?:(?!#).*\n)+)", guide, re.MULTILINE))
    view_fields, events = set(), {}
    for line in (sections["Both games"] + sections[name.title()]).splitlines():
        match [re.findall(r"`(\w+)`", cell) for cell in line.split("|")[1:-1]]:
            case [fields, _]:
                view_fields.update(fields)
            case [[cls], [tag], fields]:
                events[tag] = (cls, ["reveals_hidden", *fields])
    game = br.get_game(name)
    assert view_fields == set(fields_dict(game.view_type)) - {"_variant"}
    assert events == {t: (cls.__name__, [*fields_dict(cls)]) for t, cls in game.event_tags.items()}
