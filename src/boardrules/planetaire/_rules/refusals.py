"""Every reason for which Planetaire refuses a move. The codes are public and stable."""

from boardrules.core.wording.refusals import Refusals

refuse = Refusals(
    wrong_phase="You cannot do that now: {expected}.",
    not_in_hand="You cannot play {card}: it is not in your hand.",
    too_few_copies="This needs {needed} copies of {card} and you hold {held}.",
    # Drawing
    discard_draw_off="These rules do not allow drawing the discard: draw from the stock.",
    no_discard="The discard pile is empty: draw from the stock.",
    discard_is_action="An action card ({card}) cannot be taken back: draw from the stock.",
    discard_is_forfeit="You have just forfeited {card} and cannot take it: draw from the stock.",
    # Asteroids and comets
    not_layable="Only an asteroid, a comet or a moon wild is laid by itself, and {card} is none.",
    row_full="You already have {limit} {row}: there is no room for {card}.",
    # Suites
    not_a_planet="A suite is named after one of the nine planets, and {card} is not one.",
    suite_needs_planet="{planet:title}'s suite needs exactly one planet card: {cards:or}.",
    suite_wrong_card="{planet:title}'s suite has no place for {card}: leave it out.",
    suite_repeats_moon="A suite has each moon once: leave out one {card} or use a moon wild.",
    suite_too_short=(
        "{planet:title} needs {needs:#moon} and this suite has {has}: "
        "add {missing:or} or a moon wild."
    ),
    suite_too_long=(
        "{planet:title} needs {needs:#moon} and this suite has {has}: leave out {extra}."
    ),
    suite_out_of_order=(
        "Solitaire tours outward from the Sun: lay {next:title} before {planet:title}."
    ),
    suite_just_laid="Your {zone} suite was laid this turn and stays as it is until your next.",
    # Picking up
    no_suite="You have no {zone} suite in which to replace a wild.",
    not_a_wild="Only a wild can be picked up by itself, and {card} is not one.",
    not_on_table="There is no {card} in your {place}.",
    wild_just_laid="You put {card} down this turn, so it stays until your next.",
    bad_replacement="In this suite {wild} gives way only to {options:or}, not to {card}.",
    # Ending the turn
    only_lose_moon_takes_moon="Only lose-moon is discarded with a moon: discard {card} by itself.",
    not_a_moon="That must be a moon or a moon wild, and {card} is neither.",
    hand_not_empty="You may pass only with an empty hand: discard a card.",
)
