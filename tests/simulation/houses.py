"""Variants that workers can import, and rules that several tests share."""

import boardrules as br
from boardrules import rakieta


def ten_for_going_out(result, earlier):
    return [10 * (seat == result.went_out) for seat in range(len(result.points))]


def keep_pluto(view, move):
    if str(move) == "discard pluto" and set(map(str, view.hand)) != {"pluto"}:
        return "Pluto may not be discarded."
    return None


BONUS = br.variant("planetaire", "bonus", extra_points=ten_for_going_out)
HOUSE = br.variant("planetaire", "house", extra_points=ten_for_going_out, forbid=keep_pluto)
SHORT = br.variant("rakieta", "short", finish=lambda results: [0])
NO_SAMPLES = rakieta.Rules(
    rounds=1,
    language="en",
    deck=[rakieta.Card((rakieta.Category("Pets"), rakieta.Category("Rivers")))],
)
