"""Deals the cards that a view does not show."""

from boardrules.core.shuffle import derived_seed, shuffled
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.piles import (
    ALONE,
    MOONS,
    NO_CARDS,
    Pile,
    deck_of,
    in_order,
    moons_in,
    pile,
    without,
)
from boardrules.planetaire._options import REMOVED_IN_SOLITAIRE
from boardrules.planetaire._state import DRAW, FORFEIT, State
from boardrules.planetaire._table import to_places
from boardrules.planetaire._views import View


class _Unseen:
    """The unseen cards, from which one pile may take only some.

    That pile is the stock, which after a reshuffle must come from it, or solitaire's nine removed
    cards, which cannot be cards seen in earlier rounds.
    """

    def __init__(self, cards: Pile, barred: Pile, pile_size: int, seed: int) -> None:
        self._barred = barred
        self._allowed = without(cards, barred)
        self._pile_size = pile_size
        self._seed = seed

    def take_first(self, count: int, *, moons: bool) -> Pile:
        """`count` moons, or other cards, chosen so that enough are left for the pile."""
        cards = [(card, False) for card in self._barred] + [(card, True) for card in self._allowed]
        taken = NO_CARDS
        for card, is_allowed in shuffled(cards, self._seed, "resample first"):
            if len(taken) < count and (card in MOONS) == moons:
                if not is_allowed:
                    self._barred = without(self._barred, ALONE[card])
                elif len(self._allowed) > self._pile_size:
                    self._allowed = without(self._allowed, ALONE[card])
                else:
                    continue
                taken += ALONE[card]
        return taken

    def split(self) -> tuple[Pile, Pile]:
        """The pile and all the other cards, both shuffled."""
        allowed = bytes(shuffled(self._allowed, self._seed, "resample pile"))
        chosen, rest = allowed[: self._pile_size], allowed[self._pile_size :]
        if self._barred:
            rest = bytes(shuffled(rest + self._barred, self._seed, "resample rest"))
        return chosen, rest


def resample_state(view: View, seed: int) -> State:
    known = tuple(map(pile, view.known))
    hands = [*known]
    if view.seat is not None:
        hands[view.seat] = pile(view.hand)
    tables = tuple([to_places(table, view.rules) for table in view.tables])
    discards, reshuffled, in_play = pile(view.discards), pile(view.reshuffled), pile(view.in_play)
    laid = [place.cards for table in tables for place in table]
    deck = deck_of(view.rules)
    cards = without(deck, b"".join([*hands, *laid, discards]))

    if view.players == 1:
        allowed = without(deck, in_play)
        unseen = _Unseen(cards, without(cards, allowed), REMOVED_IN_SOLITAIRE, seed)
    else:
        barred = without(cards, reshuffled) if reshuffled else NO_CARDS
        unseen = _Unseen(cards, barred, view.stock_size, seed)
    for seat in view.to_move:
        hands[seat] += _implied_cards(view, seat, hands[seat], unseen)
    chosen, rest = unseen.split()
    for seat, size in enumerate(view.hand_sizes):
        hidden = size - len(hands[seat])
        hands[seat], rest = in_order(hands[seat] + rest[:hidden]), rest[hidden:]
    phantom, rest = rest[: view.phantom_size], rest[view.phantom_size :]
    removed, stock = (chosen, rest) if view.players == 1 else (NO_CARDS, chosen)

    match = Match(
        variant=view._variant,
        rules=view.rules,
        players=view.players,
        seed=derived_seed(seed, "resample"),
        removed=in_order(removed),
        in_play=in_play,
        round=view.round,
        scoresheet=view.scoresheet,
        scores=view.scores,
        tours=view.tours,
        outcome=view.outcome,
    )
    return State(
        match=match,
        phase=view.phase,
        to_move=view.to_move,
        turn=view.turn,
        direction=view.direction,
        hands=tuple(hands),
        known=known,
        tables=tables,
        stock=stock,
        discards=discards,
        reshuffled=reshuffled,
        phantom=in_order(phantom),
        debts=view.debts,
        just_forfeited=view.just_forfeited,
    )


def _implied_cards(view: View, seat: int, seen: Pile, unseen: _Unseen) -> Pile:
    """A player who must forfeit holds a moon; one who owes a moon and was not asked holds none."""
    if view.phase is FORFEIT and not moons_in(seen):
        return unseen.take_first(1, moons=True)
    if view.phase is DRAW and view.debts[seat] and not view.just_forfeited:
        return unseen.take_first(view.hand_sizes[seat] - len(seen), moons=False)
    return NO_CARDS


def any_state_for(view: View) -> State:
    """A state on which to try a view's moves: what is legal never depends on what is hidden."""
    return View.game.resample(view, seed=0)
