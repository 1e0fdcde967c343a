"""The saved shape of a state, and what makes one valid."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated

from attrs import evolve, field, frozen

from boardrules.core.annotations import Count
from boardrules.core.errors import DataError, IllegalMove, SetupError, require, require_one_each
from boardrules.core.events import Outcome
from boardrules.core.phrases import describe, phrase
from boardrules.core.values import Stack
from boardrules.core.variants import EXTRA_POINTS, Variant
from ._cards import Card, Category, checked_deck, checked_name, checked_text, fault_in
from ._moves import BLANK_SHEET, Confront, Sheet, spelling_of
from ._options import PLAYERS, Rules
from ._scoring import outcome_after, outcome_of_resigning, plus, scored, standings
from ._state import CONFRONT, OVER, WRITE, Mark, Match, Phase, RoundResult, State
from ._views import View

# Saved rounds are scored again, so that no document's points have to be trusted. No hook is asked:
# what a variant gave a finished round, and an ending that it declared, stand as they were saved.


@frozen(kw_only=True)
class SavedRound:
    """What was written and ruled in a finished round."""

    category: str
    sheets: tuple[Sheet, ...]
    verdict: Confront
    leader: Count | None = None
    """If there is none, the lead went round the table as usual."""
    extra_points: tuple[Annotated[int, EXTRA_POINTS], ...] = ()


@frozen(kw_only=True)
class SavedState:
    """A game of Rakieta, with all its secrets."""

    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    phase: Phase
    to_move: tuple[Count, ...]
    cards: tuple[Card, ...]
    category: Category | None
    sheets: tuple[Sheet, ...]
    scoresheet: tuple[SavedRound, ...]
    leader: Count | None = None
    """If there is none, the lead has gone round the table as usual."""
    absent: tuple[Count, ...] = ()
    resigned: tuple[Count, ...] = ()
    outcome: Outcome | None = None


def save(state: State) -> SavedState:
    match = state._match
    return SavedState(
        players=match.players,
        rules=match.rules,
        phase=state._phase,
        to_move=state._to_move,
        cards=state._cards.items[::-1],
        category=state._category,
        sheets=state._sheets,
        scoresheet=tuple(map(_saved_round, match.scoresheet)),
        leader=match.leader,
        absent=match.absent,
        resigned=match.resigned,
        outcome=match.outcome,
    )


def restore(saved: SavedState) -> State:
    """The state, which has yet to pass `check_state`."""
    match = _rebuild(saved.rules, saved.players, saved.scoresheet, saved.resigned, saved.outcome)
    agrees = saved.outcome in (None, match.outcome)
    require(agrees, "outcome", "This does not agree with the sheets and verdicts.")
    leader = match.leader if saved.leader is None else saved.leader
    match = evolve(match, leader=leader, absent=saved.absent)
    cards = Stack(saved.cards[::-1])
    return State(match, saved.phase, saved.to_move, cards, saved.category, saved.sheets)


def from_format_1(loaded: object, variant: Variant) -> object:
    """Format 1 saved nothing of what hooks did, so they are asked. 0.1.0 saved no tie-break."""
    match loaded:
        case SavedState(rules=rules) if variant.name:
            results: list[RoundResult] = []
            for result in _rebuild(rules, loaded.players, loaded.scoresheet).scoresheet:
                if "extra_points" in variant.hooks:
                    result = plus(result, variant.extra_points(result, tuple(results)))
                results.append(result)
            is_early = loaded.phase is OVER and 0 < len(results) < rules.rounds
            outcome = variant.finish(tuple(results)) if is_early else None
            return evolve(loaded, scoresheet=tuple(map(_saved_round, results)), outcome=outcome)
        case View(outcome=Outcome(reason="last_round", tie_break=None) as outcome):
            tie_break = standings(loaded.scoresheet).tie_break
            return evolve(loaded, outcome=evolve(outcome, tie_break=tie_break))
    return loaded


def _saved_round(result: RoundResult) -> SavedRound:
    return SavedRound(
        category=result.category,
        sheets=result.sheets,
        verdict=result.verdict,
        leader=result.leader,
        extra_points=result.extra_points,
    )


def _rebuild(
    rules: Rules,
    players: int,
    rounds: Iterable[SavedRound],
    resigned: tuple[int, ...] = (),
    said: Outcome | None = None,
) -> Match:
    """The match after these rounds, with everyone present. `said` is the saved outcome."""
    results: list[RoundResult] = []
    seats = PLAYERS.low
    for index, played in enumerate(rounds):
        sheets = len(played.sheets)
        try:
            require(index < rules.rounds, "", "The game had ended before this round.")
            _check_name(played.category)
            problem = f"Expected one entry a seat: from {seats} to {players}, not {sheets}."
            require(seats <= sheets <= players, "sheets", problem)
            results.append(_scored(played, rules, usual_leader=index % sheets))
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        seats = sheets
    is_possible = _are_among(resigned, range(players)) and len(resigned) < players
    require(is_possible, "resigned", "Expected some seats of this table, ascending.")
    table = standings(results)
    newcomers = (0,) * (players - len(table.scores))
    by_variant = said and said.reason == "variant" and results
    if is_scored := len(results) == rules.rounds or by_variant:
        require(not newcomers, "players", "No one can join a game that has ended.")
    outcome = outcome_of_resigning(players, resigned)
    require(not (outcome and is_scored), "resigned", "This would have ended the game sooner.")
    outcome = outcome or outcome_after(results, rules, resigned)
    if said and by_variant and not outcome:
        winners = tuple(sorted(set(said.winners).intersection(range(players)) - set(resigned)))
        outcome = Outcome(winners=winners, reason="variant", capped=False)
    return Match(
        rules=rules,
        leader=results[-1].leader if is_scored else len(results) % players,
        absent=(),
        resigned=resigned,
        scoresheet=results,
        scores=table.scores + newcomers,
        hits=table.hits + newcomers,
        outcome=outcome,
    )


def check_result(result: RoundResult) -> None:
    """A result that is saved alone must be what some options make of its sheets and verdict."""
    if result.category:
        _check_name(result.category)
    with _blaming("answers"):
        PLAYERS.check(len(result.answers), "The number of sheets")
        due = _scored(_saved_round(result), _options_shown_by(result))
    _check_agrees(result, due, "answers", "points", "hits", "words")


def _check_agrees(found: object, due: object, *fields: str) -> None:
    for name in fields:
        agrees = getattr(found, name) == getattr(due, name)
        require(agrees, name, "This does not agree with the sheets and verdicts.")


def _check_name(name: str) -> None:
    with _blaming("category"):
        require(checked_name(name) == name, "category", "This has white space around it.")


def _check_answers(sheets: Sequence[Sheet]) -> None:
    for seat, sheet in enumerate(sheets):
        for place, answer in enumerate(sheet):
            if fault_in(answer) or answer != answer.strip():
                path = f"sheets[{seat}][{place}]"
                with _blaming(path):
                    checked_text(answer, phrase("This answer"))
                raise DataError("This answer is not trimmed.", path)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    """Turns a value's own complaint into a fault of the document, in the field at `path`."""
    try:
        yield
    except (SetupError, IllegalMove) as error:
        raise DataError(phrase("{reason}", reason=error), path) from None


def _scored(played: SavedRound, rules: Rules, usual_leader: int = 0) -> RoundResult:
    leader = usual_leader if played.leader is None else played.leader
    _check_answers(played.sheets)
    require(leader < len(played.sheets), "leader", "There is no such seat.")
    with _blaming("verdict"):
        result = scored(played.category, played.sheets, played.verdict, leader, rules)
    if not played.extra_points:
        return result
    require_one_each(len(played.sheets), extra_points=played.extra_points)
    return plus(result, played.extra_points)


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
    _check_match(match, is_standard=not state.variant.name)
    require_one_each(match.players, sheets=state._sheets)
    _check_answers(state._sheets)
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
            _check_name(result.category)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None


def check_deck(deck: Sequence[Card]) -> None:
    with _blaming(""):
        checked_deck(deck)


@lru_cache(maxsize=16)  # a match lasts a round, and its sheet can be long
def _check_match(match: Match, *, is_standard: bool) -> None:
    rounds = map(_saved_round, match.scoresheet)
    due = _rebuild(match.rules, match.players, rounds, match.resigned, match.outcome)
    _check_agrees(match, due, "scoresheet", "scores", "hits", "outcome")
    holds = _are_among(match.absent, range(match.players))
    require(holds, "absent", "Expected seats of this table, ascending.")
    require(_are_among(match.resigned, match.absent), "resigned", "These seats are absent too.")
    reason = match.outcome and match.outcome.reason
    may_lead = range(match.players) if reason == "resigned" else match.present
    require(match.leader in may_lead, "leader", "The leader is a seat that is present.")
    if reason and reason != "resigned":
        _check_agrees(match, due, "leader")
    if is_standard:
        problem = "The standard game has no house rule to give this."
        require(reason != "variant", "outcome", problem)
        for index, result in enumerate(match.scoresheet):
            require(not result.extra_points, f"scoresheet[{index}].extra_points", problem)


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
        "cards": [category.name for card in state._cards.items for category in card.categories],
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
        require(set(deck) >= set(state._cards.items), "cards", "One of these is not in the deck.")
        cards += state._cards.items
        require(len(set(cards)) == len(cards), "scoresheet", "Each round has a different card.")
