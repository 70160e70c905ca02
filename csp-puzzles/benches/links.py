"""Times `puzzle solve` beside cspuz's `run_solver`, on a file with a link on each line."""

import argparse
import os
import resource
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

LIMIT = 5
"""CPU seconds. A run that needs more counts as this."""
TICK = 0.001
"""A shorter time is noise."""


def timed(command: list[str]) -> tuple[float, str | None]:
    """The CPU time of the whole process, and its output unless the limit ended it."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (LIMIT, LIMIT))
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.WIFSIGNALED(status):
        return LIMIT, None
    return max(usage.ru_utime + usage.ru_stime, TICK), output


def main() -> int:
    flags = argparse.ArgumentParser(description=__doc__)
    for name in ("ours", "links", "peer"):
        flags.add_argument(name)
    args = flags.parse_args()
    ratios: dict[str, list[float]] = defaultdict(list)
    finished, disputed = [0, 0], 0
    for link in Path(args.links).read_text(encoding="utf-8").split():
        (own, ours), (other, theirs) = timed([args.ours, "solve", link]), timed([args.peer, link])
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
