"""Runs the release's examples, and the programs in its manual, against today's libraries.

It takes the release from git history, and needs a Python in which today's package is installed.
A program must give its results, unless the newest section of CHANGELOG.md says that it breaks:

    <!-- breaks: examples/zebra docs/python.md:16 -->

A program in the manual is named by the line at which its block opens in the release.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

RELEASE = "15df615"
ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "target" / "released"
CRATE = WORK / "tree" / "csp-core"
MANIFEST = """
[package]
name = "released"
edition = "2024"

[workspace]

[dependencies]
csp-core = { path = "../../../../csp-core", features = ["trace-files"] }
fastrand = "2"

[profile.dev]
debug = false
"""
BLOCK = re.compile(r"^```(rust|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)


@dataclass
class Program:
    name: str
    command: list[str]
    # What the manual shows it to print. The others assert their results.
    shown: str | None = None

    def fault(self) -> str | None:
        done = subprocess.run(self.command, cwd=CRATE, capture_output=True, text=True)
        if done.returncode != 0:
            return done.stdout + done.stderr
        if self.shown not in (None, done.stdout):
            return f"It should print\n{self.shown}but prints\n{done.stdout}"
        return None


def unpack() -> None:
    shutil.rmtree(CRATE.parent, ignore_errors=True)
    (CRATE / "src" / "bin").mkdir(parents=True)
    paths = ["README.md", "docs", "csp-core/README.md", "csp-core/examples"]
    archive = subprocess.check_output(["git", "archive", RELEASE, *paths], cwd=ROOT)
    subprocess.run(["tar", "-xm"], input=archive, cwd=CRATE.parent, check=True)
    (CRATE / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", CRATE)


def programs_of(page: Path, name: str) -> Iterator[Program]:
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        language, source, shown = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if language == "python":
            yield Program(f"{name}:{line}", [sys.executable, "-c", source], shown)
        elif "fn main" in source:
            binary = re.sub(r"\W", "_", f"{name}:{line}").lower()
            (CRATE / "src" / "bin" / f"{binary}.rs").write_text(source, encoding="utf-8")
            yield Program(f"{name}:{line}", ["cargo", "run", "--quiet", "--bin", binary], shown)


def programs() -> Iterator[Program]:
    for example in sorted((CRATE / "examples").iterdir()):
        command = ["cargo", "test", "--quiet", "--example", example.stem]
        yield Program(f"examples/{example.stem}", command)
    for page in sorted(CRATE.parent.rglob("*.md")):
        yield from programs_of(page, page.relative_to(CRATE.parent).as_posix())
    # Today's other pages are doctests, but this one lies outside every crate.
    yield from programs_of(ROOT / "README.md", "today/README.md")


def listed_breaks() -> set[str]:
    newest = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("\n## ")[1]
    return set(" ".join(re.findall(r"<!-- breaks: (.*?) -->", newest)).split())


def main() -> int:
    os.environ["CARGO_TARGET_DIR"] = str(WORK / "build")
    unpack()
    faults = {program.name: program.fault() for program in list(programs())}
    broken, listed = {name for name, fault in faults.items() if fault is not None}, listed_breaks()
    for name in sorted(broken - listed):
        print(f"{name} is broken, and CHANGELOG.md does not say so:\n{faults[name]}")
    for name in sorted(listed - broken):
        print(f"CHANGELOG.md says that {name} breaks, but no program of that name does.")
    print(f"{len(faults) - len(broken)} of {len(faults)} programs give their results.")
    return int(broken != listed)


if __name__ == "__main__":
    sys.exit(main())
