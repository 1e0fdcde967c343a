"""The rulebook, with a file for each step of play. Read them in this order:

    deal       A game and a round begin.
    turns      A turn begins.
    draw       Step 1: forfeit a moon if one is due, and draw.
    lay        Step 2: lay cards and pick up wilds. `suites` says why cards are not a suite.
    discard    Step 3: discard, and let an action card act.
    scoring    A round is scored.
    ending     A round ends, and perhaps the game.

`apply` sends each move to its step, and `listing` lists the moves that the steps accept. `hands`
moves cards in and out of a hand, and `refusals` has the words for every move that is refused.
"""
