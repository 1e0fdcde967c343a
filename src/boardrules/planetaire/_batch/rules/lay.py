"""Step 2 of a turn: laying cards and picking them up."""

from boardrules.kernel.cards import PARTS
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game
from boardrules.planetaire._batch.model.cards import AREA_OF, MOON_WILDS, MOONS_OF
from boardrules.planetaire._batch.model.places import put, remove_loose, slot_of_loose
from boardrules.planetaire._batch.rules.hands import pick_up, play_from_hand
from boardrules.planetaire._batch.tools.bits import count, has
from boardrules.planetaire._batch.tools.records import wipe


@compiled
def lay(game: Game, card: int) -> None:
    play_from_hand(game, card)
    row = game.seats[game.mover].table[AREA_OF[card]]
    put(row, row.size, card, has(MOON_WILDS, card))


@compiled
def lay_suite(game: Game, action: int) -> None:
    planet, size = PARTS[action][0], 1 + count(MOONS_OF[PARTS[action][0]])
    for slot in range(size):
        play_from_hand(game, PARTS[action][1 + slot])
    zone = game.seats[game.mover].table[AREA_OF[planet]]
    for slot in range(zone.size):
        pick_up(game, zone.cards[slot])
    wipe(zone)
    zone.planet = planet
    for slot in range(size):
        put(zone, slot, PARTS[action][1 + slot], True)


@compiled
def replace(game: Game, owner: int, zone: int, wild: int, card: int) -> None:
    suite = game.seats[owner].table[zone]
    play_from_hand(game, card)
    pick_up(game, wild)
    put(suite, slot_of_loose(suite, wild), card, has(MOON_WILDS, card))


@compiled
def take(game: Game, owner: int, wild: int) -> None:
    remove_loose(game.seats[owner].table[AREA_OF[wild]], wild)
    pick_up(game, wild)
