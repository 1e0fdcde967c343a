"""The public names, with their arguments and members. We support each line for ever.

To export more, add its lines to exports.txt.
"""

import inspect
import re
import tomllib
from enum import Enum
from importlib import import_module
from pathlib import Path

import attrs
import pytest

import boardrules

ROOT = Path(__file__).parents[2]
PACKAGES = "planetaire rakieta bots batch simulation testing cli"
PACKAGES += " adapters.gymnasium adapters.pettingzoo adapters.openspiel"
MODULES = ["boardrules", *(f"boardrules.{name}" for name in PACKAGES.split())]


def arguments(function):
    """`(a, b=, *, c=)`: the names, their order, and which may be left out."""
    shown = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        shown.append(stars + each.name + ("" if each.default is each.empty else "="))
    return f"({', '.join(name for name in shown if name != 'self')})"


def members(cls):
    if issubclass(cls, Enum):
        return {f"{member.name}={member.value}" for member in cls}
    found = {field.alias for field in attrs.fields(cls) if field.init} if attrs.has(cls) else set()
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("boardrules")]
    for name, value in {k: v for base in ours for k, v in vars(base).items()}.items():
        if not name.startswith("_") and name not in ("by_id", "TestCase"):
            is_method = inspect.isfunction(value) or isinstance(value, staticmethod)
            found.add(name + arguments(getattr(cls, name)) if is_method else name)
    return found


def surface(module):
    for name in module.__all__:
        value = getattr(module, name)
        path = f"{module.__name__}.{name}"
        if inspect.isclass(value):
            # A state's layout is private.
            listed = " ".join(sorted(members(value))) if name != "State" else ""
            yield f"{path}: {listed}".rstrip(": ")
        else:
            yield path + arguments(value) if inspect.isroutine(value) else path


def test_the_exports_are_those_that_we_promise():
    pinned = Path(__file__).with_name("exports.txt").read_text(encoding="utf-8").splitlines()
    assert [line for name in MODULES for line in surface(import_module(name))] == pinned


@pytest.mark.parametrize("name", MODULES)
def test_every_module_is_in_the_reference(name):
    pages = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
    assert re.search(f"^::: {re.escape(name)}$", pages, re.MULTILINE)


def test_the_version_is_one_everywhere():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert boardrules.__version__ == project["version"]
    assert f"## {project['version']}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
