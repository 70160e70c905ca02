"""Time csp_core beside CP-SAT, from Python and with model building included.

CP-SAT runs in each of its set-ups, and its fastest counts. csp_core runs on one thread with no
settings. Exits with 1 if their answers differ.
"""

import argparse
import gc
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import with_cp_sat
import with_csp
from ortools.sat.python.cp_model import FIXED_SEARCH

# Eight workers are CP-SAT's whole portfolio, which can pay even on fewer cores.
WORKERS = sorted({1, os.cpu_count() or 1, 8})
PORTFOLIOS = [{"num_workers": workers} for workers in WORKERS]
# With more than one worker, CP-SAT 9.15 misses solutions when it enumerates.
ENUMERATING = [
    {"num_workers": 1},
    {"num_workers": 1, "linearization_level": 0, "search_branching": FIXED_SEARCH},
]
# A run is repeated until the runs have taken this long, and the quickest counts.
LEAST_SECONDS = 2

CASES: dict[str, tuple[Callable[[], object], Callable[[Any], object], list[Any]]] = {
    "queens": (with_csp.queens, with_cp_sat.queens, ENUMERATING),
    "queens-iterator": (with_csp.queens_one_by_one, with_cp_sat.queens, ENUMERATING[1:]),
    "magic": (with_csp.magic, with_cp_sat.magic, ENUMERATING),
    "killer": (with_csp.killer, with_cp_sat.killer, ENUMERATING),
    "roster": (with_csp.roster, with_cp_sat.roster, PORTFOLIOS),
    "job-shop": (with_csp.job_shop, with_cp_sat.job_shop, PORTFOLIOS),
    "posting": (with_csp.posting, with_cp_sat.posting, [{}]),
}


@dataclass
class Run:
    answer: object
    wall: float
    cpu: float


def measure(solve: Callable[[], object]) -> Run:
    runs: list[Run] = []
    while sum(run.cpu for run in runs) < LEAST_SECONDS:
        gc.collect()
        wall, cpu = time.perf_counter(), time.process_time()
        answer = solve()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        if isinstance(answer, list) and isinstance(answer[0], list):
            # Solutions may come in any order.
            answer = hash(tuple(sorted(map(tuple, answer))))
        runs.append(Run(answer, wall, cpu))
    return Run(runs[0].answer, min(run.wall for run in runs), min(run.cpu for run in runs))


def compare(name: str) -> bool:
    """Prints a row, and tells whether the answers agree. `None` is an optimum left unproved."""
    solve, solve_in_peer, setups = CASES[name]
    ours, theirs = measure(solve), []
    for setup in setups:
        theirs.append(measure(partial(solve_in_peer, setup)))
        print(f"  CP-SAT {setup}: {theirs[-1].wall:.3f} s, {theirs[-1].cpu:.3f} s of CPU")
    finished = [run for run in theirs if run.answer is not None] or theirs
    wall, cpu = min(run.wall for run in finished), min(run.cpu for run in finished)
    unproved = [
        who for who, run in (("csp_core", ours), ("CP-SAT", finished[0])) if run.answer is None
    ]
    print(
        f"{name}: {ours.wall:.3f} s against {wall:.3f} s, {wall / ours.wall:.2f}× as fast;"
        f" CPU {ours.cpu:.3f} s against {cpu:.3f} s, {cpu / ours.cpu:.2f}×",
        *(f"({who} reached the time limit)" for who in unproved),
        flush=True,
    )
    answers = [run.answer for run in (ours, *theirs) if run.answer is not None]
    return all(answer == answers[0] for answer in answers)


def main() -> int:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("names", nargs="*", help=f"some of: {', '.join(CASES)}")
    names = flags.parse_args().names or list(CASES)
    if unknown := set(names) - set(CASES):
        flags.error(f"there is no case {unknown.pop()}")
    wrong = [name for name in names if not compare(name)]
    if wrong:
        print(f"The answers differ on {', '.join(wrong)}.", file=sys.stderr)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
