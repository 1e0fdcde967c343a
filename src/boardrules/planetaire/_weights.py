"""The numbers by which the bots play. `tests/tools/tune.py` finds them by self-play."""

from typing import Final

from attrs import frozen


@frozen(kw_only=True, cache_hash=True)
class Weights:
    """Gains, worths and gifts are all in one unit, in which the best new planet is worth 1."""

    # Roughly the rounds that a planet costs, where one with four moons costs 1.
    effort_with_no_moon: float = 0.13
    effort_of_earth: float = 0.43
    effort_of_mars: float = 0.71
    effort_of_pluto: float = 0.48
    last_inner_planet: float = 0.57
    """A zone's last planet costs this much more, since no other will do."""
    last_outer_planet: float = 0.39

    # What laying a suite gains.
    any_inner_suite: float = 0.06
    """What filling the zone is worth, even with a Retro-Tour."""
    any_outer_suite: float = 0.055
    any_suite_in_a_hurry: float = 3.0
    least_gain: float = 0.02
    """A suite that gains less is not worth laying."""
    wild_deserved: float = 0.19
    """A suite deserves wilds if it gains this much of what the other zone has to offer."""
    good_retro_tour: float = 0.31
    """A Retro-Tour gets wilds only if it gains this much of what its own zone has to offer."""
    point: float = 0.003

    # What a card in the hand is worth.
    wild: float = 0.46
    for_an_open_row: float = 0.073
    unseen_card: float = 0.058
    """A card from the stock, and so what the top discard must beat."""
    cheap_moon: float = 0.14
    """A moon worth less goes out with `lose-moon`, for the sake of an extra draw."""
    reach: float = 0.079
    """The chance that a given unseen card comes in time."""
    next_best_suite: float = 0.16
    """Only one suite fits in a zone, so each counts this much of the likelier one before it."""
    planet_x_will_do: float = 0.77
    """The chance that Planet X will be free to lead a given suite."""

    # The harm of a discard that the next player can use.
    gift_of_planet: float = 0.091
    gift_of_easy_planet: float = 0.04
    """A planet with one moon or none."""
    gift_of_moon: float = 0.065
    gift_for_row: float = 0.02
    gift_if_toured: float = 0.26
    """The part of those that is left if the suite would be a Retro-Tour."""
    gift_per_card_seen: float = 4.1
    """A suite whose cards the rival was seen to pick up is that much likelier to be their aim."""

    # When a round drags.
    low_stock: float = 26
    """In solitaire, with fewer cards than this to draw, any way of ending the round will do."""
    patience: float = 30
    """With more players, the same once each has had this many turns."""
    deadlock: float = 40
    """After this many turns each, the players are probably hoarding what the others need."""
    gives_way: float = 0.4
    """The chance of then moving blindly."""

    # The chance of winning between rounds, by a logistic fit to games of `swift`.
    per_round_ahead: float = 1.12
    per_point_ahead: float = 0.0038
    solitaire_risk: float = 0.015
    """The chance of running out of cards, for each round still needed."""


WEIGHTS: Final = Weights()
