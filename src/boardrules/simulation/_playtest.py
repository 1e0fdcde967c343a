"""`playtest`: what a designer asks of a set of rules, and what is wrong with them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from itertools import chain, pairwise
from typing import Any, Final, Literal, TypeAlias, cast

from attrs import evolve, field, frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted
from boardrules.core.registry import resolve
from boardrules.kernel import can_run
from ._arms import Arm, Entrant, Entry, arm_of, repeated, with_changes
from ._experiments import OnProgress, listener
from ._figures import Estimate, Sums, parts_of_a_win
from ._games import GIVEN_UP, Plan, move_types, plan_of, runs_on_kernel
from ._reports import json_of, rules_in_brief, run_fields, text_of, with_interval
from ._rows import CountedRow, Row
from ._workers import rows_of

Code: TypeAlias = Literal["unwinnable", "stalls", "seat_advantage", "dead_card", "unused_move"]

METRICS: Final = {
    "moves": ("Moves a game", 1, "f", ""),
    "rounds": ("Rounds a game", 2, "f", ""),
    "branching": ("Legal moves at a move", 2, "f", ""),
    "decisions": ("Moves with a choice", 1, "%", ""),
    "lead_changes": ("Lead changes a game", 2, "f", ""),
    "comebacks": ("Comebacks", 1, "%", ""),
    "first_seat_advantage": ("First-seat advantage", 1, "%", "+"),
    "ties": ("Ties", 1, "%", ""),
    "capped_rounds": ("Rounds cut short", 1, "%", ""),
    "skill": ("Skill", 1, "%", "+"),
}
"""Each metric's title, and the decimals, type and sign with which it is written."""

_MOST_STALLED = 0.05
_MOST_ADVANTAGE = 0.10
_ENOUGH_BANS = 15
_KERNEL_GAMES, _OTHER_GAMES, _TRIAL_GAMES = 1000, 100, 200
_GAVE_UP = "These rules drag on, so the run was cut short, and skill was not measured"
_KERNEL_SPEED = 400
"""About how many moves the kernel plays in the time of one ordinary move."""


@frozen(kw_only=True)
class Problem:
    """Something that is wrong with a set of rules. `str(problem)` is its sentence."""

    code: Code
    """What kind of problem it is."""
    subject: str | int | None = None
    """The card's id, the move's name or the seat that it is about."""
    sentence: str
    """What is wrong, with the evidence."""

    def __str__(self) -> str:
        return self.sentence


@frozen(kw_only=True)
class CardFigures:
    """What one card did."""

    laid: Estimate
    """How many times in a game it is put on a table."""
    edge: Estimate
    """How much more often than the average seat one that was dealt it goes out in that round."""


@frozen(kw_only=True)
class Playtest:
    """How a set of rules plays. `str(playtest)` is a report."""

    game: AnyGame
    """The game or variant that was played."""
    rules: Any
    """The `Rules` by which it was played."""
    players: int
    """The seats at the table."""
    bot: str
    """The name of the bot in every seat."""
    seed: int
    """The seed of the run."""
    games: int
    """How many games the figures rest on."""
    gave_up: bool
    """Whether the rules never end, so that the run stopped early and did not measure skill."""
    problems: tuple[Problem, ...]
    """What is wrong with the rules, worst first."""
    metrics: Mapping[str, Estimate] = field(hash=False)
    """The figures of a whole game, such as `"moves"`, `"comebacks"` and `"skill"`."""
    wins: tuple[Estimate, ...]
    """Each seat's share of the games, with a tie divided among the sides in it."""
    lengths: Mapping[int, int] = field(hash=False)
    """How many games took each number of moves, rounded down to two significant digits."""
    moves: Mapping[str, Estimate] = field(hash=False)
    """How often each type of move, or house move, is played in a game."""
    cards: Mapping[str, CardFigures] = field(hash=False)
    """The figures of each card, by its id. It is empty for a game with no cards to lay."""

    def __str__(self) -> str:
        metrics = [
            [style[0], with_interval(self.metrics[name], *style[1:])]
            for name, style in METRICS.items()
        ]
        seats = [["Seat", "Wins"]]
        seats += [[str(seat), with_interval(wins, 1, "%")] for seat, wins in enumerate(self.wins)]
        moves = [["Move", "Played a game"]]
        moves += [[name, with_interval(n, 2)] for name, n in self.moves.items() if n.mean]
        cards = [["Card", "Laid a game", "Edge"]] if self.cards else []
        for name, card in self.cards.items():
            cards.append([name, with_interval(card.laid, 2), with_interval(card.edge, 1, "%", "+")])
        found = [f"{problem.code}: {problem}" for problem in self.problems]
        return text_of(
            heading_of(self), cards, moves, seats, metrics, notes=found or ["No problems found."]
        )

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names, as in `Report.to_json`."""
        return json_of("playtest", run_fields(self), indent)


def heading_of(found: Playtest) -> list[str]:
    table = f"{found.game.name}, {counted(found.players, 'player')}, seed {found.seed}"
    return [
        f"{table}: {counted(found.games, 'game')} played by {found.bot}",
        f"Rules: {rules_in_brief(found.game, found.rules)}",
        *[_GAVE_UP] * found.gave_up,
    ]


def playtest(
    game: AnyGame | str,
    players: int,
    *,
    rules: object = None,
    bot: Entry | None = None,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Playtest:
    """Let one bot play in every seat, measure the game, and report what is wrong with it.

    `bot` is as in `simulate`: by default `"swift"` where the kernel can run, and else `"greedy"`.
    `games` is by default 1,000 on the kernel and 100 off it. Each deal is played a second time,
    against careless copies of the bot, to measure skill. Rules that never end are given up after a
    few games. The other arguments are as for `simulate`.

    >>> from boardrules import planetaire
    >>> rules = planetaire.Rules(comets=0, planets_to_win=3)
    >>> found = playtest("planetaire", 2, rules=rules, bot="greedy", games=5, workers=1)
    >>> print(found.problems[0])
    Halley can never be laid: a table holds no comets.
    """
    plan = plan_for(resolve(game), players, rules, bot, games, seed)
    with closing(rows_of(plan, workers, executor)) as rows:
        return run_playtest(plan, rows, listener(on_progress, "on_progress"))


def plan_for(
    game: AnyGame, players: int, rules: object, bot: Entry | None, games: int | None, seed: int
) -> Plan:
    """A game of each deal between equals, and one in which only one side takes care."""
    lineup = repeated(game, [_sensible_bot(game) if bot is None else bot], players)
    equals = evolve(arm_of(game, lineup, rules), is_counted=True)
    careless = Entrant(f"careless {lineup[0].name}", lineup[0].bot, is_careless=True)
    careful = game.playtesting.side_of(0, equals.rules) if len(lineup) > 1 else ()
    mixed = tuple(entrant if seat in careful else careless for seat, entrant in enumerate(lineup))
    if games is None:
        games = _KERNEL_GAMES if runs_on_kernel(equals) else _OTHER_GAMES
    return plan_of([equals, evolve(equals, lineup=mixed)], games, seed)


def run_playtest(
    plan: Plan,
    rows: Iterator[Row] | None,
    on_progress: Callable[[int, int], object],
    *,
    effort: float = 1,
) -> Playtest:
    """Add up the plan's `rows`, unless a trial shows that the games would hardly end.

    Then, or if there are no `rows`, only the first games are played. On the kernel, `effort` scales
    the moves that they and the trial may take.
    """
    arm, trial = plan.arms[0], _trial(plan, effort)
    is_endless = not trial.ends_well and (trial.capped_games > 0 or trial.mostly_stalls)
    is_same_run = (trial.arm.rules, trial.arm.lineup) == (arm.rules, arm.lineup)
    if is_endless and is_same_run and trial.games <= plan.deals:
        sample = trial
    else:
        sample = _Sample(arm)
        if rows is None or is_endless:
            deals = _limited(evolve(plan, arms=plan.arms[:1]) if is_endless else plan, effort)
        else:
            deals = _by_deal(plan, rows)
        for deal in deals:
            sample.add(*deal)
            on_progress(sample.games, plan.deals)
    if sample.games != plan.deals or sample is trial:
        on_progress(sample.games, sample.games)
    return sample.playtest(plan.seed, is_endless, tuple(_problems(sample, trial)))


def _sensible_bot(game: AnyGame) -> str:
    return "swift" if can_run(game) else "greedy"


def _trial(plan: Plan, effort: float) -> "_Sample":
    """Games by a sensible bot under the default caps, until they show that the rules can end."""
    arm = plan.arms[0]
    game, defaults = arm.game, arm.game.rules_type()
    rules = with_changes(arm.rules, {cap: getattr(defaults, cap) for cap in game.playtesting.caps})
    lineup = arm.lineup
    with suppress(SetupError):  # Only the caller's own bot can play by these rules.
        lineup = arm_of(game, repeated(game, [_sensible_bot(game)], len(lineup)), rules).lineup
    trial = _Sample(evolve(arm, rules=rules, lineup=lineup))
    for deal in _limited(plan_of([trial.arm], _TRIAL_GAMES, plan.seed), effort):
        trial.add(*deal)
        if trial.ends_well:
            break
    return trial


def _limited(plan: Plan, effort: float) -> Iterator[tuple[Row, ...]]:
    """The plan's first deals, played here, until they have taken half the longest game's moves."""
    most = plan.arms[0].game.playtesting.longest_game
    if runs_on_kernel(plan.arms[0]):
        most = round(most * _KERNEL_SPEED * effort)
    if _proof_of_no_win(plan.arms[0]):  # There is no ending to wait for.
        most //= 4
    plan = evolve(plan, arms=tuple(evolve(arm, most_moves=most) for arm in plan.arms))
    # The kernel plays a whole batch before its first row, so batches start small and double.
    moves, edges = 0, [0, *(len(plan.arms) << power for power in range(plan.deals.bit_length()))]
    batches = (plan.play(range(*ends)) for ends in pairwise([*edges, plan.games]))
    for deal in _by_deal(plan, chain.from_iterable(batches)):
        yield deal
        moves += sum(row.moves for row in deal)
        if moves >= most / 2:
            return


def _by_deal(plan: Plan, rows: Iterator[Row]) -> Iterator[tuple[Row, ...]]:
    return zip(*[rows] * len(plan.arms), strict=True)


class _Sample:
    """The running sums over a play-test's games."""

    def __init__(self, arm: Arm) -> None:
        game, players = arm.game, len(arm.lineup)
        self.arm = arm
        self.sides = [game.playtesting.side_of(seat, arm.rules) for seat in range(players)]
        self.games = self.outright_wins = self.capped_games = self.given_up = 0
        self.sums = defaultdict[str, Sums](Sums)
        self.branching, self.decisions, self.capped, self.skill = Sums(), Sums(), Sums(), Sums()
        self.wins = [Sums() for _ in range(players)]
        self.lengths = Counter[int]()
        self.moves = {
            name: Sums() for name in (*move_types(game).values(), *game.variant.extra_moves)
        }
        self.cards = game.playtesting.cards.copies if game.playtesting.cards else ()
        self.laid, self.edges = [Sums() for _ in self.cards], [Sums() for _ in self.cards]
        self.forbidden = Counter[str]()
        self.hands_dealt = self.hands_out = 0
        self._parts = parts_of_a_win(players)
        self._side_bits = {sum(1 << seat for seat in side) for side in self.sides}

    @property
    def mostly_stalls(self) -> bool:
        return self.capped.total > self.capped.whole / 2

    @property
    def ends_well(self) -> bool:
        return self.outright_wins > 0 and not self.mostly_stalls

    def add(self, row: Row, against_careless: Row | None = None) -> None:
        counts, winners = cast(CountedRow, row).counts, row.winners
        self.games += 1
        self.outright_wins += bool(winners) and not row.capped
        self.capped_games += row.capped
        self.given_up += row.reason == GIVEN_UP.reason
        self.lengths[row.moves - row.moves % 10 ** max(len(str(row.moves)) - 2, 0)] += 1
        for name, value in self._figures_of(row, counts.leaders).items():
            self.sums[name].add(value)
        self.branching.add(counts.listed, row.moves)
        self.decisions.add(counts.decisions, row.moves)
        self.capped.add(row.capped_rounds, row.rounds)
        for wins, side in zip(self.wins, self.sides, strict=True):
            wins.add(self._share(winners, side))
        for name, played in self.moves.items():
            played.add(counts.moves.get(name, 0))
        for laid, times in zip(self.laid, counts.laid, strict=True):
            laid.add(times)
        for edge, went_out, dealt in zip(self.edges, counts.went_out, counts.dealt, strict=True):
            edge.add(went_out, dealt)
        self.forbidden.update(counts.forbidden)
        self.hands_dealt += counts.rounds_dealt * len(self.sides)
        self.hands_out += counts.rounds_gone_out
        if against_careless:
            self._add_skill(row, against_careless)

    def _figures_of(self, row: Row, leaders: Sequence[int]) -> dict[str, int]:
        winners = row.winners
        sole_leaders = [seats for seats in leaders if seats in self._side_bits]
        has_half_way = bool(winners) and len(leaders) > 1
        half_way = leaders[(len(leaders) - 1) // 2] if has_half_way else 0
        return {
            "moves": row.moves,
            "rounds": row.rounds,
            "lead_changes": sum(before != after for before, after in pairwise(sole_leaders)),
            "comebacks": has_half_way and not any(half_way >> seat & 1 for seat in winners),
            "first_seat_advantage": len(self.sides) * (0 in winners) - len(winners),
            "ties": len({self.sides[seat] for seat in winners}) > 1,
        }

    def _add_skill(self, row: Row, mixed: Row) -> None:
        if len(self.sides) == 1:  # In solitaire the two bots play the same deal, each alone.
            self.skill.add(len(row.winners), len(row.winners) + len(mixed.winners))
        elif mixed.winners:
            careful = [seat for seat, bot in enumerate(mixed.bots) if bot == row.bots[seat]]
            self.skill.add(self._share(mixed.winners, careful), self._parts)

    def _share(self, winners: Sequence[int], seats: Sequence[int]) -> int:
        """How many parts of a win go to these seats."""
        return self._parts * sum(seat in winners for seat in seats) // (len(winners) or 1)

    def fair_share(self, seat: int) -> float:
        return len(self.sides[seat]) / len(self.sides)

    def playtest(self, seed: int, gave_up: bool, problems: tuple[Problem, ...]) -> Playtest:
        sums, players = self.sums, len(self.sides)
        most = (players - 1) / players
        metrics = {
            **{name: sums[name].mean() for name in ("moves", "rounds", "lead_changes")},
            **{name: sums[name].rate() for name in ("comebacks", "ties")},
            "branching": self.branching.mean(),
            "decisions": self.decisions.rate(),
            "first_seat_advantage": sums["first_seat_advantage"].rate(players, -most, most),
            "capped_rounds": self.capped.rate(),
            "skill": self.skill.rate(less=self.fair_share(0) if players > 1 else 0.5),
        }
        going_out = self.hands_out / (self.hands_dealt or 1)
        return Playtest(
            game=self.arm.game,
            rules=self.arm.rules,
            players=players,
            bot=self.arm.lineup[0].name,
            seed=seed,
            games=self.games,
            gave_up=gave_up,
            problems=problems,
            metrics={name: metrics[name] for name in METRICS},
            wins=tuple(wins.rate(self._parts) for wins in self.wins),
            lengths=dict(sorted(self.lengths.items())),
            moves={name: played.mean() for name, played in self.moves.items()},
            cards={
                card: CardFigures(laid=laid.mean(), edge=edge.rate(less=going_out))
                for card, laid, edge in zip(self.cards, self.laid, self.edges, strict=True)
            },
        )


# What is wrong with the rules.


def _problems(sample: _Sample, trial: _Sample) -> Iterator[Problem]:
    game, rules, players = sample.arm.game, sample.arm.rules, len(sample.sides)
    if not sample.outright_wins and (evidence := _why_unwinnable(trial)):
        yield Problem(code="unwinnable", sentence=evidence)
    # Under a very high cap, a round that stalls may be given up before the cap ends it.
    if evidence := _how_it_stalls(trial if sample.given_up and not sample.capped.whole else sample):
        yield Problem(code="stalls", sentence=evidence)
    for seat in range(players):
        if evidence := _advantage_of(seat, sample):
            yield Problem(code="seat_advantage", subject=seat, sentence=evidence)
    if cards := game.playtesting.cards:
        for card, evidence in {**_banned(sample), **cards.dead(players, rules)}.items():
            yield Problem(code="dead_card", subject=card, sentence=evidence)
    for name in game.variant.extra_moves:
        if not sample.moves[name].total:
            evidence = (
                f"The bot never played {name} in {counted(sample.games, 'game')}, "
                "so the figures say nothing about that move."
            )
            yield Problem(code="unused_move", subject=name, sentence=evidence)


def _why_unwinnable(trial: _Sample) -> str | None:
    if trial.outright_wins:
        return None
    proof = _proof_of_no_win(trial.arm)
    # Stalled rounds may be all that made the game too long to finish.
    if (
        not proof
        and trial.given_up
        and trial.mostly_stalls
        and not (proof := _ban_on_winning(trial))
    ):
        return None
    played = f"{counted(trial.games, 'game')} and {trial.sums['moves'].total:,} moves"
    caps = ", even with the caps at their defaults" if trial.arm.game.playtesting.caps else ""
    return f"No game was won outright in {played}{caps}. {proof or ''}".rstrip()


def _ban_on_winning(trial: _Sample) -> str | None:
    """The proof, if no game can be won without cards that a house rule kept off the table."""
    cards, banned = trial.arm.game.playtesting.cards, _banned(trial, at_least=1)
    if not cards or not banned:
        return None
    rules = with_changes(trial.arm.rules, {f"{cards.option}.{card}": 0 for card in banned})
    if not _proof_of_no_win(evolve(trial.arm, rules=rules)):
        return None
    return "A house rule forbade every laying of cards without which no one can win."


def _proof_of_no_win(arm: Arm) -> str | None:
    if "finish" in arm.game.variant.hooks:  # The variant has an ending of its own.
        return None
    return arm.game.playtesting.why_unwinnable(len(arm.lineup), arm.rules)


def _how_it_stalls(sample: _Sample) -> str | None:
    share, rounds = sample.capped.rate(), sample.capped.whole
    is_sure = share.low > _MOST_STALLED and _is_no_fluke(share.mean, rounds, _MOST_STALLED, 100)
    if is_sure or (sample.given_up and share.mean > _MOST_STALLED):
        written = with_interval(share, 1, "%")
        return f"A cap ended {sample.capped.total:,} of {rounds:,} rounds: {written}."
    return None


def _advantage_of(seat: int, sample: _Sample) -> str | None:
    players, fair = len(sample.sides), sample.fair_share(seat)
    wins = sample.wins[seat].rate(parts_of_a_win(players))
    if wins.low < fair + _MOST_ADVANTAGE or not _is_no_fluke(
        wins.mean, sample.games, fair, 10_000 * players
    ):
        return None
    return (
        f"Seat {seat} won {with_interval(wins, 1, '%')} of {counted(sample.games, 'game')}, "
        f"where its share is {fair:.0%}."
    )


def _banned(sample: _Sample, at_least: int = _ENOUGH_BANS) -> dict[str, str]:
    return {
        card: f"{card} was never laid: a house rule forbade it in {rounds} rounds."
        for card, laid in zip(sample.cards, sample.laid, strict=True)
        if not laid.total and (rounds := sample.forbidden[card]) >= at_least
    }


def _is_no_fluke(share: float, trials: int, chance: float, one_in: int) -> bool:
    """Whether luck would give so high a share less than once in `one_in` (Chernoff's bound).

    An interval alone is not enough: one in forty lies wholly above the truth.
    """
    outcomes = ((share, chance), (1 - share, 1 - chance))
    surprise = sum(seen * math.log(seen / due) for seen, due in outcomes if seen > 0)
    return share > chance and trials * surprise > math.log(one_in)
