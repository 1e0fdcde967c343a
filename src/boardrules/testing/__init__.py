"""Fuzzing for any game: `check_game`, Hypothesis strategies and a state machine.

It needs the `testing` extra.
"""

from boardrules.core.errors import needs_extra

with needs_extra("testing"):
    from ._conformance import Coverage, Report, check_game, check_record
    from ._faults import GameFault
    from ._strategies import (
        GameMachine,
        answers,
        illegal_moves,
        legal_moves,
        moves,
        records,
        rules,
        seeds,
        sheets,
        states,
    )

__all__ = [
    "Coverage",
    "GameFault",
    "GameMachine",
    "Report",
    "answers",
    "check_game",
    "check_record",
    "illegal_moves",
    "legal_moves",
    "moves",
    "records",
    "rules",
    "seeds",
    "sheets",
    "states",
]
