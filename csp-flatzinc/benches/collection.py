#!/usr/bin/env python3
"""Run fzn-csp beside a peer on one instance of each family of the public MiniZinc benchmarks.

CHECKOUT is of MiniZinc/minizinc-benchmarks. Each solver runs on one thread, once by the model's
annotation and once in free search, and is killed at the limit of CPU time. To finish is to prove
the optimum, to prove that there is no solution, or to solve a satisfaction problem.
Exits with 1 if two results contradict each other.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

MODES = {"annotated": [], "free": ["-f"]}
FLATTENING_SECONDS = 30
GOAL = re.compile(r"\b(minimize|maximize) (\S+);\s*$")


@dataclass
class Result:
    is_finished: bool
    # Lower is better. It is 0 for any solution of a satisfaction problem.
    cost: int | None
    seconds: float

    def __str__(self) -> str:
        cost = "-" if self.cost is None else self.cost
        return f"{cost:>10} {f'{self.seconds:5.2f}' if self.is_finished else '    -'}"

    def beats(self, other: "Result") -> bool:
        return self.cost is not None and (other.cost is None or self.cost < other.cost)


def instance(family: Path, rank: int) -> list[Path]:
    """The first model with the data file of this rank by size, or else the model of that rank."""

    def ranked(paths: list[Path]) -> Path:
        return sorted(paths, key=lambda path: (path.stat().st_size, path))[
            min(rank, len(paths) - 1)
        ]

    models = [path for path in sorted(family.glob("*.mzn")) if "solve" in path.read_text("latin-1")]
    data = list(family.rglob("*.dzn"))
    if not models:
        return []
    return [models[0], ranked(data)] if data else [ranked(models)]


def flatten(config: Path, files: list[Path], flat: Path) -> bool:
    if flat.exists():
        return flat.stat().st_size > 0
    command: list[str | Path] = ["minizinc", "-c", "-O-", "--solver", config, "--fzn", flat, *files]
    if subprocess.run(
        command, capture_output=True, preexec_fn=lambda: cap(FLATTENING_SECONDS)
    ).returncode:
        flat.write_text("")
    text = flat.read_text("latin-1")
    if goal := GOAL.search(text[-300:]):
        # The objective is printed only if the model's output needs it.
        declared = rf"^(var [^;]*: {re.escape(goal[2])})\b(?![^;]*output_var)"
        flat.write_text(re.sub(declared, r"\1 :: output_var", text, count=1, flags=re.M), "latin-1")
    return bool(text)


def cap(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def solve(config: Path, flat: Path, flags: list[str], limit: int) -> Result:
    # MiniZinc allows trailing commas, so a configuration need not be JSON.
    named = re.findall(r'"executable"\s*:\s*"(.*?)"', config.read_text())[0]
    goal = GOAL.search(flat.read_text("latin-1")[-300:])
    command = [
        shutil.which(config.parent / named) or named,
        *flags,
        *(["-a"] if goal else []),
        flat,
    ]
    with tempfile.TemporaryFile("w+") as out:
        process = subprocess.Popen(
            command, stdout=out, stderr=subprocess.DEVNULL, preexec_fn=lambda: cap(limit)
        )
        usage = os.wait4(process.pid, 0)[2]
        out.seek(0)
        output = out.read()
    solutions = output.rpartition("----------")[0]
    cost = 0 if "----------" in output else None
    if goal and (
        values := re.findall(rf"^{re.escape(goal[2])} = (-?\d+);", solutions, re.MULTILINE)
    ):
        cost = int(values[-1]) * (1 if goal[1] == "minimize" else -1)
    is_proved = "==========" in output or "=====UNSATISFIABLE=====" in output
    return Result(is_proved or (not goal and cost == 0), cost, usage.ru_utime + usage.ru_stime)


def summarize(mode: str, pairs: list[tuple[Result, Result]]) -> None:
    ours, theirs = (sum(pair[side].is_finished for pair in pairs) for side in (0, 1))
    rest = [(own, peer) for own, peer in pairs if not own.is_finished and not peer.is_finished]
    better, worse = (
        sum(own.beats(peer) for own, peer in rest),
        sum(peer.beats(own) for own, peer in rest),
    )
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
            clash = any(a.is_finished and b.beats(a) for a in row for b in row)
            contradictions += clash
            print(f"{family.name:28}", *row, *(["CONTRADICTION"] if clash else []), flush=True)
    for mode, pairs in results.items():
        summarize(mode, pairs)
    return int(contradictions > 0)


if __name__ == "__main__":
    sys.exit(main())
