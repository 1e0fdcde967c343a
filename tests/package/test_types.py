"""What a user's type checker sees."""

import typing

import pytest
from mypy import api

from boardrules import planetaire, rakieta

# Under --strict an ignore that is not needed is itself an error.
PROGRAM = """
from random import Random
from typing import assert_never, assert_type

import boardrules as br
from boardrules import bots, planetaire as p, rakieta as r

state = p.new_game(2, seed=0)
move = br.legal_moves(state)[0]
view = br.observe(state, 0)
assert_type(move, p.Move)
assert_type(br.apply(state, move), p.State)
assert_type(br.apply(state, p.Lay("ceres"), 0), p.State)
assert_type(p.apply(state, move, seat=None), p.State)
assert_type(br.step(state, move), tuple[p.State, tuple[p.Event, ...]])
assert_type(br.step(state, move)[1][0].seen_by(None), p.Event | None)
assert_type(view, p.View)
assert_type(view.hand, tuple[p.Card, ...])
assert_type(br.legal_moves(view), tuple[p.Move, ...])
assert_type(br.why_illegal(view, move), br.IllegalMove | None)
assert_type(br.resample(view, seed=0), p.State)
assert_type(br.scoresheet(state), tuple[p.RoundResult, ...])
assert_type(br.from_json("", r.View), r.View)
assert_type(br.Record(state, [(0, p.Draw())]), br.Record[p.State, p.Move])
assert_type(br.from_json("", br.Record[r.State, r.Move]).start, r.State)
assert_type(next(br.replay(br.Record(state, [(0, move)]))), p.State)
assert_type(br.apply(r.new_game(2, seed=0), r.Write(1, "cat")), r.State)
assert_type(bots.get("planetaire", "greedy")(view, br.legal_moves(view), Random()), p.Move)
assert_type(bots.hint(view), bots.Hint[p.Move] | None)

def keep(view: p.View, move: p.Move) -> str | None: ...
def hush(view: r.View, move: r.Move) -> str | None: ...
def give(view: p.View, card: p.Card | None) -> list[p.Transfer] | None: ...

house = br.variant("planetaire", "house", forbid=keep, extra_moves={"give": give})
assert_type(house.new_game(2, seed=0), p.State)
assert_type(br.variant("rakieta", "quiet", forbid=hush).new_game(2, seed=0), r.State)
br.variant("planetaire", "house", forbid=hush)  # type: ignore

def either(state: p.State | r.State) -> None:
    assert_type(br.is_over(state), bool)
    assert_type(br.to_move(state), tuple[int, ...])
    assert_type(br.score(state), tuple[int, ...])
    assert_type(br.rules_text(br.observe(state, 0)), str)
    assert_type(br.outcome(state), br.Outcome | None)
    assert_type(br.observe(state, 0), p.View | r.View)
    assert_type(br.legal_moves(state), tuple[p.Move, ...] | tuple[r.Move, ...])

def partial(move: p.Move, event: r.Event) -> None:
    if not isinstance(move, p.Draw):
        assert_never(move)  # type: ignore
    if not isinstance(event, r.Wrote):
        assert_never(event)  # type: ignore

br.apply(state, r.Done())  # type: ignore
br.step(state, r.parse_move("done"))  # type: ignore
br.why_illegal(view, r.Done())  # type: ignore
br.apply(state, "draw")  # type: ignore
p.apply(state, r.Done())  # type: ignore
br.Record(state, [(0, r.Done())])  # type: ignore
br.resample(state, seed=0)  # type: ignore
r.score(state)  # type: ignore
view.seat = 1  # type: ignore
"""


def exhaustive_matches():
    for name, game in ("p", planetaire.State.game), ("r", rakieta.State.game):
        for kind, tags in ("Move", game.move_tags), ("Event", game.event_tags):
            cases = " | ".join(f"{name}.{cls.__name__}()" for cls in tags.values())
            yield f"def {name}{kind}(value: {name}.{kind}) -> None:\n match value:"
            yield f"  case {cases}: pass\n  case _: assert_never(value)"


def test_exact_types_are_kept_and_another_games_move_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = "\n".join([PROGRAM, *exhaustive_matches()])
    report, errors, status = api.run(["--strict", "--config-file=", "-c", program])
    assert status == 0, report + errors


@pytest.mark.parametrize("module", [planetaire, rakieta])
def test_annotations_can_be_read_at_run_time(module):
    assert typing.get_type_hints(module.View)["rules"] is module.Rules
