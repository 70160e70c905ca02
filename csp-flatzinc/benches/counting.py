#!/usr/bin/env python3
"""Time `fzn-csp --count` on the models in models/count, beside Ganak and Graphillion.

Also times the minesweeper example. All times are CPU seconds on one thread. Ours are of the whole
process, without flattening; a peer's leave out the start of Python. Needs MiniZinc, and pyganak and
graphillion from PyPI. Exits with 1 on a wrong count.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path

MODELS = Path(__file__).parent / "models" / "count"
SIDE = 12
BOARDS = 50

Cell = tuple[int, int]
CELLS = list(product(range(SIDE), range(SIDE)))
EDGES = [
    ((row, column), other)
    for row, column in CELLS
    for other in [(row, column + 1), (row + 1, column)]
    if max(other) < SIDE
]


def ganak(clauses: list[list[int]]) -> int:
    from pyganak import Counter

    counter = Counter()
    counter.add_clauses(clauses)
    return int(counter.count())


def dominoes() -> int:
    clauses = []
    for cell in CELLS:
        covering = [number for number, edge in enumerate(EDGES, 1) if cell in edge]
        clauses += [covering, *([-a, -b] for a, b in combinations(covering, 2))]
    return ganak(clauses)


def kings() -> int:
    def touch(a: Cell, b: Cell) -> bool:
        return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1

    pairs = combinations(enumerate(CELLS, 1), 2)
    return ganak([[-i, -j] for (i, a), (j, b) in pairs if touch(a, b)])


def tours() -> int:
    from graphillion import GraphSet, Universe

    # Row by row is far quicker than the order that it picks itself.
    Universe.set_universe(EDGES, traversal="as-is")
    return int(GraphSet.cycles(is_hamilton=True).len())


PEERS: dict[str, tuple[str, Callable[[], int]]] = {
    "dominoes12": ("Ganak", dominoes),
    "kings12": ("Ganak", kings),
    "tours12": ("Graphillion", tours),
}


def timed(*command: str | Path) -> tuple[str, float]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return output, usage.ru_utime + usage.ru_stime


def peer_seconds(count: Callable[[], int], expected: int) -> float:
    started = time.process_time()
    if (found := count()) != expected:
        sys.exit(f"the peer counts {found}, not {expected}")
    return time.process_time() - started


def compare(solver: str, model: Path, work: Path) -> None:
    expected = re.findall(r"% expect: (\d+)", model.read_text())[0]
    flat = work / "flat.fzn"
    timed("minizinc", "-c", "-O-", "--solver", work / "csp.msc", "--fzn", flat, model)
    output, seconds = timed(solver, "--count", flat)
    if f"solutions={expected}\n" not in output.replace('"', ""):
        sys.exit(f"{model.stem}: expected {expected}, but got\n{output}")
    line = f"{model.stem:16} {int(expected):8.1e} solutions {seconds:7.3f} s"
    if model.stem in PEERS:
        name, count = PEERS[model.stem]
        theirs = peer_seconds(count, int(expected))
        line += f"   {name} {theirs:.2f} s, {theirs / seconds:.1f}× ours"
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solver", type=os.path.abspath, help="fzn-csp")
    parser.add_argument("minesweeper", type=os.path.abspath, help="the built example")
    parser.add_argument("filter", nargs="?", default="", help="part of a model's name")
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as work:
        timed(arguments.solver, "--register", work)
        for model in sorted(MODELS.glob("*.mzn")):
            if arguments.filter in model.stem:
                compare(arguments.solver, model, Path(work))
    times = [1000 * timed(arguments.minesweeper, str(seed))[1] for seed in range(1, BOARDS + 1)]
    median, slowest = statistics.median(times), max(times)
    print(f"minesweeper, {BOARDS} boards: median {median:.0f} ms, slowest {slowest:.0f} ms")


if __name__ == "__main__":
    main()
