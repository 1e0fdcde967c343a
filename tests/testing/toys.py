"""Correct games and variants, on which a checker could cry wolf."""

from functools import partial
from typing import Annotated

from attrs import evolve, frozen

import boardrules as br
from boardrules import rakieta
from boardrules.planetaire import Spot, Transfer
from tests.planetaire.house_moves import take_pile


def give(view, card):
    """The next seat gets the card, and the top card of the stock as well."""
    if view.phase == "play" and card is not None:
        target = Spot("hand", (view.seat + 1) % view.players)
        return [
            Transfer(card, Spot("hand", view.seat), target),
            Transfer(None, Spot("stock"), target),
        ]
    return None


def no_blanks(view, move):
    return "Fill in every field." if move == rakieta.Done() and not all(view.sheet) else None


HOUSE = br.variant("planetaire", "toy-house", extra_moves={"take-pile": take_pile, "give": give})
NO_BLANKS = br.variant("rakieta", "no-blanks", forbid=no_blanks)


def race(*, dice, events, **changes):
    """Two players add 1 or 2 to a total, and whoever reaches the goal wins. Adding 0 passes.

    With `dice`, two dice are added as well: the event shows each, and the view only their sum.
    `changes` replace arguments of its `Game`.
    """

    @frozen(kw_only=True)
    class Rules:
        goal: int = 30

    @frozen
    class Add:
        amount: Annotated[int, br.Between(0, 3)]

        def __str__(self):
            return str(self.amount)

    @frozen(kw_only=True)
    class View:
        seat: int | None
        goal: int
        total: int
        mover: int

    @frozen(kw_only=True)
    class State:
        public: View
        seed: br.Seed

    @frozen(kw_only=True)
    class Moved(br.Event):
        rolls: tuple[int, ...]

    def rolls(state):
        faces = range(1, 7)
        purposes = [f"{die} {state.public.total}" for die in "ab"] if dice else []
        return tuple(br.shuffled(faces, state.seed, purpose)[0] for purpose in purposes)

    def apply(state, move, seat):
        if move.amount == 3:
            raise br.IllegalMove("Add at most 2.", "too_much")
        total = state.public.total + move.amount + sum(rolls(state))
        return evolve(state, public=evolve(state.public, total=total, mover=1 - seat))

    def outcome(state):
        if state.public.total < state.public.goal:
            return None
        return br.Outcome(winners=(1 - state.public.mover,), reason="goal", capped=False)

    def narrate(before, move, seat, after):
        return (Moved(rolls=rolls(before), reveals_hidden=dice),) if events else ()

    game = partial(
        br.Game,
        name="race",
        player_counts=range(2, 3),
        rules_type=Rules,
        state_type=State,
        move_type=Add,
        view_type=View,
        event_type=Moved if events else None,
        new_game=lambda players, seed, rules: State(
            public=View(seat=None, goal=rules.goal, total=0, mover=0), seed=seed
        ),
        parse_move=lambda text: Add(int(text)),
        to_move=lambda state: () if outcome(state) else (state.public.mover,),
        legal_moves=lambda state, seat: (Add(0), Add(1), Add(2)),
        apply=apply,
        score=lambda state: (0, 0),
        outcome=outcome,
        observe=lambda state, seat: evolve(state.public, seat=seat),
        resample=lambda view, seed: State(public=evolve(view, seat=None), seed=seed * dice),
        events=narrate,
    )
    return game(**changes).bind()
