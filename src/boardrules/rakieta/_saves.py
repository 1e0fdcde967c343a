"""The saved shape of a state, and what makes one valid."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Annotated, TypeAlias

from attrs import evolve, field, frozen

from boardrules.core.annotations import ADDED, Count
from boardrules.core.errors import DataError, IllegalMove, SetupError, require, require_one_each
from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.phrases import describe, phrase
from boardrules.rakieta._cards import (
    Card,
    Category,
    checked_deck,
    checked_name,
    checked_text,
    fault_in,
)
from boardrules.rakieta._moves import BLANK_SHEET, Confront, Sheet, spelling_of
from boardrules.rakieta._options import PLAYERS, Rules
from boardrules.rakieta._scoring import outcome_after, plus, scored, standings, with_extra_points
from boardrules.rakieta._state import CONFRONT, OVER, WRITE, Mark, Match, Phase, RoundResult, State
from boardrules.rakieta._views import View

# Scores saved rounds again, so that no document's points have to be trusted.


Played: TypeAlias = tuple[str, Sequence[Sheet], Confront, int]
"""What happened in a round: its category, sheets, verdict and leader."""


def as_played(result: RoundResult) -> Played:
    return result.category, result.sheets, result.verdict, result.leader


def rebuild(rules: Rules, variant: Variant, players: int, rounds: Iterable[Played]) -> Match:
    """The match after these rounds, with the leader that it has if no one comes or goes."""
    results: list[RoundResult] = []
    outcome, seats = None, PLAYERS.low
    for index, played in enumerate(rounds):
        category, sheets, _, _ = played
        try:
            require(not outcome, "", "The game had ended before this round.")
            check_name(category)
            problem = f"Expected one entry a seat: from {seats} to {players}, not {len(sheets)}."
            require(seats <= len(sheets) <= players, "sheets", problem)
            result = _scored(played, rules)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        results.append(with_extra_points(result, results, variant))
        outcome, seats = outcome_after(results, rules, variant), len(sheets)
    table = standings(results)
    newcomers = (0,) * (players - len(table.scores))
    require(not outcome or not newcomers, "players", "No one can join a game that has ended.")
    return Match(
        variant=variant,
        rules=rules,
        leader=results[-1].leader if outcome else usual_leader(len(results), players),
        absent=(),
        scoresheet=tuple(results),
        scores=table.scores + newcomers,
        hits=table.hits + newcomers,
        outcome=outcome,
    )


def usual_leader(round_index: int, players: int) -> int:
    """Who leads a round if no one has come or gone. A save names only other leaders."""
    return round_index % players


def check_result(result: RoundResult) -> None:
    """A result that is saved alone must be what some options make of its sheets and verdict."""
    if result.category:
        check_name(result.category)
    with blaming("answers"):
        players = PLAYERS.check(len(result.answers), "The number of sheets")
        due = _scored(as_played(result), _options_shown_by(result))
    if result.extra_points:
        require_one_each(players, extra_points=result.extra_points)
        due = plus(due, result.extra_points)
    check_agrees(result, due, "answers", "points", "hits", "words")


def check_agrees(found: object, due: object, *fields: str) -> None:
    for name in fields:
        agrees = getattr(found, name) == getattr(due, name)
        require(agrees, name, "This does not agree with the sheets and verdicts.")


def check_name(name: str) -> None:
    with blaming("category"):
        require(checked_name(name) == name, "category", "This has white space around it.")


def check_answers(sheets: Sequence[Sheet]) -> None:
    for seat, sheet in enumerate(sheets):
        for place, answer in enumerate(sheet):
            if fault_in(answer) or answer != answer.strip():
                path = f"sheets[{seat}][{place}]"
                with blaming(path):
                    checked_text(answer, phrase("This answer"))
                raise DataError("This answer is not trimmed.", path)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Turns a value's own complaint into a fault of the document, in the field at `path`."""
    try:
        yield
    except (SetupError, IllegalMove) as error:
        raise DataError(phrase("{reason}", reason=error), path) from None


def _scored(played: Played, rules: Rules) -> RoundResult:
    category, sheets, verdict, leader = played
    check_answers(sheets)
    require(leader < len(sheets), "leader", "There is no such seat.")
    with blaming("verdict"):
        return scored(category, sheets, verdict, leader, rules)


def _options_shown_by(result: RoundResult) -> Rules:
    paid = {answer.mark: answer.points for sheet in result.answers for answer in sheet}
    marks_of_words = ({answer.mark for answer in word.answers} for word in result.words)
    return Rules(
        match_points=paid.get(Mark.MATCH, 0),
        rocket_points=paid.get(Mark.HIT, 0),
        shared_rockets={Mark.HIT} in marks_of_words,
    )


# What is true of every state. A fault is a DataError with the field's name in a save.


def check_state(state: State) -> None:
    match = state._match
    _check_match(match)
    require_one_each(match.players, sheets=state._sheets)
    check_answers(state._sheets)
    is_over = match.outcome is not None
    require(is_over == (state._phase is OVER), "phase", "The score sheet shows otherwise.")
    is_chosen = state._phase in (WRITE, CONFRONT)
    require(is_chosen == bool(state._category), "category", "A round has one once it is chosen.")
    is_blank = set(state._sheets) == {BLANK_SHEET}
    require(is_chosen or is_blank, "sheets", "No one writes until a category is chosen.")
    to_come = 0 if is_over else match.rules.rounds - len(match.scoresheet) - is_chosen
    require(
        len(state._cards) == to_come, "cards", f"Expected one for each round to come: {to_come}."
    )
    _check_to_move(state)
    _check_categories(state)


def check_view(view: View) -> None:
    """What must hold before a loaded view is resampled. The state is then checked in full."""
    require(view.seat is None or view.seat < view.players, "seat", "There is no such seat.")
    require_one_each(view.players, scores=view.scores)
    for index, result in enumerate(view.scoresheet):
        try:
            check_name(result.category)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None


def check_deck(deck: Sequence[Card]) -> None:
    with blaming(""):
        checked_deck(deck)


@lru_cache(maxsize=16)  # a match lasts a round, and its sheet can be long
def _check_match(match: Match) -> None:
    due = rebuild(match.rules, match.variant, match.players, map(as_played, match.scoresheet))
    check_agrees(match, due, "scoresheet", "scores", "hits", "outcome")
    holds = _are_among(match.absent, range(match.players))
    require(holds, "absent", "Expected seats of this table, ascending.")
    require(match.leader in match.present, "leader", "The leader is a seat that is present.")
    if match.outcome:
        check_agrees(match, due, "leader")


def _check_to_move(state: State) -> None:
    match = state._match
    if state._phase is WRITE:
        holds = state._to_move and _are_among(state._to_move, match.present)
        require(holds, "to_move", "Expected the seats still writing: one or more, ascending.")
    else:
        due = () if state._phase is OVER else (match.leader,)
        require(state._to_move == due, "to_move", f"Expected {list(due)} in this phase.")


def _are_among(seats: tuple[int, ...], allowed: Sequence[int]) -> bool:
    """Whether `seats` are some of those `allowed`, in ascending order and with no repeat."""
    return seats == tuple(sorted(set(seats).intersection(allowed)))


def _check_categories(state: State) -> None:
    """Each round has a different card. A built-in deck may have changed since it was drawn."""
    played = [result.category for result in state._match.scoresheet]
    names = {
        "scoresheet": played,
        "category": [state._category.name] if state._category else [],
        "cards": [category.name for card in state._cards for category in card.categories],
    }
    seen: set[str] = set()
    for path, its_names in names.items():
        for name in its_names:
            require(spelling_of(name) not in seen, path, f"{describe(name)} is in the game twice.")
            seen.add(spelling_of(name))
    if deck := state._match.rules.deck:
        card_of = {category.name: card for card in deck for category in card.categories}
        require(card_of.keys() >= set(played), "scoresheet", "A category is not in the deck.")
        cards = [card_of[name] for name in played]
        if state._category:
            card = card_of.get(state._category.name)
            require(
                card and state._category in card.categories, "category", "It is not in the deck."
            )
            cards.append(card_of[state._category.name])
        require(set(deck) >= set(state._cards), "cards", "One of these is not in the deck.")
        cards += state._cards
        require(len(set(cards)) == len(cards), "scoresheet", "Each round has a different card.")


# A state as it is saved: what was drawn, written and ruled, and nothing that follows from it.


@frozen(kw_only=True)
class SavedRound:
    category: str
    sheets: tuple[Sheet, ...]
    verdict: Confront
    leader: Count | None = field(default=None, metadata=ADDED)
    """Given only if leaving or joining changed whose turn it was to lead."""


@frozen(kw_only=True)
class SavedState:
    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    phase: Phase
    to_move: tuple[Count, ...]
    cards: tuple[Card, ...]
    category: Category | None
    sheets: tuple[Sheet, ...]
    scoresheet: tuple[SavedRound, ...]
    leader: Count | None = field(default=None, metadata=ADDED)
    """Given only if leaving or joining changed whose turn it is to lead."""
    absent: tuple[Count, ...] = field(default=(), metadata=ADDED)


def save(state: State) -> SavedState:
    match = state._match
    return SavedState(
        players=match.players,
        rules=match.rules,
        phase=state._phase,
        to_move=state._to_move,
        cards=state._cards,
        category=state._category,
        sheets=state._sheets,
        scoresheet=tuple(map(_saved_round, count(), match.scoresheet)),
        leader=_if_unusual(match.leader, match.round, match.players),
        absent=match.absent,
    )


def restore(saved: SavedState, variant: Variant = STANDARD) -> State:
    """The state, which has yet to pass `check_state`."""
    match = rebuild(saved.rules, variant, saved.players, map(_played, count(), saved.scoresheet))
    leader = match.leader if saved.leader is None else saved.leader
    match = evolve(match, leader=leader, absent=saved.absent)
    return State(match, saved.phase, saved.to_move, saved.cards, saved.category, saved.sheets)


def _saved_round(index: int, result: RoundResult) -> SavedRound:
    return SavedRound(
        category=result.category,
        sheets=result.sheets,
        verdict=result.verdict,
        leader=_if_unusual(result.leader, index, len(result.points)),
    )


def _played(index: int, saved: SavedRound) -> Played:
    usual = usual_leader(index, len(saved.sheets) or 1)
    leader = usual if saved.leader is None else saved.leader
    return saved.category, saved.sheets, saved.verdict, leader


def _if_unusual(leader: int, round_index: int, players: int) -> int | None:
    return None if leader == usual_leader(round_index, players) else leader
