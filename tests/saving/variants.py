"""A variant of each game, with all three hooks. Documents in 0.2.0/ were saved by these rules."""

import boardrules as br
from boardrules import planetaire, rakieta


def ten_for_going_out(result, earlier):
    return [10 * (seat == result.went_out) + len(earlier) for seat in range(len(result.points))]


def keep_pluto(view, move):
    if move == planetaire.Discard("pluto") and len(set(view.hand)) > 1:
        return "Pluto may not be discarded."
    return None


def last_seat_wins_after_two(results):
    return [len(results[-1].points) - 1] if len(results) == 2 else None


def three_for_leading(result, earlier):
    return [3 * (seat == result.leader) - len(earlier) for seat in range(len(result.points))]


def first_category_only(view, move):
    return "Play the first category." if move == rakieta.Choose(2) else None


HOUSE = br.variant(
    "planetaire",
    "saved-house",
    extra_points=ten_for_going_out,
    forbid=keep_pluto,
    finish=last_seat_wins_after_two,
)
PARTY = br.variant(
    "rakieta",
    "saved-party",
    extra_points=three_for_leading,
    forbid=first_category_only,
    finish=last_seat_wins_after_two,
)
