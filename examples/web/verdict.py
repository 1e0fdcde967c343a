"""Rakieta's verdict as the leader amends it: the judge's proposal, plus the leader's changes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from boardrules import rakieta

from .bodies import Amendment


def draft_verdict(view: rakieta.View, amendments: Iterable[Amendment]) -> dict[str, Any]:
    """The `confront` move to send, and every word on the sheets in its group."""
    verdict = rakieta.propose(view)
    result = rakieta.score_round(view.sheets, verdict)
    for amendment in amendments:
        verdict = getattr(verdict, amendment.action)(*amendment.words)
        # Scoring each step refuses made-up words before thousands of them can pile up.
        result = rakieta.score_round(view.sheets, verdict)
    answers = [a for sheet in result.answers for a in sheet if a.mark is not rakieta.Mark.BLANK]
    counts = Counter(rakieta.spelling(answer.text) for answer in answers)
    typed = {rakieta.spelling(answer.text): answer for answer in answers}
    grouped = {word for group in verdict.same for word in group}
    groups = sorted([*verdict.same, *((word,) for word in counts if word not in grouped)])
    return {
        "notation": str(verdict),
        "groups": [
            {
                "words": [{"text": typed[word].text, "count": counts[word]} for word in group],
                "struck": typed[group[0]].mark is rakieta.Mark.STRUCK,
                "reasons": _reasons(group, view.rules.language),
            }
            for group in groups
        ],
    }


def _reasons(group: tuple[str, ...], language: str | None) -> list[str]:
    """The judge's reasons for the group, and "leader" if it has a word that the judge would not."""
    whys = (rakieta.why_same(group[0], word, language) or ("leader",) for word in group[1:])
    return sorted({reason for why in whys for reason in why})
