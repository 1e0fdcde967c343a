"""Values of every kind from short games in every mode."""

import random
from functools import cache

import boardrules as br
from boardrules import planetaire, rakieta

DECK = tuple(
    rakieta.Card((rakieta.Category(f"Zwierzę {n}", ["kot", "kotek", "żółw", "hot dog"]), f"<b>{n}"))
    for n in range(3)
)
MODES = {
    "two": (planetaire, 2, planetaire.Rules(max_rounds=2)),
    "teams": (planetaire, 4, planetaire.Rules(teams=True, moon_debt=True, max_rounds=1)),
    "capped": (planetaire, 3, planetaire.Rules(hand_size=15, max_turns=9, max_rounds=2)),
    "solitaire": (planetaire, 1, planetaire.Rules(draw_from_discard=False)),
    "own_deck": (rakieta, 3, rakieta.Rules(rounds=3, language="pl", deck=DECK)),
    "no_judge": (rakieta, 2, rakieta.Rules(rounds=2, language=None, deck=DECK)),
    "built_in": (rakieta, 4, rakieta.Rules(rounds=2)),
}


def class_of(module, kind):
    others = {
        "record": br.Record,
        "outcome": br.Outcome,
        "result": module.RoundResult,
        "deck": tuple[rakieta.Card, ...],
    }
    return others.get(kind) or getattr(module, kind.title())


@cache
def values(mode):
    """One random game's values, by kind."""
    module, players, rules = MODES[mode]
    rng = random.Random(1)
    states = [module.new_game(players, seed=2**256 - 3, rules=rules)]
    moves, events = [], []
    while not br.is_over(states[-1]):
        seat = rng.choice(br.to_move(states[-1]))
        move = rng.choice(br.legal_moves(states[-1], seat))
        state, caused = br.step(states[-1], move, seat)
        states.append(state)
        moves.append((seat, move))
        events += [seen for event in caused for seen in (event, event.seen_by(None)) if seen]
    return {
        "state": states,
        "move": list(dict.fromkeys(move for _, move in moves)),
        "view": [br.observe(state, rng.choice([None, *range(players)])) for state in states],
        "event": list(dict.fromkeys(events)),
        "rules": [rules],
        "result": list(br.scoresheet(states[-1])),
        "outcome": [br.outcome(states[-1])],
        "record": [br.Record(states[0], moves[:length]) for length in (0, 5, len(moves))],
    }


def varied(mode, kind):
    """A few of those values: the first and last of each class and phase."""
    found = {}
    for value in values(mode)[kind]:
        found.setdefault((type(value), getattr(value, "phase", None)), []).append(value)
    return list(dict.fromkeys(value for alike in found.values() for value in (alike[0], alike[-1])))
