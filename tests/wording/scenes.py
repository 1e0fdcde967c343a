"""The positions in which the lines of `phrases.txt` are typed. Seat 0 is Ola, who types them."""

from pathlib import Path

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import position
from tests.planetaire.house_moves import give, take_pile

PHRASES = Path(__file__).with_name("phrases.txt")
NAMES = ["Ola", "Jan", "Ewa"]


HOUSE = br.variant(
    "planetaire",
    "generous",
    extra_moves={"take-pile": take_pile, "give": give},
    about="You may take the whole pile, and may give a card away in place of discarding.",
)


def after(state, *plays):
    for seat, text in plays:
        state = br.apply(state, state.game.parse_move(text), seat)
    return state


DECK = [rakieta.Card(("Pets", "Z czym pierogi?"))]
CHOOSING = rakieta.new_game(3, seed=0, rules=rakieta.Rules(rounds=1, deck=DECK, language="en"))
WRITING = after(CHOOSING, (0, "choose 1"), (0, "write 1 cat"), (1, "write 1 cats"))
FULL_HAND = (
    "mercury earth luna mars phobos deimos pluto io ceres halley wild-dactyl reverse lose-moon"
)
WILD_HAND = (
    "planet-x venus jupiter saturn io deimos titan rhea titania hale-bopp shoemaker-levy "
    "wild-phoebe wild-phoebe"
)
STATES = {
    "draw": position(["mars io", "", ""], discards="pluto titan"),
    "barred": position(["mars io", "", ""], discards="reverse"),
    "play": position([FULL_HAND, "", ""], phase="play"),
    "wilds": position(
        [WILD_HAND, "", ""],
        tables=[
            ["jupiter: planet-x europa ganymede callisto wild-dactyl", "wild-chiron"],
            ["mars phobos wild-dactyl", "wild-cruithne"],
            ["wild-phoebe"],
        ],
        phase="play",
        rules=planetaire.Rules(steal_wilds=True, copies={"wild-phoebe": 3}),
    ),
    "forfeit": position(
        ["mars phobos io wild-chiron", "", ""], discards="lose-moon", phase="forfeit"
    ),
    "empty": position(["", "io", ""], phase="play"),
    "deal": after(
        position(["io", "", ""], phase="play", rules=planetaire.Rules(max_turns=1)),
        (0, "discard io"),
    ),
    "house draw": position(["mars", "", ""], discards="pluto titan", game=HOUSE),
    "house play": position(["mars pluto io", "", ""], phase="play", game=HOUSE),
    "choose": CHOOSING,
    "write": WRITING,
    "confront": after(WRITING, (0, "done"), (1, "done"), (2, "done")),
    "absent": after(WRITING, (0, "leave")),
}


def phrases():
    """Each scene's name, with a text and the moves that it asks for. All are model-written."""
    for line in PHRASES.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            scene = line.removeprefix("# ")
        else:
            text, _, moves = line.partition(" |")
            yield scene, text, {move.strip() for move in moves.split(";")} - {""}
