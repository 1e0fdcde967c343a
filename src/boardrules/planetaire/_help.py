"""The rules in words, for the options and the number of players of one game."""

from collections.abc import Iterable, Iterator

from attrs import fields

from boardrules.core.phrases import Phrase, Voice, phrase, plural
from ._cards import MOON_WILDS, SUITES, Card, Kind, Row, Zone, card, of_kind
from ._options import REMOVED_IN_SOLITAIRE, Rules
from ._views import View

_NOT_IN_SOLITAIRE = ("moon_debt", "planet_multiplier", "going_out_bonus", "steal_wilds")


def rules_text(view: View, locale: str) -> str:
    voice = Voice(locale)
    paragraphs = [
        " ".join(map(voice, _goal(view))),
        "\n".join(map(voice, _cards(view.rules, voice))),
        "\n".join(map(voice, _turn(view))),
        " ".join(map(voice, _round(view))),
        " ".join(map(voice, _scoring(view.rules) if view.players > 1 else _solitaire(view.rules))),
    ]
    return "\n\n".join(paragraphs)


def _goal(view: View) -> Iterator[Phrase]:
    rules = view.rules
    yield phrase(
        "Planetaire is a rummy game. A suite is a planet with all its moons, and the planets on "
        "your table when a round ends join your Tour."
    )
    if view.players == 1:
        goal = plural("You win by touring {count} planet.", "You win by touring {count} planets.")
        cap = plural("You have {count} round.", "You have {count} rounds.")
    else:
        goal = plural(
            "Once anyone has toured {count} planet, the game ends, and of those who have, the "
            "most points wins.",
            "Once anyone has toured {count} planets, the game ends, and of those who have, the "
            "most points wins.",
        )
        cap = plural(
            "After {count} round, the longest Tour wins, and then the most points.",
            "After {count} rounds, the longest Tour wins, and then the most points.",
        )
    yield goal.given(count=rules.planets_to_win)
    yield cap.given(count=rules.max_rounds)
    if rules.teams:
        yield phrase(
            "Partners sit opposite, and share a Tour and a score, but not hands or tables. If both "
            "lay one planet, only the better suite scores."
        )


def _cards(rules: Rules, voice: Voice) -> Iterator[Phrase]:
    def named(cards: Iterable[Card]) -> list[str]:
        return [voice(c) if voice(c).lower() == c.id else f"{voice(c)} [{c}]" for c in cards]

    yield phrase(
        "The cards, with the planets' values. In a move, write a card's name in lower case, or "
        "what follows it in square brackets."
    )
    for planet, moons in SUITES.items():
        line = (
            phrase("- {planet} ({value}, {zone}): {moons:commas}", moons=named(moons))
            if moons
            else phrase("- {planet} ({value}, {zone}): no moons")
        )
        yield line.given(planet=named([planet]), value=planet.value, zone=planet.zone)
    yield phrase("- Asteroids: {cards:commas}", cards=named(of_kind(Kind.ASTEROID)))
    yield phrase("- Comets: {cards:commas}", cards=named(of_kind(Kind.COMET)))
    yield phrase(
        "- Wilds: {planet_x} (10) is any planet. {asteroids} are any moon or an asteroid, and "
        "{comets} any moon or a comet.",
        planet_x=named([card("planet-x")]),
        asteroids=named(wild for wild in MOON_WILDS if wild.row is Row.ASTEROIDS),
        comets=named(wild for wild in MOON_WILDS if wild.row is not Row.ASTEROIDS),
    )
    yield phrase("- Actions: {cards:commas}", cards=named(of_kind(Kind.ACTION)))
    yield phrase("A deck has one of each asteroid and comet, four of each action, two of the rest.")
    if rules.copies:
        changed = [f"{voice(card(id_))}×{count}" for id_, count in rules.copies.items()]
        yield phrase("This deck differs: {cards:commas}.", cards=changed)


def _turn(view: View) -> Iterator[Phrase]:
    rules, has_rivals = view.rules, view.players > 1
    yield phrase("1. Begin your turn by filling your hand to {size} cards.", size=rules.hand_size)
    yield phrase('- "draw" takes them from the stock.')
    if rules.draw_from_discard:
        yield phrase(
            '- "draw discard" takes the top discard first, unless it is an action or the moon '
            "that you just forfeited."
        )
    yield phrase("2. Lay and pick up as often as you like. What you put down stays for this turn.")
    yield phrase(
        '- "suite mars: mars phobos wild-dactyl" or "suite venus: planet-x" lays a whole suite. '
        "Any suite of yours in that zone, inner or outer, returns to your hand."
    )
    if rules.asteroids or rules.comets:
        yield phrase('- "lay ceres" lays an asteroid, a comet or a wild as one.')
        yield phrase('- "take wild-chiron" picks such a wild up again.')
    yield phrase(
        '- "replace outer wild-dactyl with io" swaps a wild in a suite for a card that it stands '
        "for, or a moon wild for another."
    )
    if rules.steal_wilds and has_rivals:
        yield phrase('- You may steal wilds: add "from 1" to take or replace on seat 1\'s table.')
    yield phrase('3. End your turn with "discard io", or with "pass" if your hand is empty.')
    yield phrase('- "discard reverse" turns the order of play round, and gives you another turn.')
    if has_rivals:
        yield phrase(
            '- "discard lose-moon" makes the next player give up a moon or moon wild, as in '
            '"forfeit io". "discard lose-moon with io" discards yours instead.'
        )
        yield (
            phrase("- Whoever has no moon to forfeit owes it, until the round ends.")
            if rules.moon_debt
            else phrase("- Whoever has no moon forfeits nothing.")
        )
    if house := [f'"house {name}"' for name in view.game.variant.extra_moves]:
        yield phrase(
            "House moves replace the draw or the discard: {moves:commas}. If one needs a card, "
            "write the card after it.",
            moves=house,
        )


def _round(view: View) -> Iterator[Phrase]:
    rules = view.rules
    full_table: list[Phrase] = [phrase("an {zone} suite", zone=zone) for zone in Zone]
    if rules.asteroids:
        full_table.append(plural("{count} asteroid", "{count} asteroids", count=rules.asteroids))
    if rules.comets:
        full_table.append(plural("{count} comet", "{count} comets", count=rules.comets))
    yield phrase(
        "A table holds {table}. Whoever fills theirs goes out, which ends the round at once.",
        table=full_table,
    )
    yield plural(
        "It also ends after {count} turn.",
        "It also ends after {count} turns.",
        count=rules.max_turns,
    )
    yield phrase('"deal" begins the next round, and "resign" gives up the game.')


def _scoring(rules: Rules) -> Iterator[Phrase]:
    yield phrase(
        "Everyone scores their table. A suite that is new to the Tour scores {multiplier} times "
        "its planet card's value, and 1 for each moon. A planet toured before may be laid again, "
        "for no points. Asteroids and comets score 1, and moon wilds 0. All who did not go out "
        "are Set, and subtract their hand: a planet card at its value, "
        "an action 2, and the rest as on a table.",
        multiplier=rules.planet_multiplier,
    )
    if rules.going_out_bonus:
        bonus = plural("Going out scores {count} point.", "Going out scores {count} points.")
        yield bonus.given(count=rules.going_out_bonus)


def _solitaire(rules: Rules) -> Iterator[Phrase]:
    yield phrase(
        "Solitaire has no points, and {removed} unseen cards are out of the game. In each zone, "
        "lay the first planet that you have not toured, or one that you have. The Phantom is dealt "
        "a hand, and takes a card from the stock after each turn. You lose if a turn would begin "
        "with an empty stock.",
        removed=REMOVED_IN_SOLITAIRE,
    )
    unused = [
        f"{option.name}={getattr(rules, option.name)}"
        for option in fields(Rules)
        if option.name in _NOT_IN_SOLITAIRE and getattr(rules, option.name) != option.default
    ]
    if unused:
        yield phrase("These options do nothing in solitaire: {options:commas}.", options=unused)
