"""Step 3 of a round: the leader gives the table's verdict, which scores the round and ends it."""

from operator import add

from attrs import evolve

from boardrules.rakieta._model.sheets import BLANK_SHEET
from boardrules.rakieta._model.state import OVER, State
from boardrules.rakieta._moves import Confront
from boardrules.rakieta._rules.ending import outcome_after
from boardrules.rakieta._rules.setup import begin_round
from boardrules.rakieta._scoring import scored, with_extra_points


def confront(state: State, verdict: Confront, seat: int) -> State:
    """Unless that ends the game, the next present seat leads a new round."""
    assert state._category
    match = state._match
    result = scored(state._category.name, state._sheets, verdict, seat, match.rules)
    result = with_extra_points(result, match.scoresheet, match.variant)
    scoresheet = (*match.scoresheet, result)
    outcome = outcome_after(scoresheet, match.rules, match.variant)
    match = evolve(
        match,
        leader=seat if outcome else match.present_after(seat),
        scoresheet=scoresheet,
        scores=tuple(map(add, match.scores, result.points)),
        hits=tuple(map(add, match.hits, result.hits)),
        outcome=outcome,
    )
    if outcome:
        return State(match, OVER, (), (), None, (BLANK_SHEET,) * match.players)
    return begin_round(match, state._cards)
