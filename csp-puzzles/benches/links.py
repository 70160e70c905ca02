"""Times `puzzle solve` beside cspuz's `run_solver`, on a file with a link on each line."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from timing import timed

LIMIT = 5
"""CPU seconds. A run that needs more counts as this."""


def main() -> int:
    flags = argparse.ArgumentParser(description=__doc__)
    for name in ("ours", "links", "peer"):
        flags.add_argument(name)
    args = flags.parse_args()
    ratios: dict[str, list[float]] = defaultdict(list)
    finished, disputed = [0, 0], 0
    for link in Path(args.links).read_text(encoding="utf-8").split():
        own, ours = timed([args.ours, "solve", link], LIMIT)
        other, theirs = timed([args.peer, link], LIMIT)
        finished = [finished[0] + (ours is not None), finished[1] + (theirs is not None)]
        if ours and theirs and ("\nunique" in ours) != ("Status: Unique" in theirs):
            disputed += 1
            print(f"the verdicts differ on {link}")
        for group in ("all", link.partition("?")[2].partition("/")[0]):
            ratios[group].append(other / own)
    for group, each in sorted(ratios.items()):
        print(f"{group:12} {len(each):4} {geometric_mean(each):6.2f}×")
    print(f"we finish {finished[0]}, and the peer {finished[1]}")
    return int(disputed > 0)


if __name__ == "__main__":
    sys.exit(main())
