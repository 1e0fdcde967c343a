"""Every mode and rule option of both games, kept short, and ways to play them."""

import random

import pytest

import boardrules as br
from boardrules import planetaire, rakieta

NO_SAMPLES = (rakieta.Card(("Rivers", "Hats")), rakieta.Card(("Birds", "Cakes")))
# Commas, brackets and equals signs mean something in the name of an OpenSpiel game.
UNEVEN = (
    rakieta.Card(
        (
            rakieta.Category("Liczby (a=1, 100%)", [f"nr {n}" for n in range(70)]),
            rakieta.Category("Żółte", ["żonkil"]),
        )
    ),
    rakieta.Card((rakieta.Category("Koty", ["kot", "kotek", "lew, tygrys)"]), "Puste")),
)


def short(**options):
    return planetaire.Rules(**{"max_rounds": 2, "max_turns": 25, **options})


MODES = {
    "solitaire": ("planetaire", 1, planetaire.Rules()),
    "two": ("planetaire", 2, short()),
    "three-debts": ("planetaire", 3, short(moon_debt=True, hand_size=5, planet_multiplier=0)),
    "four-big-hands": ("planetaire", 4, short(hand_size=15, draw_from_discard=False)),
    "teams": ("planetaire", 4, short(teams=True, planet_multiplier=100)),
    "english": ("rakieta", 2, rakieta.Rules()),
    "polish": ("rakieta", 5, rakieta.Rules(language="pl", rounds=2)),
    "no-samples": ("rakieta", 3, rakieta.Rules(rounds=2, language=None, deck=NO_SAMPLES)),
    "uneven-samples": ("rakieta", 3, rakieta.Rules(rounds=2, language="pl", deck=UNEVEN)),
}
every_mode = pytest.mark.parametrize(("name", "players", "rules"), MODES.values(), ids=MODES)
# The built-in bots cannot be seated with a deck that has no samples.
WITH_BOTS = {name: mode for name, mode in MODES.items() if name != "no-samples"}
every_mode_with_bots = pytest.mark.parametrize(
    ("name", "players", "rules"), WITH_BOTS.values(), ids=WITH_BOTS
)


def random_play(name, players, rules, seed):
    """Each state of a game, with the seats that may act together taken in any order."""
    rng = random.Random(seed)
    state = br.get_game(name).new_game(players, seed=seed, rules=rules)
    yield state
    while not br.is_over(state):
        seat = rng.choice(br.to_move(state))
        state = br.apply(state, rng.choice(br.legal_moves(state, seat)), seat)
        yield state
