"""How a game and a round begin."""

from boardrules.core.shuffle import shuffled
from boardrules.planetaire._model.match import Match, new_match, next_round
from boardrules.planetaire._model.piles import NO_CARDS, deck_of, in_order, without
from boardrules.planetaire._model.table import NOTHING_LAID
from boardrules.planetaire._moves import Deal
from boardrules.planetaire._options import REMOVED_IN_SOLITAIRE, Rules, check_players
from boardrules.planetaire._state import DRAW, ONLY, State
from boardrules.planetaire._table import to_places


def first_state(players: int, seed: int, rules: Rules) -> State:
    check_players(players, rules)
    out = REMOVED_IN_SOLITAIRE if players == 1 else 0
    removed = in_order(shuffled(deck_of(rules), seed, "removed", first=out))
    return _dealt(new_match(rules, players, seed, removed))


def deal(state: State, move: Deal, seat: int) -> State:
    return _dealt(next_round(state._match))


def _dealt(match: Match) -> State:
    players, each = match.players, match.rules.hand_size - 1
    deck = without(deck_of(match.rules), match.removed)
    cards = bytes(shuffled(deck, match.seed, f"deal {match.round}"))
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
        tables=(to_places(NOTHING_LAID, match.rules),) * players,
        stock=cards[len(hands) * each :],
        discards=NO_CARDS,
        reshuffled=NO_CARDS,
        phantom=hands[1] if players == 1 else NO_CARDS,
        debts=(0,) * players,
        just_forfeited=False,
    )
