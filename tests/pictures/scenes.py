"""Views to look at: every phase and mode, and the most crowded that each game allows."""

import random
from functools import cache

import boardrules as br
from boardrules import bots, planetaire, rakieta

AWKWARD = [
    "<b>x</b> &amp; ]]> \"'",
    "\x1b[2J\x00\x9b\u202e\uffff",
    "W" * 100,
    "漢字" * 50,
    "🚀" * 100,
    "e" + "\u0301" * 99,
    "a few short words " * 5,
]


def start(game, players, **options):
    return game.new_game(players, seed=0, rules=game.Rules(**options))


LAST_PLANET = planetaire.position(
    ["pluto charon"],
    tables=[["venus", "ceres vesta halley encke"]],
    tours=["mercury venus earth mars jupiter saturn uranus neptune"],
    phase="play",
)
MODES = {
    "solitaire won": (LAST_PLANET, "greedy"),
    "solitaire lost": (start(planetaire, 1), "random"),
    "two": (start(planetaire, 2, max_rounds=3), "greedy"),
    "debts": (start(planetaire, 3, moon_debt=True, hand_size=5, max_rounds=3), "random"),
    "teams": (start(planetaire, 4, teams=True, hand_size=15, max_rounds=3), "greedy"),
    "english": (start(rakieta, 2, rounds=2), "random"),
    "polish": (start(rakieta, 7, rounds=2, language="pl"), "greedy"),
}


@cache
def views_of(mode):
    """Seat 0's and a spectator's views of the first state of each kind in a game of bots."""
    state, bot_name = MODES[mode]
    bot, rng, found = bots.get(state.game, bot_name), random.Random(0), {}
    while True:
        view = br.observe(state, 0)
        kind = (view.phase, view.round > 0, any(getattr(view, "debts", ())))
        found.setdefault(kind, (view, br.observe(state, None)))
        if br.is_over(state):
            return [view for pair in found.values() for view in pair]
        seat = br.to_move(state)[0]
        state = br.apply(state, bot(br.observe(state, seat), br.legal_moves(state), rng))


def confronting(sheets, category="Pets", language="en"):
    """A two-round game in which `sheets` are written and handed in."""
    # Whichever card comes first has `category`, give or take a last letter.
    deck = [rakieta.Card((category + end, f"Other {end}")) for end in ("", "z")]
    rules = rakieta.Rules(rounds=2, deck=deck, language=language)
    games = (rakieta.new_game(len(sheets), seed=seed, rules=rules) for seed in range(99))
    state = next(game for game in games if br.observe(game, 0).card == deck[0])
    state = br.apply(state, rakieta.Choose(1))
    for seat, sheet in enumerate(sheets):
        for field, text in zip(rakieta.Field, sheet, strict=True):
            state = br.apply(state, rakieta.Write(field, text), seat)
        state = br.apply(state, rakieta.Done(), seat)
    return state


@cache
def crowded():
    """Pairs of a view and its players' names."""
    words = [*AWKWARD, *(f"word {n}" for n in range(42))]
    names = [AWKWARD[seat % len(AWKWARD)] * 2 for seat in range(100)]
    sheets = [[words[(4 * seat + n) % len(words)] for n in range(4)] for seat in range(100)]
    opened = confronting(sheets, "W" * 199)
    scored = br.apply(opened, rakieta.Confront())
    moons = " ".join(f"{moon} {moon}" for moon in planetaire.SUITES[planetaire.card("uranus")])
    hand = f"{moons} io europa ganymede callisto mars pluto halley shoemaker-levy ceres reverse"
    big = planetaire.position(
        [hand, "venus", "earth", "luna"],
        tours=["mercury venus earth mars jupiter saturn uranus neptune", ""] * 2,
        rules=planetaire.Rules(teams=True, hand_size=15, max_turns=1),
    )
    closed = br.apply(big, planetaire.parse_move("discard io"))
    return [(br.observe(state, 0), names) for state in (opened, scored, big, closed)]


def every_scene():
    return [*((view, None) for mode in MODES for view in views_of(mode)), *crowded()]
