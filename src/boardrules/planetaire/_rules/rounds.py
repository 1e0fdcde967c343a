"""How a game, a round and a turn begin and end."""

from attrs import evolve

from boardrules.core.shuffle import shuffled
from boardrules.core.values import put
from boardrules.planetaire._model.match import (
    STOCK_EXHAUSTED,
    Match,
    after_round,
    new_match,
    next_round,
)
from boardrules.planetaire._model.moves import Deal
from boardrules.planetaire._model.options import REMOVED_IN_SOLITAIRE, Rules, check_players
from boardrules.planetaire._model.piles import DECK, NO_CARDS, cards_in, in_order, moons_in, without
from boardrules.planetaire._model.places import EMPTY_TABLE, settled, to_table
from boardrules.planetaire._model.state import DEAL, DRAW, FORFEIT, ONLY, OVER, PLAY, Draft, State
from boardrules.planetaire._rules.scoring import score_round


def first_state(players: int, seed: int, rules: Rules) -> State:
    check_players(players, rules)
    out = REMOVED_IN_SOLITAIRE if players == 1 else 0
    removed = in_order(shuffled(DECK, seed, "removed", first=out))
    return _dealt(new_match(rules, players, seed, removed))


def deal(state: State, move: Deal, seat: int) -> State:
    return _dealt(next_round(state._match))


def _dealt(match: Match) -> State:
    players, each = match.players, match.rules.hand_size - 1
    cards = bytes(shuffled(without(DECK, match.removed), match.seed, f"deal {match.round}"))
    # In solitaire the second hand is the Phantom's.
    hands = [in_order(cards[n * each : (n + 1) * each]) for n in range(max(players, 2))]
    return State(
        match=match,
        phase=DRAW,
        to_move=ONLY[match.round % players],
        turn=0,
        direction=1,
        hands=tuple(hands[:players]),
        known=(NO_CARDS,) * players,
        tables=(EMPTY_TABLE,) * players,
        stock=cards[len(hands) * each :],
        discards=NO_CARDS,
        reshuffled=NO_CARDS,
        phantom=hands[1] if players == 1 else NO_CARDS,
        debts=(0,) * players,
        just_forfeited=False,
    )


def begin_turn(draft: Draft, seat: int, moon_demanded: bool = False) -> None:
    match = draft._match
    if match.players == 1 and not draft._stock:
        _close_round(draft, evolve(match, outcome=STOCK_EXHAUSTED))
        return
    draft._to_move = ONLY[seat]
    if moon_demanded and match.rules.moon_debt:
        draft._debts = put(draft._debts, seat, draft._debts[seat] + 1)
    if (moon_demanded or draft._debts[seat]) and moons_in(draft._hands[seat]):
        draft._phase = FORFEIT
    else:
        begin_drawing(draft, seat)


def begin_drawing(draft: Draft, seat: int) -> None:
    draft._phase = DRAW if len(draft._hands[seat]) < draft._match.rules.hand_size else PLAY


def end_round(draft: Draft, went_out: int | None) -> None:
    tables = [to_table(places) for places in draft._tables]
    hands = [cards_in(hand) for hand in draft._hands]
    _close_round(
        draft, after_round(draft._match, score_round(draft._match, tables, hands, went_out))
    )


def _close_round(draft: Draft, match: Match) -> None:
    draft._match = match
    draft._known = draft._hands
    draft._tables = tuple(map(settled, draft._tables))
    draft._debts = (0,) * match.players
    if match.outcome:
        draft._phase, draft._to_move = OVER, ()
    else:
        # The seat that began this round deals the next, and the seat after it starts.
        draft._phase, draft._to_move = DEAL, ONLY[match.round % match.players]
