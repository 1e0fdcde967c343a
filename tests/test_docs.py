"""Runs the examples of the README and the manual: `python` blocks, and `pycon` as doctests."""

import doctest
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


def run_examples(text, name, namespace):
    """Run a page's blocks in order, in one namespace, with the page's own line numbers."""
    for block in BLOCK.finditer(text):
        language, source = block.groups()
        line = text.count("\n", 0, block.start(2))
        if language == "python":
            exec(compile("\n" * line + source, name, "exec"), namespace)
            continue
        examples = doctest.DocTestParser().get_doctest(source, {}, name, name, line)
        examples.globs = namespace
        report = []
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
        runner.run(examples, out=report.append, clear_globs=False)
        assert not runner.failures, "".join(report)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A real module, so that the classes which a page defines can be pickled.
    module = ModuleType("docs_page")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    run_examples(page.read_text(encoding="utf-8"), str(page), vars(module))


def test_a_wrong_example_fails():
    with pytest.raises(AssertionError, match="Expected"):
        run_examples("```python\nx = 1\n```\n```pycon\n>>> x + 1\n3\n```\n", "page", {})
