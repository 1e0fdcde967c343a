"""The pages' own words are all in Polish too."""

import json
import re

from examples.web.errors import REFUSALS
from tests.web.server import ROOT

FOLDER = ROOT / "examples" / "web"
TEXT = r'"(?:[^"\\]|\\.)*"'


def english():
    scripts = "".join(file.read_text(encoding="utf-8") for file in FOLDER.rglob("*.js"))
    in_pages = map(json.loads, re.findall(rf"\bt\(\s*({TEXT})", scripts))
    return {*in_pages, *(message for _, message in REFUSALS.values())}


def test_every_text_has_a_translation_with_the_same_blanks():
    source = (FOLDER / "static" / "polish.js").read_text(encoding="utf-8")
    pairs = re.findall(rf"({TEXT}):\s+({TEXT})", source)
    polish = {json.loads(text): json.loads(translation) for text, translation in pairs}
    assert polish.keys() == english()
    for text, translation in polish.items():
        assert {*re.findall(r"{\w+}", text)} == {*re.findall(r"{\w+}", translation)}
