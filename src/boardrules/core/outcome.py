"""How a game ended."""

from attrs import frozen

from boardrules.core.annotations import Count


@frozen(kw_only=True)
class Outcome:
    """Who won, and why the game ended.

    `reason` is a stable string that each game documents. `capped` is true when a limit on the
    game's length stopped it, and false for a true finish.
    """

    winners: tuple[Count, ...]
    reason: str
    capped: bool
