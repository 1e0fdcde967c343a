import pickle

import pytest

import boardrules as br
from boardrules import planetaire, rakieta


@pytest.mark.parametrize(("name", "module"), [("planetaire", planetaire), ("rakieta", rakieta)])
def test_a_game_is_found_by_name_and_pickles_as_itself(name, module):
    game = br.get_game(name)
    assert name in br.game_names()
    assert game.new_game(2, seed=3) == module.new_game(2, seed=3)
    assert game.new_game(2, seed=3).game is game is pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("name", ["core", "words", "", "../rakieta", None])
def test_what_is_no_game(name):
    with pytest.raises(br.SetupError):
        br.get_game(name)


def test_a_near_miss_is_suggested():
    with pytest.raises(br.SetupError, match='Did you mean "rakieta"'):
        br.get_game("rakeita")


def test_an_entry_point_must_give_the_game_that_it_names(tmp_path, monkeypatch):
    package = tmp_path / "other-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: other\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[boardrules.games]\nother = math:pi\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "other" in br.game_names()
    with pytest.raises(br.SetupError, match="not a Game called other"):
        br.get_game("other")
