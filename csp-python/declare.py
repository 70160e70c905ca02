"""Writes a typed function for each line of `src/declared.rs`, so that editors can read it."""

import re
from pathlib import Path

HERE = Path(__file__).parent
ROWS = HERE / "src/declared.rs"
MODULE = HERE / "python/csp_core/_terms/declared.py"

ROW = re.compile(r'^ *(\w+)\(([\w, ]+)\): "(.+)",$', re.MULTILINE)
HEAD = '''"""Global constraints on lists. `just declare` writes this file from `src/declared.rs`."""

from collections.abc import Iterable
from typing import Any

from .constraints import Constraint
from .functions import by_place, terms

'''


def function(name: str, lists: list[str], doc: str) -> str:
    parameters = "".join(f"    {it}: Iterable[Any],\n" for it in lists)
    groups = ", ".join(f"terms(by_place({it}))" for it in lists) + "," * (len(lists) == 1)
    return (
        f'\n\ndef {name}(\n{parameters}) -> Constraint:\n    """{doc}"""\n'
        f'    groups = ({groups})\n    return Constraint("{name}", groups)\n'
    )


def module() -> str:
    block = ROWS.read_text().partition("declare! {")[2]
    rows = sorted(ROW.findall(block))
    if rest := ROW.sub("", block).strip("}\n "):
        raise ValueError(f"{ROWS.name} has something that is no row on one line: {rest}")
    names = "".join(f'    "{name}",\n' for name, _, _ in rows)
    functions = (function(name, re.findall(r"\w+", lists), doc) for name, lists, doc in rows)
    return f"{HEAD}__all__ = [\n{names}]\n{''.join(functions)}"


if __name__ == "__main__":
    MODULE.write_text(module())
