"""Running a FlatZinc solver under a limit of CPU time."""

import os
import re
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

FLATTENING_SECONDS = 30
SOLVED, COMPLETE, UNSATISFIABLE = "-" * 10, "=" * 10, "=====UNSATISFIABLE====="


def executable(config: Path) -> str:
    """The program that a .msc file names."""
    # MiniZinc allows trailing commas, so a configuration need not be JSON.
    named: str = re.findall(r'"executable"\s*:\s*"(.*?)"', config.read_text())[0]
    return shutil.which(config.parent / named) or named


def run(command: list[str | Path], seconds: int) -> tuple[str, float]:
    """The output of a command that gets so much CPU time, and how much it took."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    with tempfile.TemporaryFile("w+", errors="replace") as out:
        process = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL, preexec_fn=cap)
        usage = os.wait4(process.pid, 0)[2]
        out.seek(0)
        return out.read(), usage.ru_utime + usage.ru_stime


def is_proved(output: str) -> bool:
    """Whether the search ran to its end."""
    return COMPLETE in output or UNSATISFIABLE in output
