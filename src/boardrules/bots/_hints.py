"""A bot's move, offered to a person with the reason for it."""

from random import Random
from typing import Any, Generic

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import M
from boardrules.core.phrases import Phrase, describe, phrase
from boardrules.core.play import ViewOfGame, game_of
from boardrules.core.shuffle import check_seed
from ._players import GreedyBot

_ONLY_MOVE = phrase("There is nothing else to do.")
_BEST_AT_ONCE = phrase("No other move leaves you better placed straight away.")
_NO_REASON_GIVEN = phrase("This is what a computer player would do.")


@frozen
class Hint(Generic[M]):
    """A suggested move. `say` gives it with its reason, and `say(hint.reason)` the reason alone."""

    move: M
    """What the greedy bot would play."""
    reason: object
    """The step of the bot's reasoning that chose the move."""

    def _phrase(self) -> Phrase:
        return phrase("{move}: {reason}", move=self.move, reason=self.reason)

    def _document(self) -> tuple[str, str, dict[str, object]]:
        reason = phrase("{reason}", reason=self.reason)
        return game_of(self.move).name, "hint", {"move": self.move, "reason": reason}

    def __str__(self) -> str:
        return str(self._phrase())


def hint(view: ViewOfGame[Any, M, Any, Any, Any], *, seed: int = 0) -> Hint[M] | None:
    """The greedy bot's move for the view's seat, and why. It is `None` if the seat cannot move.

    It uses the view alone, so it gives no secret away. `seed` decides between equal moves.

    >>> import boardrules as br
    >>> from boardrules import planetaire
    >>> state = planetaire.position(["venus io titan", "ceres"], phase="play")
    >>> br.say(hint(br.observe(state, 0)))
    'Lay the suite of Venus: This adds a new planet to your Tour.'
    """
    game, rng = game_of(view), Random(check_seed(seed))
    if type(view) is not game.view_type:
        raise SetupError(f"A hint needs a seat's view, from observe, not {describe(view)}.")
    if not (moves := game.legal_moves(view)):
        return None
    if game.tactics and game.tactics.advise:
        return Hint(*game.tactics.advise(view, moves, rng))
    has_own_bot = game.tactics and game.tactics.greedy
    reason = _ONLY_MOVE if len(moves) == 1 else _NO_REASON_GIVEN if has_own_bot else _BEST_AT_ONCE
    return Hint(GreedyBot(game)(view, moves, rng), reason)
