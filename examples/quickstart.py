"""Watch bots play a whole game of each, then score a round of Polish answers typed by people."""

import io
import random
import sys
from collections.abc import Sequence
from typing import Any

import boardrules as br
from boardrules import bots, planetaire, rakieta

NAMES = ["Ola", "Jan", "Ewa"]
TYPED = [  # the fields 1, 2, 3 and ROCKET, for the category "animals"
    ["kot", "pies", "koń", "żółw"],
    ["Kotek", "krowa", "mysz", "pieski"],
    ["psy", "krowy", "zolw", "myszka"],
]


def watch(title: str, state: Any) -> None:
    """Let greedy bots play any game to its end, and tell what a spectator learns."""
    print(f"\n=== {title} ===\n")
    bot, rng = bots.get(state.game, "greedy"), random.Random(0)
    while not br.is_over(state):
        seat = br.to_move(state)[0]
        move = bot(br.observe(state, seat), br.legal_moves(state, seat), rng)
        state, events = br.step(state, move, seat)
        for event in events:
            tell(event.seen_by(None))
    totals = zip(NAMES, br.score(state), strict=False)
    print("Final score:", ", ".join(f"{name} {points}" for name, points in totals))


def tell(event: br.Event | None) -> None:
    if event and not isinstance(event, planetaire.TurnBegan | rakieta.HandedIn):
        print(event.sentence(NAMES))
    if isinstance(event, planetaire.RoundScored | rakieta.RoundScored):
        print(f"\n{event.result.text(NAMES)}\n")


def keep_score(sheets: Sequence[Sequence[str]]) -> None:
    print("\n=== Rakieta imprezowa: a Polish round, as typed ===\n")
    verdict = rakieta.judge_sheets(sheets, "pl")
    for first, *others in verdict.same:
        for other in others:
            print(f"{first} = {other} ({', '.join(rakieta.why_same(first, other, 'pl'))})")
    print(f"\n{rakieta.score_round(sheets, verdict).text(NAMES)}")


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has Polish letters
    watch("Planetaire: The Grand Tour", planetaire.new_game(2, seed=7))
    watch("Rakieta imprezowa", rakieta.new_game(3, seed=7))
    keep_score(TYPED)
