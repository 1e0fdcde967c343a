"""Only the library's own errors leave a public function, whatever ordinary value it is given."""

import inspect
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

import boardrules as br
from boardrules import batch, bots, simulation, testing
from boardrules import planetaire as p
from boardrules import rakieta as r
from boardrules.adapters import gymnasium, openspiel, pettingzoo

VALUES = [
    *(None, True, -1, 0, 2.0, float("nan"), 1j, 10**5000, Decimal(2), Fraction(2), np.int8(2)),
    *("", "x", "\0", "\ud800", b"x", Enum("Lang", {"PL": "pl"}, type=str).PL, Path("x")),
    *((), [], {}, set(), [None], ["x"], [[]], [[None]], [1, 2], {"x": 1}, {1: None}, {"x"}),
    *(object(), int, len, range(2), np.zeros((2, 2)), np.array(["a", "b"]), ...),
]

STATE = p.position(["mars io ceres", "luna"], phase="play")
VIEW, MOVE = br.observe(STATE, 0), p.Lay("ceres")
RECORD = br.Record(STATE, [(0, MOVE)])
RESULT = p.score_round([["venus"], []], ["", ""])
SHEETS = [["cat", "", "", ""], ["cats", "", "", ""]]
PARTY, SCORED = r.new_game(2, seed=0), r.score_round(SHEETS)
ENCODER, TINY = STATE.game.encoder(2, None), r.Rules(rounds=1)
EVENT = br.step(STATE, MOVE)[1][0]
RUN = {"games": 1, "workers": 1, "rules": TINY}

# A good call of each function. Every argument in turn is replaced by each of the values.
CALLS = [
    *(partial(f, STATE) for f in (br.to_move, br.score, br.scoresheet, br.is_over, br.outcome)),
    *(partial(f, STATE, MOVE) for f in (br.apply, br.step, br.why_illegal, p.apply)),
    *(partial(f, STATE) for f in (br.winners, br.legal_moves, br.to_json, br.to_data, br.Record)),
    partial(br.observe, STATE, 0),
    partial(br.resample, VIEW, seed=0),
    partial(br.replay, RECORD),
    partial(br.can_take_back, RECORD, 0),
    partial(br.from_json, br.to_json(RECORD), br.Record),
    partial(br.from_data, br.to_data(STATE), p.State),
    partial(br.json_schema, "rakieta", "move"),
    partial(br.get_game, "rakieta"),
    partial(br.shuffled, "abc", 0, "deal"),
    partial(br.say, EVENT),
    partial(br.variant, "rakieta", "mine"),
    *(partial(module.new_game, 2, seed=0) for module in (p, r)),
    *(partial(module.parse_move, text) for module, text in [(p, "draw"), (r, "done")]),
    *map(partial, (p.Rules, r.Rules, r.Confront, VIEW.text, VIEW.svg, RESULT.text, SCORED.text)),
    *map(partial, (br.observe(PARTY, 0).text, br.observe(PARTY, 0).svg, EVENT.sentence)),
    partial(EVENT.seen_by, 0),
    *(partial(f, "io") for f in (p.card, p.Lay, p.Take, p.Discard, p.Forfeit, r.spelling)),
    partial(p.LaySuite, "venus", ["venus"]),
    partial(p.Replace, "inner", "planet-x", "mars"),
    partial(p.position, ["io", ""]),
    partial(p.score_round, [[], []], ["", ""]),
    partial(p.standings, [RESULT]),
    partial(p.select, VIEW, "io"),
    partial(p.gives_up, VIEW, MOVE),
    partial(r.Choose, 1),
    partial(r.Write, 1),
    partial(r.Category, "Pets"),
    partial(r.Card, ("Pets", "Rivers")),
    partial(r.builtin_deck, "en"),
    partial(r.load_deck, b"Pets,Rivers"),
    partial(r.score_round, SHEETS),
    partial(r.standings, [SCORED]),
    partial(r.propose, br.apply(br.apply(br.apply(PARTY, r.Choose(1)), r.Done()), r.Done())),
    *(partial(f, SHEETS, "en") for f in (r.judge_sheets, r.near_misses)),
    *(partial(f, "cat", "cats", "en") for f in (r.same_word, r.why_same)),
    partial(ENCODER.encode_move, MOVE, VIEW),
    partial(ENCODER.decode_move, 0, VIEW),
    partial(ENCODER.encode_view, VIEW),
    partial(PARTY.game.encoder(2, None).encode_move, r.Choose(1), br.observe(PARTY, 0)),
    partial(PARTY.game.encoder(2, None).decode_move, 0, br.observe(PARTY, 0)),
    partial(STATE.game.encoder, 2, None),
    partial(PARTY.game.encoder, 2, None),
    partial(p.HouseMove, "give"),
    partial(br.interpret, VIEW, "draw"),
    partial(br.rules_text, VIEW),
    partial(VIEW.text),
    partial(batch.from_states, [STATE]),
    partial(batch.from_view, VIEW, seeds=[0]),
    partial(simulation.playtest, "rakieta", 2, rules=TINY, games=1, workers=1),
    partial(bots.get, "rakieta", "search"),
    partial(bots.hint, VIEW),
    *(
        partial(bots.get(STATE.game, n), VIEW, [MOVE, p.Discard("io")], Random(0))
        for n in ("greedy", "swift")
    ),
    partial(batch.new_games, "planetaire", 2, seeds=[0, 1]),
    partial(lambda actions: batch.new_games("planetaire", 2, seeds=[0, 1]).step(actions), [0, 0]),
    partial(simulation.play_game, "rakieta", ["random"] * 2, seed=0, rules=TINY),
    partial(simulation.simulate, "rakieta", ["random"] * 2, **RUN),
    partial(simulation.compare, "rakieta", ["random"] * 2, variant=TINY, **RUN),
    partial(simulation.sweep, "rakieta", ["random"] * 2, grid={"rounds": [1]}, **RUN),
    partial(simulation.tournament, "rakieta", ["random", "greedy"], **RUN),
    partial(testing.check_record, br.Record(PARTY)),
    *(partial(f, "rakieta") for f in (gymnasium.env, pettingzoo.env, pettingzoo.parallel_env)),
    partial(gymnasium.vector_env, "rakieta", 1),
    partial(openspiel.load, "rakieta"),
]


def foreign_errors(call):
    signature = inspect.signature(call.func)
    for name, parameter in signature.parameters.items():
        for number, value in enumerate(VALUES):
            bound = signature.bind(*call.args, **call.keywords)
            # What a caller's own listener raises is theirs.
            if parameter.kind is parameter.VAR_KEYWORD or (callable(value) and "on_" in name):
                continue
            bound.arguments[name] = value
            try:
                call.func(*bound.args, **bound.kwargs)
            except br.BoardRulesError as error:
                if len(br.say(error, locale="pl")) > 1000:
                    yield f"{name}=VALUES[{number}]: the message is too long"
            except Exception as error:
                yield f"{name}=VALUES[{number}]: {type(error).__name__}: {error}"[:120]
                break


@pytest.mark.parametrize(
    "call", CALLS, ids=lambda call: call.func.__name__ if hasattr(call.func, "__name__") else "bot"
)
def test_only_our_errors_leave(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call()
    assert "\n".join(foreign_errors(call)) == ""
