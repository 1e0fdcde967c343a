"""Moves as indexes and views as numbers."""

from typing import Final

from boardrules.core.encoding import Encoder
from boardrules.planetaire._encoding.actions import Actions
from boardrules.planetaire._encoding.views import Features
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import Rules
from boardrules.planetaire._views import View

_WILDS_IN_SUITES = 8
"""The most that a table's two suites can hold: Planet X for Mars and for a giant, and 6 moons."""


def _encoder(players: int, rules: Rules | None = None) -> Encoder[Move, View]:
    first = View.game.observe(View.game.new_game(players, seed=0, rules=rules), None)
    players, rules = first.players, first.rules
    actions, features = Actions(players, rules), Features(first)
    return Encoder(
        action_count=actions.count,
        longest_game=rules.max_rounds * (rules.max_turns * _longest_turn(players, rules) + 1),
        features=features.lengths,
        encode_move=actions.encode,
        decode_move=actions.decode,
        encode_view=features,
    )


def _longest_turn(players: int, rules: Rules) -> int:
    """What is put down stays for the turn, so each wild is picked up and each place filled once."""
    in_rows = rules.asteroids + rules.comets
    picked_up = (players if rules.steal_wilds else 1) * (_WILDS_IN_SUITES + in_rows)
    forfeit_draw_and_discard, suites = 3, 2
    return forfeit_draw_and_discard + picked_up + suites + in_rows


ENCODER: Final = _encoder
