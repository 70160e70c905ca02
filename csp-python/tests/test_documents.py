"""The programs in the manual and in the docstrings run, and print what they are shown to."""

import doctest
import pydoc
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import csp_core
import csp_core._asking.model
import csp_core.cpmpy

ROOT = Path(__file__).parents[2]
PAGES = ("python", "puzzles", "optimising")
PROGRAM = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
PROGRAMS = [
    pytest.param(*found, id=f"{page.name}-{number}")
    for page in (ROOT / "README.md", *(ROOT / "docs" / f"{it}.md" for it in PAGES))
    for number, found in enumerate(PROGRAM.findall(page.read_text(encoding="utf-8")), 1)
]


def test_the_programs_are_found() -> None:
    assert len(PROGRAMS) >= (ROOT / "docs" / "python.md").read_text("utf-8").count("```python") > 0


@pytest.mark.parametrize(("program", "shown"), PROGRAMS)
def test_a_program_prints_what_is_shown(program: str, shown: str, tmp_path: Path) -> None:
    (script := tmp_path / "program.py").write_text(program, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-Xutf8", script], encoding="utf-8")
    assert printed
    assert printed == (shown or printed)


def test_the_examples_in_docstrings() -> None:
    for module in (csp_core, csp_core._asking.model, csp_core.cpmpy, csp_core.puzzles):
        failed, attempted = doctest.testmod(module)
        assert attempted and not failed


def test_help_describes_every_option() -> None:
    text = pydoc.render_doc(csp_core.Options)
    described = re.findall(r"^ \| {6}(\w+): \S", text, re.MULTILINE)
    assert described == list(csp_core.Options.__annotations__)


def test_the_declared_functions_are_up_to_date() -> None:
    declare = runpy.run_path(str(ROOT / "csp-python" / "declare.py"))
    assert declare["MODULE"].read_text() == declare["module"](), "run `just declare`"
    assert {"circuit", "lex_less"} <= set(csp_core.__all__)
