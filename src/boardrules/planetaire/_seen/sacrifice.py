"""What a move would give up."""

from attrs import evolve, frozen

from boardrules.core.phrases import Phrase, phrase, plural
from boardrules.planetaire._cards import PLANET_X, Card, Zone
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.results import Reason
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._moves import LaySuite, Move, Replace
from boardrules.planetaire._options import side_of
from boardrules.planetaire._scoring import round_result
from boardrules.planetaire._seen.resample import any_state_for
from boardrules.planetaire._views import View


@frozen(kw_only=True)
class Sacrifice:
    """What a move takes off the player's own table. `say` words it as a warning."""

    suite: Suite
    """The laid suite that the move swaps out, or from which it takes Planet X."""
    points: int
    """What the player's side would score by the standard rules if the suite stayed as it is,
    and now will not. The points of a suite that takes its place are not counted."""
    planet: Card | None
    """The new planet that would no longer join the Tour."""
    _keeps_suite: bool = False

    def _phrase(self) -> Phrase:
        if self._keeps_suite:
            words = plural(
                "Without {wild}, your suite of {suite} scores {count} point less.",
                "Without {wild}, your suite of {suite} scores {count} points less.",
            )
        elif self.planet and self.points:
            words = plural(
                "You give up your suite of {suite}, its {count} point and its place on your Tour.",
                "You give up your suite of {suite}, its {count} points and its place on your Tour.",
            )
        elif self.planet:
            words = phrase("You give up your suite of {suite} and its place on your Tour.")
        elif self.points:
            words = plural(
                "You give up your suite of {suite} and its {count} point.",
                "You give up your suite of {suite} and its {count} points.",
            )
        else:
            words = phrase("Your suite of {suite} goes back to your hand. It would score nothing.")
        return words.given(suite=self.suite.planet, count=self.points, wild=PLANET_X)

    def __str__(self) -> str:
        return str(self._phrase())


def gives_up(view: View, move: Move) -> Sacrifice | None:
    """What the view's seat would give up by `move`, or `None` if it keeps all that it has laid.

    A move that is not legal raises its `IllegalMove`.

    >>> from boardrules import planetaire
    >>> laid = ["mars: planet-x phobos deimos"]
    >>> state = planetaire.position(["mercury", ""], tables=[laid, []], phase="play")
    >>> print(gives_up(planetaire.observe(state, 0), LaySuite("mercury", ["mercury"])))
    You give up your suite of Mars, its 102 points and its place on your Tour.
    """
    match = any_state_for(view)._match
    if refusal := view.game.why_illegal(view, move):
        raise refusal
    assert view.seat is not None
    table = view.tables[view.seat]
    if isinstance(move, LaySuite) and (old := getattr(table, str(move.planet.zone))):
        zone, left, kept = move.planet.zone, None, move.planet
    elif isinstance(move, Replace) and move.wild is PLANET_X and move.owner is None:
        old = getattr(table, move.zone)
        zone, left, kept = move.zone, evolve(old, cards=(move.card, *old.cards[1:])), move.card
    else:
        return None
    points, planets = _standing(match, view, table)
    after = evolve(table, inner=left) if zone is Zone.INNER else evolve(table, outer=left)
    points_left, planets_left = _standing(match, view, after)
    if left and points == points_left:
        return None
    lost = old.planet if old.planet in planets - planets_left - {kept} else None
    return Sacrifice(suite=old, points=points - points_left, planet=lost, keeps_suite=bool(left))


def _standing(match: Match, view: View, own: Table) -> tuple[int, set[Card | None]]:
    """The points and new planets of the viewer's side, if its own table were `own`."""
    assert view.seat is not None
    tables = [own if seat == view.seat else table for seat, table in enumerate(view.tables)]
    result = round_result(match, tables, [()] * view.players, None)
    side = side_of(view.seat, view.rules)
    new = [line for line in result.lines if line.seat in side and line.reason is Reason.NEW_SUITE]
    return result.points[view.seat], {line.planet for line in new}
