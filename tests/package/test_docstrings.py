"""`help()` teaches: every public name has a docstring, and the examples in them run."""

import doctest
import inspect
import pkgutil
import pydoc
from importlib import import_module

import attrs
import pytest

import boardrules
from boardrules import planetaire, rakieta
from tests.package.test_exports import MODULES

WITH_EXAMPLES = [
    found.name
    for found in pkgutil.walk_packages(boardrules.__path__, "boardrules.")
    if ">>>" in found.module_finder.find_spec(found.name).loader.get_source(found.name)
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_run(name):
    failed, tried = doctest.testmod(import_module(name), verbose=False)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("name", MODULES)
def test_every_public_class_function_and_method_has_a_docstring(name):
    module = import_module(name)
    exported = {key: getattr(module, key) for key in module.__all__}
    members = {
        f"{key}.{inner}": getattr(value, inner)
        for key, value in exported.items()
        if inspect.isclass(value)
        for inner, member in vars(value).items()
        if not inner.startswith("_")
        and (inspect.isfunction(member) or isinstance(member, property))
    }
    undocumented = [key for key, value in members.items() if not inspect.getdoc(value)]
    undocumented += [
        key
        for key, value in exported.items()
        if (inspect.isclass(value) or inspect.isroutine(value)) and not value.__doc__
    ]
    assert undocumented == []


@pytest.mark.parametrize("module", [planetaire, rakieta])
def test_help_shows_the_games_own_types_and_every_option(module):
    shown = pydoc.render_doc(module.apply)
    assert "~S" not in shown
    assert "State" in shown
    for option in attrs.fields_dict(module.Rules):
        assert f"    {option}: " in module.Rules.__doc__
    assert [name for name in attrs.fields_dict(module.State) if name[0] != "_"] == ["variant"]
