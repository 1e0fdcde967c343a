"""What importing costs, and what is said when an extra is missing."""

import subprocess
import sys

import pytest

THIRD_PARTIES = "filelock gymnasium hypothesis numba numpy pettingzoo pyspiel rich typer"


def run_without_extras(program):
    hidden = f"import sys; sys.modules.update(dict.fromkeys({THIRD_PARTIES.split()}))\n"
    return subprocess.run([sys.executable, "-c", hidden + program], capture_output=True, text=True)


def test_the_games_bots_and_simulation_need_no_extra():
    done = run_without_extras(
        "import boardrules.bots, boardrules.simulation, boardrules.planetaire, boardrules.rakieta"
    )
    assert done.returncode == 0, done.stderr


def test_importing_the_package_loads_no_game_and_no_cattrs():
    loaded = run_without_extras("import boardrules; print(*sys.modules)").stdout.split()
    assert "boardrules.core.game" in loaded
    assert not {"boardrules.planetaire", "boardrules.rakieta", "cattrs"}.intersection(loaded)


@pytest.mark.parametrize(
    ("program", "extra"),
    [
        ("import boardrules.testing", "testing"),
        ("import boardrules.batch", "batch"),
        ("from boardrules import bots; bots.get('planetaire', 'swift')", "batch"),
        ("import boardrules.adapters.gymnasium", "gymnasium"),
        ("import boardrules.adapters.pettingzoo", "pettingzoo"),
        ("import boardrules.adapters.openspiel", "openspiel"),
        ("from boardrules.cli import main; sys.exit(main())", "cli"),
    ],
)
def test_a_missing_extra_is_named(program, extra):
    done = run_without_extras(program)
    assert done.returncode != 0
    assert f"boardrules[{extra}]" in done.stderr.splitlines()[-1]


def test_playing_with_a_built_in_deck_does_not_load_chardet():
    program = "from boardrules import rakieta; rakieta.new_game(2, seed=0); print(*sys.modules)"
    loaded = run_without_extras(program).stdout.split()
    assert "boardrules.rakieta" in loaded
    assert "chardet" not in loaded
