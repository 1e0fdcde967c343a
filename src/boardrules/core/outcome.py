"""How a game ended, and why its winners won."""

from typing import Literal

from attrs import field, frozen

from boardrules.core.annotations import ADDED, Count
from boardrules.core.phrases import Phrase, phrase, plural

# An outcome does not know its game, so the words for each of our games' endings are here.
_WINS = {
    ("grand_tour", None): phrase("The Grand Tour is complete: {who}."),
    ("grand_tour", "points"): phrase(
        "More than one Grand Tour is complete, and points decide between them: {who}."
    ),
    ("max_rounds", None): phrase(
        "The round limit is reached, so the Tour with the most planets decides: {who}."
    ),
    ("max_rounds", "points"): phrase(
        "The round limit is reached with the longest Tours level on planets, "
        "and points decide between them: {who}."
    ),
    ("last_round", None): phrase("That was the last round: {who} with the most points."),
    ("last_round", "hits"): phrase(
        "That was the last round. The best scores are level, so ROCKET hits decide: {who}."
    ),
    ("variant", None): phrase("A house rule ends the game: {who}."),
}
_LOSSES = {
    "max_rounds": phrase("The round limit is reached before the Tour is complete: no one wins."),
    "stock_exhausted": phrase("The stock has run out: no one wins."),
    "variant": phrase("A house rule ends the game: no one wins."),
}


@frozen(kw_only=True)
class Outcome:
    """Who won, and why the game ended. `say` puts it into words.

    >>> import boardrules as br
    >>> br.say(Outcome(winners=(1,), reason="last_round", capped=False), names=["Ola", "Jan"])
    'That was the last round: Jan wins with the most points.'
    """

    winners: tuple[Count, ...]
    """The seats that won, in ascending order."""
    reason: str
    """A stable name for the ending. Each game's page lists its own."""
    capped: bool
    """Whether a limit on the game's length stopped it before a true finish."""
    tie_break: Literal["points", "hits"] | None = field(
        default=None, eq=False, repr=False, metadata=ADDED
    )
    """What put the winners ahead of others who were level with them, if any were."""

    def _phrase(self) -> Phrase:
        if not self.winners:
            return _LOSSES.get(self.reason, phrase("The game is over: no one wins."))
        ending = _WINS.get((self.reason, self.tie_break), phrase("The game is over: {who}."))
        return ending.given(who=who_won(self))


def who_won(outcome: Outcome) -> Phrase:
    """`Ola wins`, `Ola and Jan win` or `no one wins`."""
    if not outcome.winners:
        return phrase("no one wins")
    words = plural("{seats:player} wins", "{seats:player} win")
    return words.given(seats=outcome.winners, count=len(outcome.winners))
