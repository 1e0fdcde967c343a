"""Bots play a whole game of each, and the judge scores Polish answers as people type them."""

import argparse
import io
import random
import sys
from collections.abc import Sequence
from typing import Any

import boardrules as br
from boardrules import bots, planetaire, rakieta

NAMES = ["Ola", "Jan", "Ewa"]
OPENING = 6
TYPED = [  # the fields 1, 2, 3 and ROCKET, for the category "animals"
    ["kot", "pies", "koń", "żółw"],
    ["Kotek", "krowa", "mysz", "pieski"],
    ["psy", "krowy", "zolw", "myszka"],
]


def watch(title: str, state: Any, in_full: bool) -> None:
    """Let greedy bots play any game to its end, and tell how it began and ended."""
    print(f"\n=== {title} ===\n")
    bot, rng = bots.get(state.game, "greedy"), random.Random(0)
    seen: list[br.Event] = []
    while not br.is_over(state):
        seat = br.to_move(state)[0]
        move = bot(br.observe(state, seat), br.legal_moves(state, seat), rng)
        state, events = br.step(state, move, seat)
        seen += filter(None, (event.seen_by(None) for event in events))
    story = [e for e in seen if not isinstance(e, planetaire.TurnBegan | rakieta.HandedIn)]
    for event in story if in_full else story[:OPENING]:
        tell(event)
    if not in_full:
        print(f"... and {len(story) - OPENING - 2} more events, which --full shows ...")
        print(*(br.say(event, names=NAMES) for event in story[-2:]), sep="\n")
    totals = zip(NAMES, br.score(state), strict=False)
    print("Final score:", ", ".join(f"{name} {points}" for name, points in totals))


def tell(event: br.Event) -> None:
    print(br.say(event, names=NAMES))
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="tell every move of both games")
    in_full = parser.parse_args().full
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has Polish letters
    watch("Planetaire: The Grand Tour", planetaire.new_game(2, seed=7), in_full)
    watch("Rakieta imprezowa", rakieta.new_game(3, seed=7), in_full)
    keep_score(TYPED)
