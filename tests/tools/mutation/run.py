"""Mutation testing of both games' rules, scoring and views: `python tests/tools/mutation/run.py`.

Runs mutmut on a copy of the project, prints each mutant that the example tests let through, and
fails if they kill under 98%. README.md says what is left out, and why the survivors survive.
"""

import argparse
import ast
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[3]
GAMES = ("planetaire", "rakieta")
LEAST_KILLED = 0.98

RULEBOOK = "options moves state refusals scoring rules listing views events"
FILES = {
    "planetaire": f"{RULEBOOK} cards table house selection positions scorepad",
    "rakieta": RULEBOOK,
}
PICTURE_METHODS = ("text", "svg", "_repr_svg_", "_repr_html_")
# The pinned games would kill mutants without saying which rule broke.
NOT_EXAMPLES = ("test_pinned.py", "test_*deck*.py", "__pycache__")
# Starting pytest is most of a mutant's cost.
UNUSED_PLUGINS = "cacheprovider doctest junitxml logging threadexception unraisableexception"
PYTEST_OPTIONS = ["--import-mode=importlib", "--assert=plain", "--tb=no"]
PYTEST_OPTIONS += [f"-pno:{plugin}" for plugin in UNUSED_PLUGINS.split()]
ENVIRONMENT = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


class Uncover(ast.NodeTransformer):
    """Takes off decorators, since mutmut skips what has one and a cache would hide a mutant."""

    def visit_FunctionDef(self, function):
        if function.name in PICTURE_METHODS or "self.text()" in ast.unparse(function):
            function.decorator_list.append(ast.parse("lambda kept: kept", mode="eval").body)
            return function
        decorators = [ast.unparse(each) for each in function.decorator_list]
        function.decorator_list = []
        name = function.name
        return [function] + [
            ast.parse(f"{name} = {decorator}({name})").body[0]
            for decorator in reversed(decorators)
            if "cache" not in decorator
        ]


def files_of_the_rules(package, game):
    return [package / game / f"_{name}.py" for name in FILES[game].split()]


def copy_project(work):
    shutil.copytree(ROOT / "src", work / "src", ignore=shutil.ignore_patterns("__pycache__"))
    mutated = []
    for game in GAMES:
        tests = Path("tests", game)
        shutil.copytree(ROOT / tests, work / tests, ignore=shutil.ignore_patterns(*NOT_EXAMPLES))
        for module in files_of_the_rules(work / "src" / "boardrules", game):
            tree = Uncover().visit(ast.parse(module.read_text(encoding="utf-8")))
            module.write_text(ast.unparse(tree), encoding="utf-8")
            mutated.append(module.relative_to(work).as_posix())
    (work / "pyproject.toml").write_text(
        f"[tool.pytest.ini_options]\npythonpath = ['.', 'src']\naddopts = {PYTEST_OPTIONS}\n"
        f"[tool.mutmut]\nsource_paths = ['src']\nonly_mutate = {mutated}\n"
        "pytest_add_cli_args_test_selection = ['tests']\ntrack_dependencies = false\n"
    )


def mutmut(work, *arguments, **options):
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, cwd=work, env=ENVIRONMENT, check=True, text=True, **options)


def status_at_import(work, mutant):
    """mutmut turns a mutant on after importing, which misses the functions that build tables."""
    command = [sys.executable, "-m", "pytest", "-x", "tests"]
    environment = {**ENVIRONMENT, "MUTANT_UNDER_TEST": mutant}
    run = subprocess.run(command, cwd=work / "mutants", env=environment, capture_output=True)
    return "killed" if run.returncode else "survived"


def statuses(work, patterns):
    mutmut(work, "run", "--max-children", str(os.cpu_count()), *patterns)
    if status_at_import(work, "") != "survived":
        raise SystemExit("The tests fail in a fresh process, with no mutant.")
    for line in mutmut(work, "results", "--all", "true", capture_output=True).stdout.splitlines():
        mutant, status = line.strip().split(": ")
        if status != "not checked":
            yield mutant, status_at_import(work, mutant) if status == "no tests" else status


def report(work, results):
    for mutant, status in results.items():
        if status != "killed":
            diff = mutmut(work, "show", mutant, capture_output=True).stdout.splitlines()
            changed = [line for line in diff if line.startswith(("- ", "+ "))]
            print(f"{mutant}: {status}", *changed, sep="\n")
    for game in GAMES:
        print(game, dict(Counter(s for name, s in results.items() if f".{game}." in name)))
    killed = sum(status == "killed" for status in results.values())
    print(f"Killed {killed} of {len(results)} mutants: {killed / len(results):.1%}")
    return killed >= LEAST_KILLED * len(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", help="only these mutants, as in '*.scoring.*'")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="a new folder to leave the copy in"
    )
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        copy_project(work)
        return 0 if report(work, dict(statuses(work, options.patterns))) else 1


if __name__ == "__main__":
    sys.exit(main())
