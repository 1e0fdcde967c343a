"""Games in which every seat is `swift`. They are played on the kernel, with the same results."""

from collections.abc import Iterator, Sequence

from boardrules.core.kernels import has_kernel, kernel_of
from boardrules.simulation._arms import Arm
from boardrules.simulation._games.play import Ending


def runs_on_kernel(arm: Arm) -> bool:
    return all(entrant.bot == "swift" for entrant in arm.lineup) and has_kernel(arm.game)


def swift_endings(arm: Arm, seeds: Sequence[int]) -> Iterator[Ending]:
    kernel, everyone = kernel_of(arm.game), range(len(seeds))
    arena = kernel.Arena(len(arm.lineup), arm.rules, len(seeds))
    arena.start(everyone, seeds)
    moves = arena.play(kernel.BOTS.index("swift")).tolist()
    rounds, capped_rounds = (column.tolist() for column in arena.rounds())
    scores = arena.scores().tolist()
    for index, outcome in enumerate(arena.outcomes(everyone)):
        yield Ending(
            moves=moves[index],
            rounds=rounds[index],
            capped_rounds=capped_rounds[index],
            capped=outcome.capped,
            reason=outcome.reason,
            scores=tuple(scores[index]),
            winners=outcome.winners,
        )
