"""Every reason for which Planetaire refuses a move. The codes are public and stable."""

from boardrules.core.phrases import Phrase, phrase, plural
from boardrules.core.speech import Refusals
from ._cards import Card, Row, Zone


def _row_full(row: Row, limit: int, **_: object) -> Phrase:
    if not limit:
        return phrase("These rules have no row of {row}: there is no room for {card}.")
    if row is Row.ASTEROIDS:
        return plural(
            "You already have {limit} asteroid: there is no room for {card}.",
            "You already have {limit} asteroids: there is no room for {card}.",
            "limit",
        )
    return plural(
        "You already have {limit} comet: there is no room for {card}.",
        "You already have {limit} comets: there is no room for {card}.",
        "limit",
    )


def _suite_too_short(needs: int, has: int, missing: tuple[Card, ...], **_: object) -> Phrase:
    if needs - has == 1:
        return plural(
            "{planet} needs {needs} moon and this suite has {has}: "
            "add {missing:or} or a moon wild.",
            "{planet} needs {needs} moons and this suite has {has}: "
            "add {missing:or} or a moon wild.",
            "needs",
        )
    if needs - has == len(missing):
        return phrase(
            "{planet} needs {needs} moons and this suite has {has}: "
            "add {missing}, or moon wilds in their place."
        )
    return phrase(
        "{planet} needs {needs} moons and this suite has {has}: "
        "choose the rest from {missing:commas} and the moon wilds."
    )


def _no_house_move(name: str, names: tuple[str, ...]) -> Phrase:
    if name in names:
        return phrase("The house move {name:quoted} is not open to you now.")
    return phrase("This game has no house move {name:quoted}.")


def _no_suite(owner: int | None = None, **_: object) -> Phrase:
    if owner is None:
        return phrase("You have no {zone} suite in which to replace a wild.")
    return phrase("{owner:player} has no {zone} suite in which to replace a wild.")


def _not_on_table(owner: int | None = None, **_: object) -> Phrase:
    if owner is None:
        return phrase("There is no {card} in your {place}.")
    return phrase("There is no {card} in {owner:player}'s {place}.")


def place_name(areas: tuple[Zone | Row, ...]) -> Phrase:
    if isinstance(areas[0], Zone):
        return phrase("{zone} suite", zone=areas[0])
    return phrase("{choices:or}", choices=areas)


refuse = Refusals(
    wrong_phase=phrase("You cannot do that now: {expected}."),
    not_in_hand=phrase("You cannot play {card}: it is not in your hand."),
    too_few_copies=phrase("This needs {needed} copies of {card} and you hold {held}."),
    # Drawing
    discard_draw_off=phrase("These rules do not allow drawing the discard: draw from the stock."),
    no_discard=phrase("The discard pile is empty: draw from the stock."),
    discard_is_action=phrase("An action card ({card}) cannot be taken back: draw from the stock."),
    discard_is_forfeit=phrase(
        "You have just forfeited {card} and cannot take it: draw from the stock."
    ),
    # Asteroids and comets
    not_layable=phrase(
        "Only an asteroid, a comet or a moon wild is laid by itself, and {card} is none."
    ),
    row_full=_row_full,
    # Suites
    not_a_planet=phrase("A suite is named after one of the nine planets, and {card} is not one."),
    suite_needs_planet=phrase("{planet}'s suite needs exactly one planet card: {cards:or}."),
    suite_wrong_card=phrase("{planet}'s suite has no place for {card}: leave it out."),
    suite_repeats_moon=phrase(
        "A suite has each moon once: leave out one {card} or use a moon wild."
    ),
    suite_too_short=_suite_too_short,
    suite_too_long=plural(
        "{planet} needs {needs} moon and this suite has {has}: leave out {extra}.",
        "{planet} needs {needs} moons and this suite has {has}: leave out {extra}.",
        "needs",
    ),
    suite_out_of_order=phrase("Solitaire tours outward from the Sun: lay {next} before {planet}."),
    suite_just_laid=phrase(
        "Your {zone} suite was laid this turn and stays as it is until your next."
    ),
    # Picking up
    no_suite=_no_suite,
    not_a_wild=phrase("Only a wild can be picked up by itself, and {card} is not one."),
    not_on_table=_not_on_table,
    wild_just_laid=phrase("You put {card} down this turn, so it stays until your next."),
    bad_replacement=phrase("In this suite {wild} gives way only to {options:or}, not to {card}."),
    steal_off=phrase("These rules let you pick up wilds only from your own table."),
    own_table=phrase('That table is your own: leave out "from {owner}".'),
    no_such_table=phrase("There is no table {owner}: the seats are 0 to {last}."),
    # Ending the turn
    only_lose_moon_takes_moon=phrase(
        "Only {lose_moon} is discarded with a moon: discard {card} by itself."
    ),
    not_a_moon=phrase("That must be a moon or a moon wild, and {card} is neither."),
    hand_not_empty=phrase("You may pass only with an empty hand: discard a card."),
    # Variants
    no_house_move=_no_house_move,
)
