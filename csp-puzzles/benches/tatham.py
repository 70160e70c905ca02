"""Times `puzzle generate` beside Simon Tatham's programs, and grades the puzzles of both."""

import argparse
import json
import re
import subprocess
from collections.abc import Callable
from statistics import geometric_mean, median

from timing import timed

LIMIT = 600
SIDE = 10


def cells(description: str, pattern: str = ".") -> list[str]:
    """His descriptions have a lower-case letter for each run of empty cells."""
    found: list[str] = []
    for word in re.findall(pattern, description):
        found += [""] * (ord(word) - ord("a") + 1) if word.islower() else [word]
    return found


def numbers(genre: str) -> Callable[[str], str]:
    def link(description: str) -> str:
        body = "".join({"": "g", "B": "."}.get(it, it) for it in cells(description))
        return f"{genre}/{SIDE}/{SIDE}/{body}"

    return link


def pearls(description: str) -> str:
    kinds = "".join({"": "0", "W": "1", "B": "2"}[it] for it in cells(description))
    triples = (int(kinds[at : at + 3].ljust(3, "0"), 3) for at in range(0, len(kinds), 3))
    return f"mashu/{SIDE}/{SIDE}/" + "".join("0123456789abcdefghijklmnopq"[it] for it in triples)


def killer(description: str) -> str:
    """A letter of the second part counts the edges without a wall before the next wall."""
    _, walls, totals = description.split(",")
    is_open: list[bool] = []
    for letter in walls:
        run = 0 if letter == "_" else min(ord(letter) - ord("a") + 1, 25)
        is_open += [True] * run + [False] * (letter != "z")
    across = [(9 * row + at, 9 * row + at + 1) for row in range(9) for at in range(8)]
    down = [(9 * at + column, 9 * at + 9 + column) for column in range(9) for at in range(8)]
    owners = list(range(81))
    for (one, other), joins in zip(across + down, is_open, strict=False):
        if joins:
            owners = [owners[one] if it == owners[other] else it for it in owners]
    names = [f"R{cell // 9 + 1}C{cell % 9 + 1}" for cell in range(81)]
    cages = [
        {"value": total, "cells": [names[it] for it in range(81) if owners[it] == owners[cell]]}
        for cell, total in enumerate(cells(totals, r"\d+|[a-z]"))
        if total
    ]
    return json.dumps({"size": 9, "grid": [[{}] * 9] * 9, "killercage": cages})


JOBS: list[tuple[str, str, Callable[[str], str], str]] = [
    ("loopy", "10x10t0dh", numbers("slither"), "slither"),
    ("pearl", "10x10dt", pearls, "mashu"),
    ("lightup", "10x10b20s4d1", numbers("akari"), "akari"),
    ("singles", "10x10dk", lambda it: f"hitori/{SIDE}/{SIDE}/{it}", "hitori"),
    ("filling", "10x10", numbers("fillomino"), "fillomino"),
    ("solo", "3x3kdadki", killer, "sudoku --rules killer"),
]
"""His program and its settings, how to read its puzzles, and what we are asked for."""


def median_grade(ours: str, puzzles: list[str]) -> float:
    def grade(puzzle: str) -> float:
        command = [ours, "grade", "--json", "-"]
        done = subprocess.run(command, input=puzzle, capture_output=True, text=True, check=True)
        return float(json.loads(done.stdout)["grade"])

    return median(map(grade, puzzles))


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("ours")
    flags.add_argument("programs", nargs="*", help="only these of his")
    flags.add_argument("--count", default="400")
    args = flags.parse_args()
    print(f"{'':8} {'his ms':>8} {'ours':>8} {'speed-up':>9} {'his grade':>10} {'ours':>7}")
    ratios = []
    for program, settings, read, order in JOBS:
        if args.programs and program not in args.programs:
            continue
        his, games = timed([f"sgt-{program}", "--generate", args.count, f"{settings}#1"], LIMIT)
        ask = [args.ours, "generate", *order.split(), "--count", args.count]
        own, links = timed([*ask, "--seed", "1", "--threads", "1"], LIMIT)
        assert games and links
        both = [read(it.partition(":")[2]) for it in games.split()], links.split()
        grades = [median_grade(args.ours, puzzles) for puzzles in both]
        ratios.append(his / own)
        each = 1000 / int(args.count)
        print(
            f"{program:8} {his * each:8.1f} {own * each:8.1f} {his / own:8.2f}×"
            f" {grades[0]:10.1f} {grades[1]:7.1f}"
        )
    print(f"geometric mean {geometric_mean(ratios):.2f}×")


if __name__ == "__main__":
    main()
