"""Shorthand for playing Planetaire in move text, through its public names."""

from boardrules import planetaire

# Full but for one comet, and new to a Tour in solitaire too.
ALL_BUT_A_COMET = ["mercury", "jupiter io europa ganymede callisto", "ceres vesta encke"]
NINE_CARDS = "saturn saturn uranus uranus neptune neptune pallas eros ida"
PLANETS = "mercury venus earth mars jupiter saturn uranus neptune pluto"


def laying(own, table=(), *, other="", **more):
    """Two players, with seat 0 past its draw."""
    return planetaire.position([own, other], tables=[table, []], phase="play", **more)


def play(state, *texts):
    """The state after these moves, each of which must also be listed."""
    for text in texts:
        move = planetaire.parse_move(text)
        assert move in planetaire.legal_moves(state)
        state = planetaire.apply(state, move)
    return state


def refusal(state, text):
    """The code with which a move is refused. It must not be listed either."""
    move = planetaire.parse_move(text)
    assert move not in planetaire.legal_moves(state)
    return planetaire.why_illegal(state, move).code


def listed(state, start=""):
    return [text for text in map(str, planetaire.legal_moves(state)) if text.startswith(start)]


def ids(cards):
    return " ".join(map(str, cards))


def cards(text):
    return tuple(map(planetaire.card, text.split()))


def public(state):
    return planetaire.observe(state, None)


def hand(state, seat=0):
    return ids(planetaire.observe(state, seat).hand)


def table(state, seat=0):
    return public(state).tables[seat]


def turn(state):
    """Who is to do what."""
    view = public(state)
    return (*view.to_move, view.phase)


def all_but(planets):
    return [planet for planet in PLANETS.split() if planet not in planets.split()]


def lines(state):
    """The last round's lines as seat, reason, cards and points."""
    result = planetaire.scoresheet(state)[-1]
    return [(line.seat, line.reason, ids(line.cards), line.points) for line in result.lines]
