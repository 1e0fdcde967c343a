"""Rakieta's verdict while it is being amended: the judge's proposal, plus a person's changes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import boardrules as br
from boardrules import rakieta
from .table import Amendment


@lru_cache(maxsize=16)
def _judged(view: rakieta.View) -> tuple[rakieta.Confront, Sequence[tuple[str, str]]]:
    return rakieta.propose(view), rakieta.near_misses(view.sheets, view.rules.language)


def amended(view: rakieta.View, amendments: Sequence[Amendment]) -> rakieta.Confront:
    """The proposal with this round's amendments, or the library's refusal of an unwritten word."""
    verdict, _ = _judged(view)
    amendments = [each for each in amendments if each.round == view.round]
    if named := [word for each in amendments for word in each.words]:
        rakieta.score_round(view.sheets, rakieta.Confront(struck=named))
    for each in amendments:
        change = _split if each.action == "part" else getattr(rakieta.Confront, each.action)
        verdict = change(verdict, *each.words)
    return verdict


def _split(verdict: rakieta.Confront, *words: str) -> rakieta.Confront:
    """Words that leave a group together stay one word, unless they are the whole group."""
    parted = set(map(rakieta.spelling, words))
    leaving = [parted.intersection(group) for group in verdict.same if not parted >= set(group)]
    kept = verdict.part(*words)
    return rakieta.Confront([*kept.same, *(each for each in leaving if len(each) > 1)], kept.struck)


def draft_verdict(
    view: rakieta.View, changes: Sequence[Amendment], locale: str
) -> dict[str, object]:
    """The `confront` move, every word in its group, and the pairs that the judge doubts."""
    verdict = amended(view, changes)
    result = rakieta.score_round(view.sheets, verdict)
    answers = [a for sheet in result.answers for a in sheet if a.mark is not rakieta.Mark.BLANK]
    counts = Counter(rakieta.spelling(answer.text) for answer in answers)
    typed = {rakieta.spelling(answer.text): answer for answer in answers}
    group_of = {word: (word,) for word in counts} | {w: g for g in verdict.same for w in g}

    def shown(group: tuple[str, ...]) -> dict[str, object]:
        whys = [rakieta.why_same(group[0], word, view.rules.language) for word in group[1:]]
        reasons = sorted({reason for why in whys for reason in why})
        return {
            "words": [{"text": typed[word].text, "count": counts[word]} for word in group],
            "struck": typed[group[0]].mark is rakieta.Mark.STRUCK,
            "reasons": sorted(reasons if all(whys) else [*reasons, "leader"]),
            "why": [br.say(reason, locale=locale) for reason in reasons],
        }

    return {
        "notation": str(verdict),
        "groups": [shown(group) for group in sorted(set(group_of.values()))],
        "near_misses": [
            [typed[a].text, typed[b].text] for a, b in _judged(view)[1] if b not in group_of[a]
        ],
    }
