#!/usr/bin/env python3
"""Time fzn-csp beside peers on other people's models and puzzles, which published/ lists.

hobbyist: all solutions or the proved optimum. CHECKOUT is of hakank/hakank.
pencil:   solving and proving unique. CHECKOUT is of SmilingWayne/puzzlekit-dataset.

We run once. Each peer gets the better of its default and its free search. Times are CPU seconds
without flattening, and a run that does not finish counts as the limit.
Exits with 1 if one of our answers is wrong.
"""

import argparse
import csv
import json
import math
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pencil
from solvers import FLATTENING_SECONDS, SOLVED, executable, is_proved, run

LISTS = Path(__file__).parent / "published"


@dataclass
class Case:
    name: str
    files: list[Path]
    flags: list[str]
    own_flags: list[str]
    is_right: Callable[[str], bool]


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def hobbyists_models(checkout: Path, _: Path) -> Iterator[Case]:
    def is_right(expected: str, output: str) -> bool:
        costs = re.findall(r"mzn-stat: objective=(-?\d+)", output)
        return expected == (
            f"optimum {costs[-1]}" if costs else f"{output.count(SOLVED)} solutions"
        )

    for row in table(LISTS / "hobbyist.tsv"):
        name, expected = row["model"], row["answer"]
        flags = [] if expected.startswith("optimum") else ["-a"]
        model = checkout / "minizinc" / f"{name}.mzn"
        yield Case(name, [model], flags, ["-f", "-s"], partial(is_right, expected))


def pencil_puzzles(checkout: Path, scratch: Path) -> Iterator[Case]:
    def is_right(expected: list[int], output: str) -> bool:
        found = re.findall(r"^answer = .*\[(.*)\]", output, re.MULTILINE)
        digits = [text.replace("false", "0").replace("true", "1") for text in found]
        return [list(map(int, text.split(","))) for text in digits] == [expected]

    for row in table(LISTS / "pencil" / "puzzles.tsv"):
        genre, data = row["genre"], scratch / "data.json"
        source = checkout / "assets" / "data" / genre / f"{genre}_dataset.json"
        puzzle = json.loads(source.read_text(encoding="utf-8"))["data"][row["id"]]
        data.write_text(json.dumps(pencil.data(genre, puzzle["problem"])))
        files = [LISTS / "pencil" / f"{genre.lower()}.mzn", data]
        expected = pencil.answer(genre, puzzle["solution"])
        yield Case(f"{genre} {row['id']}", files, ["-a"], [], partial(is_right, expected))


def fastest(
    config: Path, case: Case, searches: list[list[str]], limit: int, flat: Path
) -> tuple[float, str]:
    """The time and output of the quickest run that finishes, or an infinite time if none does."""
    flat.unlink(missing_ok=True)
    flags: list[str | Path] = ["-c", "-O-", "--solver", config, "--fzn", flat]
    run(["minizinc", *flags, *case.files], FLATTENING_SECONDS)
    if not flat.exists():
        print(f"{case.name} does not flatten for {config}", file=sys.stderr)
        return math.inf, ""
    runs = [run([executable(config), *case.flags, *search, flat], limit) for search in searches]
    return min(((time, text) for text, time in runs if is_proved(text)), default=(math.inf, ""))


SUITES = {"hobbyist": hobbyists_models, "pencil": pencil_puzzles}


def main() -> int:
    flags = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    flags.add_argument("suite", choices=SUITES)
    flags.add_argument("checkout", type=Path)
    flags.add_argument("ours", type=Path, help="the .msc file from fzn-csp --register")
    flags.add_argument("peers", type=Path, nargs="+", help="the peers' .msc files")
    flags.add_argument("--limit", type=int, default=5, help="CPU seconds for one run")
    flags.add_argument("--only", default="", help="a pattern that the name must have")
    args = flags.parse_args()

    pairs, wrong = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        flat = Path(scratch, "flat.fzn")
        for case in SUITES[args.suite](args.checkout, Path(scratch)):
            if not re.search(args.only, case.name):
                continue
            if not case.files[0].exists():
                flags.error(f"there is no {case.files[0]}")
            own, output = fastest(args.ours, case, [case.own_flags], args.limit, flat)
            theirs = [fastest(it, case, [[], ["-f"]], args.limit, flat)[0] for it in args.peers]
            is_wrong = math.isfinite(own) and not case.is_right(output)
            wrong += is_wrong
            pairs.append((own, min(theirs)))
            times = (f"{time:7.3f}" for time in [own, *theirs])
            print(f"{case.name:36}", *times, "WRONG" * is_wrong, flush=True)
    if not pairs:
        flags.error(f"no name has {args.only}")
    ours, peers = (sum(math.isfinite(pair[side]) for pair in pairs) for side in (0, 1))
    ratios = [min(peer, args.limit) / min(own, args.limit) for own, peer in pairs]
    print(
        f"Of {len(pairs)}, we finish {ours} with {wrong} wrong, and the peers {peers}."
        f" Speed-up over the fastest peer: {statistics.geometric_mean(ratios):.1f}×"
    )
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
