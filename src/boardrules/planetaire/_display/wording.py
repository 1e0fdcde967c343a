"""What the text and the picture of a view both say."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrules.core.phrases import Phrase, Voice, phrase
from boardrules.planetaire._cards import PLANETS, Card, Row
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._rules.suites import due_before
from boardrules.planetaire._state import Phase
from boardrules.planetaire._views import View

DISCARDS_SHOWN = 5
TOTAL, STOCK, PHANTOM = phrase("Total"), phrase("Stock"), phrase("Phantom")
ROWS = {Row.ASTEROIDS: phrase("Asteroids"), Row.COMETS: phrase("Comets")}

_TASKS = {
    Phase.FORFEIT: phrase("{seat:player} must forfeit a moon."),
    Phase.DRAW: phrase("{seat:player} is to draw."),
    Phase.PLAY: phrase("{seat:player} is to lay or discard."),
    Phase.DEAL: phrase("{seat:player} is to deal the next round."),
}
_SUITES = {
    Reason.NEW_SUITE: phrase("{planet}"),
    Reason.RETRO_TOUR: phrase("{planet}, Retro-Toured"),
    Reason.PARTNER_SCORED: phrase("{planet}, partner's counts"),
}


def progress(view: View) -> Phrase:
    parts = [phrase("solitaire")] if view.players == 1 else []
    if view.rules.teams:
        parts.append(phrase("teams"))
    if view.phase in (Phase.DEAL, Phase.OVER):
        parts.append(phrase("end of round {round}", round=view.round + 1))
    else:
        parts.append(phrase("round {round}, turn {turn}", round=view.round + 1, turn=view.turn + 1))
        if view.players > 2:
            parts.append(
                phrase("counter-clockwise") if view.direction == 1 else phrase("clockwise")
            )
    return phrase("{parts:commas}", parts=tuple(parts))


def status(view: View) -> Phrase:
    return (
        view.outcome._phrase() if view.outcome else _TASKS[view.phase].given(seat=view.to_move[0])
    )


def closing_result(view: View) -> RoundResult | None:
    """The sheet of the round that has just ended. A lost solitaire's last round has none."""
    return view.scoresheet[-1] if len(view.scoresheet) > view.round else None


def due_planets(view: View) -> list[Card]:
    """In solitaire, the new planet that each zone may take."""
    if view.players > 1 or view.outcome:
        return []
    (tour,) = view.tours
    return [planet for planet in PLANETS if planet not in tour and not due_before(planet, tour)]


class ScoreRow(NamedTuple):
    player: str
    """Only a player's first row has the name."""
    item: Phrase
    cards: Sequence[Card]
    working: str
    points: str


def has_points(result: RoundResult) -> bool:
    """Solitaire has none, unless a variant gives some."""
    return len(result.points) > 1 or any(result.points)


def score_rows(result: RoundResult, say: Voice) -> Iterator[ScoreRow]:
    scored = has_points(result)
    for seat, total in enumerate(result.points):
        lines = [line for line in result.lines if line.seat == seat]
        items = [(_item(line), line.cards, line.working, line.points) for line in lines]
        if shared := total - sum(line.points for line in lines):
            items.append((phrase("From partner"), (), "", shared))
        if scored:
            items.append((TOTAL, (), "", total))
        for row, (item, cards, working, points) in enumerate(items):
            sum_ = "" if working == str(points) else working
            yield ScoreRow("" if row else say.player(seat), item, cards, sum_, str(points) * scored)


def _item(line: ScoreLine) -> Phrase:
    return _SUITES[line.reason].given(planet=line.planet) if line.planet else line.reason._phrase()
