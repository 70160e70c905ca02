#!/usr/bin/env python3
"""Run fzn-csp beside a peer on one instance of each family of the public MiniZinc benchmarks.

CHECKOUT is of MiniZinc/minizinc-benchmarks. Each solver runs on one thread, once by the model's
annotation and once in free search, and is killed at the limit of CPU time. To finish is to prove
the optimum, to prove that there is no solution, or to solve a satisfaction problem.
Exits with 1 if two results contradict each other, or the peer refutes a solution of ours.
"""

import argparse
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from solvers import FLATTENING_SECONDS, SOLVED, executable, is_proved, run

MODES = {"annotated": [], "free": ["-f"]}
GOAL = re.compile(r"\b(minimize|maximize) (\S+);\s*$")


@dataclass
class Result:
    is_finished: bool
    # Lower is better. It is 0 for any solution of a satisfaction problem.
    cost: int | None
    seconds: float
    last_solution: str

    def __str__(self) -> str:
        cost = "-" if self.cost is None else self.cost
        return f"{cost:>10} {f'{self.seconds:5.2f}' if self.is_finished else '    -'}"

    def beats(self, other: "Result") -> bool:
        return self.cost is not None and (other.cost is None or self.cost < other.cost)


def instance(family: Path, rank: int) -> list[Path]:
    """The first model with the data file of this rank by size, or else the model of that rank."""

    def ranked(paths: list[Path]) -> Path:
        by_size = sorted(paths, key=lambda path: (path.stat().st_size, path))
        return by_size[min(rank, len(paths) - 1)]

    models = [path for path in sorted(family.glob("*.mzn")) if "solve" in path.read_text("latin-1")]
    data = list(family.rglob("*.dzn"))
    if not models:
        return []
    return [models[0], ranked(data)] if data else [ranked(models)]


def flatten(config: Path, files: list[Path], flat: Path) -> bool:
    if not flat.exists():
        command: list[str | Path] = ["minizinc", "-c", "-O-", "--solver", config, *files]
        text = run([*command, "--output-fzn-to-stdout"], FLATTENING_SECONDS)[0]
        if goal := GOAL.search(text[-300:]):
            # The objective is printed only if the model's output needs it.
            declared = rf"^(var [^;]*: {re.escape(goal[2])})\b(?![^;]*output_var)"
            text = re.sub(declared, r"\1 :: output_var", text, count=1, flags=re.MULTILINE)
        flat.write_text(text if "\nsolve " in text else "")
    return flat.stat().st_size > 0


def solve(config: Path, flat: Path, flags: list[str], limit: int) -> Result:
    goal = GOAL.search(flat.read_text()[-300:])
    output, seconds = run([executable(config), *flags, *(["-a"] if goal else []), flat], limit)
    last = output.rpartition(SOLVED)[0].rpartition(SOLVED)[2]
    cost = 0 if SOLVED in output else None
    if goal and (value := re.search(rf"^{re.escape(goal[2])} = (-?\d+);", last, re.MULTILINE)):
        cost = int(value[1]) * (1 if goal[1] == "minimize" else -1)
    return Result(is_proved(output) or (not goal and cost == 0), cost, seconds, last)


def confirm(own: Result, config: Path, flat: Path, limit: int) -> Result:
    """What the peer finds with the values and the cost that our solution shows."""
    text, _, goal = flat.read_text().rpartition("\nsolve ")
    pins: list[tuple[str, str]] = []
    for name, shown in re.findall(r"^(\w+) = (.*);", own.last_solution, re.MULTILINE):
        declared = re.search(rf": {name}\b *::[^=;]*(?:= \[(.*)\])?;", text)
        if declared and "X_INTRODUCED" not in name and "set of" not in shown and "{" not in shown:
            values = shown.rpartition("[")[2].strip("])").split(",")
            pins += zip((declared[1] or name).split(","), map(str.strip, values), strict=False)
    if (objective := GOAL.search(goal)) and own.cost is not None:
        pins.append((objective[2], str(own.cost * (1 if objective[1] == "minimize" else -1))))
    for name, value in pins:
        if re.fullmatch(r"-?\d+|true|false", value):
            text += f"\nconstraint {'bool' if value.isalpha() else 'int'}_eq({name}, {value});"
    with tempfile.NamedTemporaryFile("w", suffix=".fzn") as pinned:
        print(text, "solve satisfy;", file=pinned, flush=True)
        return solve(config, Path(pinned.name), ["-f"], limit)


def summarize(mode: str, pairs: list[tuple[Result, Result]]) -> None:
    ours, theirs = (sum(pair[side].is_finished for pair in pairs) for side in (0, 1))
    rest = [(own, peer) for own, peer in pairs if not own.is_finished and not peer.is_finished]
    better = sum(own.beats(peer) for own, peer in rest)
    worse = sum(peer.beats(own) for own, peer in rest)
    print(
        f"{mode}: of {len(pairs)}, we finish {ours} and the peer {theirs}; of the {len(rest)} that"
        f" neither finishes, our solution is better on {better} and worse on {worse}"
    )


def main() -> int:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("checkout", type=Path)
    flags.add_argument("ours", type=Path, help="the .msc file from fzn-csp --register")
    flags.add_argument("peer", type=Path, help="the peer's .msc file")
    flags.add_argument("--rank", type=int, default=0, help="which instance: 0 is the smallest")
    flags.add_argument("--limit", type=int, default=5, help="CPU seconds for one run")
    flags.add_argument("--only", default="", help="a pattern that the family's name must have")
    flags.add_argument("--keep", type=Path, help="a folder that keeps the flattened models")
    args = flags.parse_args()

    results: dict[str, list[tuple[Result, Result]]] = {mode: [] for mode in MODES}
    contradictions = 0
    with tempfile.TemporaryDirectory() as scratch:
        for family in sorted(args.checkout.glob("[!.]*/")):
            files = instance(family, args.rank) if re.search(args.only, family.name) else []
            name = (args.keep or Path(scratch)) / f"{family.name}.{args.rank}"
            sides = [(args.ours, Path(f"{name}.ours.fzn")), (args.peer, Path(f"{name}.peer.fzn"))]
            if not files or not all(flatten(config, files, flat) for config, flat in sides):
                continue
            row = []
            for mode, search in MODES.items():
                own, peer = (solve(config, flat, search, args.limit) for config, flat in sides)
                results[mode].append((own, peer))
                row += [own, peer]
            checks = [confirm(own, *sides[1], args.limit) for own in row[::2] if own.last_solution]
            clash = any(a.is_finished and b.beats(a) for a in row for b in row)
            clash |= any(check.is_finished and check.cost is None for check in checks)
            contradictions += clash
            doubt = "" if all(check.is_finished for check in checks) else "unconfirmed"
            print(f"{family.name:28}", *row, "CONTRADICTION" if clash else doubt, flush=True)
    for mode, pairs in results.items():
        summarize(mode, pairs)
    return int(contradictions > 0)


if __name__ == "__main__":
    sys.exit(main())
