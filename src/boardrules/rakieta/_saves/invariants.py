"""What is true of every state. A fault is a DataError with the field's name in a save."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from boardrules.core.errors import DataError, IllegalMove, SetupError, require, require_one_each
from boardrules.core.hooks import Variant
from boardrules.core.wording.phrases import describe
from boardrules.rakieta._model.answers import answer_fault
from boardrules.rakieta._model.cards import Category
from boardrules.rakieta._model.match import Match, after_round, new_match
from boardrules.rakieta._model.moves import Confront
from boardrules.rakieta._model.options import Rules
from boardrules.rakieta._model.sheets import BLANK_SHEET, Sheet, spelling_of
from boardrules.rakieta._model.state import CONFRONT, OVER, WRITE, State
from boardrules.rakieta._rules.scoring import scored
from boardrules.rakieta._seen.view import View


def check_state(state: State) -> None:
    match = state._match
    _check_match(match)
    _check_sheets(state._sheets, match.players)
    is_over = match.outcome is not None
    require(is_over == (state._phase is OVER), "phase", "The score sheet shows otherwise.")
    is_chosen = state._phase in (WRITE, CONFRONT)
    require(is_chosen == bool(state._category), "category", "A round has one once it is chosen.")
    is_blank = set(state._sheets) == {BLANK_SHEET}
    require(is_chosen or is_blank, "sheets", "No one writes until a category is chosen.")
    to_come = match.rules.rounds - len(match.scoresheet) - is_chosen
    require(
        len(state._cards) == to_come, "cards", f"Expected one for each round to come: {to_come}."
    )
    _check_to_move(state)
    _check_categories(state)


def check_view(view: View) -> None:
    require(view.seat is None or view.seat < view.players, "seat", "There is no such seat.")


def rebuild(
    rules: Rules,
    players: int,
    rounds: Iterable[tuple[str, Sequence[Sheet], Confront]],
    variant: Variant,
) -> Match:
    """The match after these rounds, each a category with its sheets and its verdict."""
    match = new_match(rules, players, variant)
    for index, (category, sheets, verdict) in enumerate(rounds):
        try:
            require(index < rules.rounds, "", "The game had ended before this round.")
            _check_name(category)
            _check_sheets(sheets, players)
            try:
                match = after_round(match, scored(category, sheets, verdict, match.leader))
            except IllegalMove as refusal:
                raise DataError(str(refusal), "verdict") from None
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
    return match


@lru_cache(maxsize=16)  # a match lasts a round, and its sheet can be long
def _check_match(match: Match) -> None:
    rounds = ((result.category, result.sheets, result.verdict) for result in match.scoresheet)
    due = rebuild(match.rules, match.players, rounds, match.variant)
    for name in ("scoresheet", "scores", "hits"):
        agrees = getattr(match, name) == getattr(due, name)
        require(agrees, name, "This does not agree with the sheets and verdicts.")


def _check_name(name: str) -> None:
    try:
        require(Category(name).name == name, "category", "This has white space around it.")
    except SetupError as error:
        raise DataError(str(error), "category") from None


def _check_sheets(sheets: Sequence[Sheet], players: int) -> None:
    require_one_each(players, sheets=sheets)
    for seat, sheet in enumerate(sheets):
        for place, answer in enumerate(sheet):
            fault = answer_fault(answer) if answer == answer.strip() else "is not trimmed"
            if fault:
                raise DataError(f"This answer {fault}.", f"sheets[{seat}][{place}]")


def _check_to_move(state: State) -> None:
    match = state._match
    if state._phase is WRITE:
        writing = tuple(sorted(set(state._to_move).intersection(range(match.players))))
        holds = writing and writing == state._to_move
        require(holds, "to_move", "Expected the seats still writing: one or more, ascending.")
    else:
        due = () if state._phase is OVER else (match.leader,)
        require(state._to_move == due, "to_move", f"Expected {list(due)} in this phase.")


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
