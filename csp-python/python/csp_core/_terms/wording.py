"""Expressions as text, cut short so that a huge one still makes a readable message."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from .. import _native

MOST_ITEMS = 12
MOST_LEVELS = 4
SIGNS = {"times": "*", "floordiv": "//", "mod": "%", "pow": "**"}


def describe(item: Any, levels: int = MOST_LEVELS) -> str:
    """An expression, much as it was written."""
    if isinstance(item, _native.Var):
        return item.name
    if not hasattr(item, "_parts"):
        return repr(item)
    if levels == 0:
        return "..."
    if item._parts is not None:
        return _sum(item, levels)
    inner = (_enclosed(arg, levels - 1) for arg in item._args)
    plain = (describe(arg, levels - 1) for arg in item._args)
    match item._relation:
        case "~":
            return f"~{next(inner)}"
        case "&" | "|" | "^":
            return listed(inner, f" {item._relation} ") or str(item._relation == "&")
        case None if item._function in SIGNS:
            return f" {SIGNS[item._function]} ".join(inner)
        case None if item._function == "place":
            return next(plain)
        case None:
            return f"{item._function}({listed(plain)})"
        case relation:
            return f" {relation} ".join(_factor(arg, levels - 1) for arg in item._args)


def listed(texts: Iterable[str], separator: str = ", ") -> str:
    """The first few texts, and a mark if there are more."""
    first = list(islice(texts, MOST_ITEMS + 1))
    return separator.join(first if len(first) <= MOST_ITEMS else [*first[:-1], "..."])


def _enclosed(item: Any, levels: int) -> str:
    text = describe(item, levels)
    is_bare = getattr(item, "_relation", None) == "~" or " " not in text
    is_call = hasattr(item, "_function") and item._function not in (*SIGNS, "place")
    return text if is_bare or is_call else f"({text})"


def _factor(item: Any, levels: int) -> str:
    return _enclosed(item, levels) if getattr(item, "_relation", None) else describe(item, levels)


def _sum(item: Any, levels: int) -> str:
    leaves, constant = _native.flatten(item)

    def signed(coefficient: int, leaf: Any) -> str:
        sign = "-" if coefficient < 0 else "+"
        if abs(coefficient) == 1:
            return f"{sign} {_factor(leaf, levels - 1)}"
        return f"{sign} {abs(coefficient)} * {_enclosed(leaf, levels - 1)}"

    text = listed((signed(*pair) for pair in leaves), " ")
    if constant or not leaves:
        text = f"{text} {'-' if constant < 0 else '+'} {abs(constant)}".lstrip()
    return text[2:] if text[0] == "+" else f"-{text[2:]}"
