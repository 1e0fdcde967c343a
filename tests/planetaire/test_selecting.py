"""Building a move by touching cards."""

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, position, select
from tests.planetaire.helpers import ids, laying, play

MARS = ["mars: planet-x phobos wild-dactyl"]


def beside(hand, table, own=(), steal=True):
    return position([hand, ""], tables=[own, table], phase="play", rules=Rules(steal_wilds=steal))


def summary(state, touched, seat=0):
    """The moves, the cards that can be added, the cards that are lacking and the refusal."""
    found = select(br.observe(state, seat), touched)
    moves = ", ".join(map(str, found.moves))
    return f"{moves} | {ids(found.addable)} | {ids(found.lacks)} | {found.refusal or ''}"


# fmt: off
TOUCHES = [
    (lambda: laying("jupiter io europa ganymede wild-chiron luna"), "jupiter io europa",
     ' | ganymede wild-chiron | ganymede callisto | Jupiter needs 4 moons and this suite has'
     ' 2: add Ganymede and Callisto, or moon wilds in their place.'),
    (lambda: laying("jupiter io europa ganymede wild-chiron"),
     "wild-chiron, io,jupiter europa ganymede",
     "suite jupiter: jupiter io europa ganymede wild-chiron |  |  | "),
    (lambda: laying("mars phobos deimos"), "phobos",
     "discard phobos | mars deimos | mars deimos | "),
    (lambda: laying("mars phobos wild-chiron"), "phobos wild-chiron",
     " | mars | mars | Mars's suite needs exactly one planet card: Mars or Planet X."),
    (lambda: laying("mars io"), "mars io",
     " |  |  | Mars's suite has no place for Io: leave it out."),
    (lambda: laying("mars reverse"), "mars reverse",
     " |  |  | Only Lose a Moon is discarded with a moon: discard Reverse by itself."),
    (lambda: laying("lose-moon io"), "io lose-moon", "discard lose-moon with io |  |  | "),
    (lambda: laying("lose-moon ceres"), "ceres lose-moon",
     " |  |  | That must be a moon or a moon wild, and Ceres is neither."),
    (lambda: laying("reverse io"), "io reverse",
     " |  |  | Only Lose a Moon is discarded with a moon: discard Reverse by itself."),
    (lambda: laying("ida halley"), "ida halley",
     " |  |  | These cards make no move together: Ida, Halley."),
    (lambda: laying("ida"), "ida", "lay ida, discard ida |  |  | "),
    (lambda: laying("ida", ["ceres vesta"]), "ida",
     "discard ida |  |  | You already have 2 asteroids: there is no room for Ida."),
    (lambda: laying("wild-dactyl earth", ["ceres vesta"]), "wild-dactyl",
     'discard wild-dactyl | earth |  | You already have 2 asteroids: there is no room for '
     'Dactyl.'),
    (lambda: laying("wild-dactyl luna", ["earth wild-dactyl", "ceres vesta"]), "luna",
     "replace inner wild-dactyl with luna, discard luna | wild-dactyl | earth | "),
    (lambda: laying("io"), "luna", " |  |  | You cannot play Luna: it is not in your hand."),
    (lambda: laying("io", discards="luna"), "luna",
     " |  |  | You cannot do that now: lay cards, pick them up, or discard to end your turn."),
    (lambda: laying("io", discards="io"), "io",
     "discard io |  | jupiter europa ganymede callisto | "),
    (lambda: laying("mars", MARS), "planet-x",
     " | mars |  | To pick up Planet X, also choose what replaces it: Mars."),
    (lambda: laying("mars", MARS), "mars",
     "replace inner planet-x with mars, discard mars | planet-x | phobos deimos | "),
    (lambda: laying("mars", MARS), "mars planet-x", "replace inner planet-x with mars |  |  | "),
    (lambda: laying("venus", MARS), "venus planet-x",
     " |  |  | In this suite Planet X gives way only to Mars, not to Venus."),
    (lambda: laying("wild-chiron", MARS), "wild-dactyl",
     " | wild-chiron |  | To pick up Dactyl, also choose what replaces it: Chiron."),
    (lambda: laying("", MARS), "wild-dactyl",
     " |  |  | To pick up Dactyl, you need a card for its place, such as Deimos."),
    (lambda: laying("", MARS), "phobos",
     " |  |  | Only a wild can be picked up by itself, and Phobos is not one."),
    (lambda: laying("", ["venus", "pluto wild-chiron"]), "wild-chiron",
     " |  |  | To pick up Chiron, you need a card for its place, such as Charon."),
    (lambda: laying("", ["wild-chiron"]), "wild-chiron", "take wild-chiron |  |  | "),
    (lambda: play(laying("wild-chiron"), "lay wild-chiron"), "wild-chiron",
     " |  |  | You put Chiron down this turn, so it stays until your next."),
    (lambda: play(laying("venus mars phobos"), "suite venus: venus"), "mars phobos",
     " |  |  | Your inner suite was laid this turn and stays as it is until your next."),
    (lambda: beside("", ["wild-chiron"]), "wild-chiron", "take wild-chiron from 1 |  |  | "),
    (lambda: beside("", ["wild-chiron"], steal=False), "wild-chiron",
     " |  |  | These rules let you pick up wilds only from your own table."),
    (lambda: beside("", MARS, steal=False), "phobos",
     " |  |  | Only a wild can be picked up by itself, and Phobos is not one."),
    (lambda: beside("mars", MARS, steal=False), "planet-x",
     " |  |  | These rules let you pick up wilds only from your own table."),
    (lambda: beside("", MARS, ["venus: planet-x"], steal=False), "planet-x",
     " |  |  | To pick up Planet X, you need a card for its place, such as Venus."),
    (lambda: position(["saturn"], phase="play"), "saturn",
     "discard saturn |  |  | Solitaire tours outward from the Sun: lay Jupiter before Saturn."),
    (lambda: position(["io", "luna"], to_move=1), "io",
     " |  |  | It is not your turn: the game is waiting for Seat 1."),
    (lambda: position(["io", "luna"]), "io", " |  |  | You cannot do that now: first draw."),
    (lambda: position(["io", ""], discards="mars ida luna"), "", "draw | luna |  | "),
    (lambda: position(["io", ""], discards="mars ida luna"), "luna", "draw discard |  |  | "),
    (lambda: position(["io", ""], discards="io ida reverse"), "reverse",
     " |  |  | An action card (Reverse) cannot be taken back: draw from the stock."),
    (lambda: position(["reverse", ""], discards="reverse"), "reverse",
     " |  |  | An action card (Reverse) cannot be taken back: draw from the stock."),
    (lambda: position(["io mars", ""], phase="forfeit"), "io", "forfeit io |  |  | "),
    (lambda: position(["io mars", ""], phase="forfeit"), "mars",
     " |  |  | That must be a moon or a moon wild, and Mars is neither."),
]
# fmt: on


@pytest.mark.parametrize(("build", "touched", "expected"), TOUCHES)
def test_what_the_touched_cards_can_do(build, touched, expected):
    assert summary(build(), touched) == expected


def test_out_of_turn_nothing_is_offered():
    found = select(br.observe(laying("io", other="luna"), 1), "luna")
    assert (found.moves, found.addable, found.lacks) == ((), (), ())
    assert found.refusal.code == "not_your_turn"


def test_a_wild_is_looked_for_on_the_players_own_table_first():
    tables = [["venus: planet-x"], ["mercury: planet-x"]]
    state = position(["", ""], tables=tables, phase="play", to_move=1)
    assert "Mercury" in summary(state, "planet-x", seat=1)


def test_a_selections_document_has_moves_as_data_and_cards_by_id():
    view = br.observe(planetaire.position(["mars phobos", ""], phase="play"), 0)
    document = br.to_data(planetaire.select(view, "mars"))
    assert (document["game"], document["kind"]) == ("planetaire", "selection")
    assert document["data"]["moves"] == [{"type": "discard", "card": "mars", "moon": None}]
    assert document["data"]["lacks"] == ["phobos", "deimos"]
