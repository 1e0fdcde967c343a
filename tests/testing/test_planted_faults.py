"""`check_game` can fail: it finds each planted fault, and its record shows the fault again."""

import attrs
import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.testing import GameFault, _conformance, check_game, check_record
from tests.patching import patched, unpatched
from tests.testing.planted import PLANTED, planted


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_and_repeats(name, monkeypatch):
    monkeypatch.setattr(
        _conformance, "_SHRINKING_EFFORT", 0
    )  # most of the time, and tested elsewhere
    _, checks = PLANTED[name]
    with planted(name) as game, pytest.raises(GameFault) as found:
        # One table size gets to the short games with odd rules sooner.
        check_game(game, players=4 if "reshuffle" in name or "cap" in name else None)
    assert found.value.check in checks, found.value
    with planted(name), pytest.raises(GameFault) as again:
        check_record(found.value.record)
    assert again.value.check == found.value.check


@pytest.mark.parametrize("name", ["planetaire", "rakieta"])
def test_views_that_disagree_with_the_score_are_found(name, monkeypatch):
    monkeypatch.setattr(_conformance, "_SHRINKING_EFFORT", 0)
    game = unpatched(br.get_game(name))

    def observe(state, seat):
        view = game.observe(state, seat)
        return attrs.evolve(view, scores=tuple(2 * points for points in view.scores))

    with patched(br.get_game(name), observe=observe), pytest.raises(GameFault, match="score"):
        check_game(name)


def test_a_move_with_no_index_is_found_in_a_record():
    game = unpatched(br.get_game("planetaire"))

    def encoder(players, rules):
        whole = game.encoder(players, rules)
        return br.Encoder(
            action_count=whole.action_count,
            longest_game=whole.longest_game,
            features={"all": whole.size},
            encode_move=lambda m, v: None if str(m) == "lay ida" else whole.encode_move(m, v),
            decode_move=whole.decode_move,
            encode_view=whole.encode_view,
        )

    record = br.Record(game.new_game(2, seed=7), [(0, game.parse_move("draw"))])
    check_record(record)
    with patched(record.start.game, encoder=encoder), pytest.raises(GameFault, match="lay ida"):
        check_record(record)


def test_two_moves_with_one_label_are_found(monkeypatch):
    monkeypatch.setattr(planetaire.Discard, "_phrase", lambda _: planetaire.Draw()._phrase())
    with pytest.raises(GameFault, match="is read as"):
        check_record(br.Record(planetaire.new_game(2, seed=7), [(0, planetaire.Draw())]))
