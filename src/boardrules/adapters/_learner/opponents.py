"""The learner's opponents, as the pure rules play them."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final

from boardrules import bots
from boardrules.adapters._learner.lineup import Lineup
from boardrules.adapters._node import Node
from boardrules.core.encoding import seats_from
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.shuffle import derived_seed

# Listed moves always end a game, but a bot could rewrite a free-text answer for ever.
_MOST_FREE_MOVES_RUNNING: Final = 10_000
_WORDS: Final = 2**64


def ready(lineup: Lineup) -> list[bots.Bot | None]:
    """Each opponent's bot, or `None` for "random", which must draw just as the kernel does."""
    game = lineup.setup.game
    return [
        bot if callable(bot) else None if bot == "random" else bots.get(game, bot)
        for bot in lineup.opponents
    ]


class Opposition:
    """Everyone but the learner, in one game. Their luck depends on that game's seed alone."""

    def __init__(self, others: Sequence[bots.Bot | None], learner: int, seed: int) -> None:
        self.learner = learner
        self._luck = _SplitMix(seed)
        seats = seats_from(learner, len(others) + 1)[1:]
        self._seated = {
            seat: (bot, Random(derived_seed(seed, f"bot {seat}")))
            for seat, bot in zip(seats, others, strict=True)
            if bot is not None
        }

    def play(self, node: Node) -> Node:
        """Play until it is the learner's turn, or the game is over."""
        free_moves = 0
        while (seat := node.seat) is not None and seat != self.learner:
            if seat not in self._seated:
                actions = sorted(node.moves())
                node = node.after(actions[self._luck.below(len(actions))])
                continue
            move, node = self._ask_bot(node, seat)
            free_moves = free_moves + 1 if node.setup.game.is_free_move(move) else 0
            if free_moves > _MOST_FREE_MOVES_RUNNING:
                raise _failure(seat, "It would not finish its turn.")
        return node

    def _ask_bot(self, node: Node, seat: int) -> tuple[Any, Node]:
        (bot, rng), moves = self._seated[seat], node.setup.game.legal_moves(node.state, seat)
        try:
            move = bot(node.view(seat), moves, rng)
        except Exception as error:
            raise _failure(seat, f"It raised {type(error).__name__}: {error}") from error
        try:
            return move, node.after_move(move)
        except IllegalMove as refusal:
            raise _failure(seat, f"It played an illegal move. {refusal}") from refusal


def _failure(seat: int, problem: str) -> SetupError:
    return SetupError(f"The opponent in seat {seat} failed. {problem}", code="bad_opponent")


class _SplitMix:
    """The SplitMix64 generator, which the kernel's random player uses."""

    def __init__(self, seed: int) -> None:
        self._state = seed % _WORDS

    def below(self, count: int) -> int:
        word = self._state = (self._state + 0x9E3779B97F4A7C15) % _WORDS
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORDS
        word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORDS
        return ((word ^ word >> 31) >> 32) * count >> 32
