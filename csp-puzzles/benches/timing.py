"""The CPU time of a whole process."""

import os
import resource
import subprocess

TICK = 0.001
"""A shorter time is noise."""


def timed(command: list[str], limit: int) -> tuple[float, str | None]:
    """The seconds, and the output unless it needed more than the limit. That then counts."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.WIFSIGNALED(status):
        return limit, None
    return max(usage.ru_utime + usage.ru_stime, TICK), output
