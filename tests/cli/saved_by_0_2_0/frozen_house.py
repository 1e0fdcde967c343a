"""The variants that the saves in this folder were played by."""

import boardrules as br
from boardrules import planetaire


def keep_pluto(view, move):
    return "Pluto may not be discarded." if move == planetaire.Discard("pluto") else None


def leader_bonus(result, earlier):
    return [3 * (seat == result.leader) for seat in range(len(result.points))]


PLUTO = br.variant("planetaire", "pluto", forbid=keep_pluto, extra_points=lambda *_: (5, 0))
LEADER = br.variant("rakieta", "leader", extra_points=leader_bonus)
