"""What each answer pays, and when the game ends."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import add
from typing import Final, Literal, TypeAlias

from attrs import evolve, frozen

from boardrules.core.annotations import exact_rules
from boardrules.core.errors import SetupError
from boardrules.core.events import ENDINGS, Outcome, worded
from boardrules.core.phrases import describe, phrase
from boardrules.core.values import check_seat, quick_maker
from boardrules.core.variants import Variant
from ._moves import FIELDS, Confront, Field, Sheet, checked_sheets, spelling_of, spellings_on
from ._options import PLAYERS, Rules
from ._refusals import refuse
from ._state import Answer, Mark, Match, RoundResult, Word

Spot: TypeAlias = tuple[int, Field]
"""A seat, and a field of its sheet."""

_new_answer, _new_word = quick_maker(Answer), quick_maker(Word)


def score_round(
    sheets: Sequence[Sequence[str]],
    verdict: Confront | None = None,
    *,
    leader: int = 0,
    rules: Rules = Rules(),  # noqa: B008
) -> RoundResult:
    """A round's itemised result, with no game around it, as for a game played with the box.

    Args:
        sheets: Each seat's four answers: 1, 2, 3 and ROCKET, with `""` for a blank.
        verdict: Which answers are the same word, and which are struck. Without one, only equal
            spellings match. `judge_sheets` proposes one.
        leader: The seat that reads first.
        rules: The options, of which those about points matter here.

    >>> score_round([["cat", "dog", "", ""], ["Cat", "", "", "dog"]]).points
    (1, 3)
    """
    if not isinstance(verdict, Confront | None):
        raise SetupError(f"The verdict must be a confront move, not {describe(verdict)}.")
    checked = checked_sheets(sheets)
    leader, rules = check_seat(leader, len(checked)), exact_rules(rules, Rules, "rakieta")
    return scored("", checked, verdict or Confront(), leader, rules)


def scored(
    category: str, sheets: Sequence[Sheet], verdict: Confront, leader: int, rules: Rules
) -> RoundResult:
    _check_verdict(sheets, verdict)
    seats = range(len(sheets))
    texts = {
        (seat, FIELDS[place]): text
        for seat in (*seats[leader:], *seats[:leader])
        for place, text in enumerate(sheets[seat])
    }
    marks, spots_by_word = _sort_out(texts, verdict)
    for spots in spots_by_word.values():
        marks.update(_marks_of_word(spots, rules))
    pays = {Mark.MATCH: rules.match_points, Mark.HIT: rules.rocket_points}
    answers = {
        spot: _answer(spot, text, marks[spot], pays.get(marks[spot], 0))
        for spot, text in texts.items()
    }
    one, two, three, rocket = FIELDS
    by_seat = tuple(
        (answers[s, one], answers[s, two], answers[s, three], answers[s, rocket]) for s in seats
    )
    words = [[answers[spot] for spot in spots] for spots in spots_by_word.values()]
    return RoundResult(
        category=category,
        leader=leader,
        verdict=verdict,
        points=tuple(sum(answer.points for answer in sheet) for sheet in by_seat),
        hits=tuple(int(sheet[-1].mark is Mark.HIT) for sheet in by_seat),
        answers=by_seat,
        words=(*_read_out(list(answers.values()), words), *_shared_rockets(words)),
    )


def with_extra_points(result: RoundResult, match: Match, variant: Variant) -> RoundResult:
    if "extra_points" not in variant.hooks:
        return result
    return plus(result, variant.extra_points(result, match.scoresheet, match.resigned))


def plus(result: RoundResult, extra_points: tuple[int, ...]) -> RoundResult:
    points = tuple(map(add, result.points, extra_points))
    return evolve(result, points=points, extra_points=extra_points)


def best_round(rules: Rules) -> int:
    """The most that one sheet can pay: three matches and a hit."""
    return 3 * rules.match_points + rules.rocket_points


def _check_verdict(sheets: Sequence[Sheet], verdict: Confront) -> None:
    written = spellings_on(sheets)
    for words in (*verdict.same, verdict.struck):
        for word in words:
            if word not in written:
                raise refuse("unknown_word", word=word)


def _sort_out(
    texts: Mapping[Spot, str], verdict: Confront
) -> tuple[dict[Spot, Mark], dict[str, list[Spot]]]:
    """Marks for the answers that do not count, and where each word that does is written."""
    first_of_group = {word: group[0] for group in verdict.same for word in group}
    struck = {first_of_group.get(word, word) for word in verdict.struck}
    void: dict[Spot, Mark] = {}
    spots_by_word: dict[str, list[Spot]] = {}
    held: set[tuple[int, str]] = set()
    for (seat, field), text in texts.items():
        spelling = spelling_of(text)
        word = first_of_group.get(spelling, spelling)
        if not word:
            void[seat, field] = Mark.BLANK
        elif word in struck:
            void[seat, field] = Mark.STRUCK
        elif (seat, word) in held:
            void[seat, field] = Mark.REPEATED
        else:
            held.add((seat, word))
            spots_by_word.setdefault(word, []).append((seat, field))
    return void, spots_by_word


def _marks_of_word(spots: Sequence[Spot], rules: Rules) -> dict[Spot, Mark]:
    """The rulebook's scoring table, for one word."""
    rockets = [(seat, field) for seat, field in spots if field is Field.ROCKET]
    is_shared = len(spots) > 1
    if not rockets:
        return dict.fromkeys(spots, Mark.MATCH if is_shared else Mark.ALONE)
    is_read_out = len(rockets) < len(spots)
    if is_read_out or (is_shared and rules.shared_rockets):
        return dict.fromkeys(spots, Mark.ROCKETED) | dict.fromkeys(rockets, Mark.HIT)
    return dict.fromkeys(spots, Mark.UNREAD)


@lru_cache(maxsize=4096)  # Blanks and popular answers come up again and again.
def _answer(spot: Spot, text: str, mark: Mark, points: int) -> Answer:
    seat, field = spot
    return _new_answer(seat=seat, field=field, text=text, mark=mark, points=points)


def _read_out(in_order: Sequence[Answer], words: Sequence[Sequence[Answer]]) -> Iterator[Word]:
    """Each word when the first player who has it in a numbered field reads it."""
    numbered = (([a for a in word if a.field is not Field.ROCKET], word) for word in words)
    word_read_at = {(read[0].seat, read[0].field): word for read, word in numbered if read}
    for answer in in_order:
        if word := word_read_at.get((answer.seat, answer.field)):
            yield _new_word(text=answer.text, reader=answer.seat, answers=tuple(word))


def _shared_rockets(words: Sequence[Sequence[Answer]]) -> Iterator[Word]:
    """The words that hit although no one has them in a numbered field."""
    for word in words:
        if word[0].mark is Mark.HIT and all(answer.field is Field.ROCKET for answer in word):
            yield Word(text=word[0].text, reader=word[0].seat, answers=tuple(word))


# When the game ends, and who wins: the most points, and among those the most hits.


@frozen(kw_only=True)
class Standings:
    """How the table stands after some rounds."""

    scores: tuple[int, ...]
    """Each seat's points."""
    hits: tuple[int, ...]
    """Each seat's ROCKET hits."""
    leaders: tuple[int, ...]
    """The seats that would win if the game ended now, in ascending order."""
    tie_break: Literal["hits"] | None
    """`"hits"` if hits put the leaders ahead of someone who has as many points."""


def standings(results: Iterable[RoundResult], *, resigned: Collection[int] = ()) -> Standings:
    """The totals and the leaders after these rounds, for a game played with the box.

    A player who joined late is simply missing from the end of the earlier results. The
    `resigned` seats keep their totals, and cannot lead.

    >>> from boardrules import rakieta
    >>> first = rakieta.score_round([["cat", "dog", "", ""], ["cat", "", "", "dog"]])
    >>> standings([first])
    Standings(scores=(1, 3), hits=(0, 1), leaders=(1,), tie_break=None)
    """
    rounds = _checked_results(results)
    scores = _totals(result.points for result in rounds)
    hits = _totals(result.hits for result in rounds)
    if isinstance(resigned, str) or not isinstance(resigned, Collection):
        raise SetupError(f"resigned must be a list of seats, not {describe(resigned)}.")
    gone = {check_seat(seat, len(scores) or PLAYERS.high) for seat in resigned}
    most_points = _best([seat for seat in range(len(scores)) if seat not in gone], scores)
    leaders = _best(most_points, hits)
    tie_break: Literal["hits"] | None = None if leaders == most_points else "hits"
    return Standings(scores=scores, hits=hits, leaders=leaders, tie_break=tie_break)


def outcome_after(
    results: Sequence[RoundResult], rules: Rules, resigned: Collection[int]
) -> Outcome | None:
    """The outcome, if the standard rules end the game with the last of these rounds."""
    if len(results) < rules.rounds:
        return None
    table = standings(results, resigned=resigned)
    return Outcome(
        winners=table.leaders, reason="last_round", capped=False, tie_break=table.tie_break
    )


def outcome_of_resigning(players: int, resigned: Collection[int]) -> Outcome | None:
    left = tuple(seat for seat in range(players) if seat not in resigned)
    return Outcome(winners=left, reason="resigned", capped=False) if len(left) == 1 else None


WORDS_FOR_ENDINGS: Final = {
    "last_round": worded(
        phrase("That was the last round: {who} with the most points."),
        after_a_tie=phrase(
            "That was the last round. The best scores are level, so ROCKET hits decide: {who}."
        ),
    ),
    "resigned": ENDINGS["resigned"],
}


def _totals(by_round: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip_longest(*by_round, fillvalue=0)))


def _best(seats: Sequence[int], totals: Sequence[int]) -> tuple[int, ...]:
    most = max((totals[seat] for seat in seats), default=None)
    return tuple(seat for seat in seats if totals[seat] == most)


def _checked_results(results: Iterable[RoundResult]) -> list[RoundResult]:
    if isinstance(results, str) or not isinstance(results, Iterable):
        raise SetupError(f"Expected a list of rounds' results, not {describe(results)}.")
    rounds = list(results)
    for result in rounds:
        if not isinstance(result, RoundResult):
            raise SetupError(f"Expected a rakieta.RoundResult, not {describe(result)}.")
    return rounds
