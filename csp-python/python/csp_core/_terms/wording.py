"""Expressions as text, cut short so that a huge one still makes a readable message."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from .. import _native

MOST_ITEMS = 12
MOST_LEVELS = 4
MOST_SUMMED = 2000
"""A sum that shares its parts can be exponentially long."""
SIGNS = {"times": "*", "floordiv": "//", "mod": "%", "pow": "**"}
COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
JUNCTIONS = ("&", "|", "^")


def describe(item: Any, levels: int = MOST_LEVELS) -> str:
    """An expression, much as it was written."""
    if isinstance(item, _native.Var):
        return item.name
    if getattr(item, "_kind", None) is None:
        return repr(item)
    if levels == 0:
        return "..."
    inner = (_enclosed(arg, levels - 1) for arg in item._args)
    plain = (describe(arg, levels - 1) for arg in item._args)
    match item._kind:
        case "+":
            return _sum(item, levels)
        case "~":
            return f"~{next(inner)}"
        case "in":
            return f"{_factor(item._args[0], levels - 1)} in {item._data}"
        case "place":
            return describe(item._args[0], levels)
        case kind if kind in JUNCTIONS:
            return listed(inner, f" {kind} ") or str(kind == "&")
        case kind if kind in SIGNS:
            return f" {SIGNS[kind]} ".join(inner)
        case kind if kind in COMPARISONS:
            return f" {kind} ".join(_factor(arg, levels - 1) for arg in item._args)
        case kind if hasattr(item, "_lengths"):
            groups = (listed(describe(it, levels - 1) for it in group) for group in item._groups)
            return f"{kind}({listed(f'[{group}]' for group in groups)})"
        case kind:
            return f"{kind}({listed(plain)})"


def listed(texts: Iterable[str], separator: str = ", ") -> str:
    """The first few texts, and a mark if there are more."""
    first = list(islice(texts, MOST_ITEMS + 1))
    return separator.join(first if len(first) <= MOST_ITEMS else [*first[:-1], "..."])


def summands(item: Any) -> tuple[list[tuple[int, Any]], int] | None:
    """The terms of a sum with their coefficients, and its constant, unless it is very long."""
    terms: list[tuple[int, Any]] = []
    constant, pending = 0, [(1, item)]
    for _ in range(MOST_SUMMED):
        if not pending:
            return terms, constant
        factor, part = pending.pop()
        if isinstance(part, int):
            constant += factor * part
        elif getattr(part, "_kind", None) == "+":
            pairs = zip(part._data, part._args, strict=True)
            pending += reversed([(factor * weight, arg) for weight, arg in pairs])
        else:
            terms.append((factor, part))
    return None


def _enclosed(item: Any, levels: int) -> str:
    text, kind = describe(item, levels), getattr(item, "_kind", None)
    is_infix = kind in (*SIGNS, *COMPARISONS, *JUNCTIONS, "+", "in", "place")
    return f"({text})" if is_infix and " " in text else text


def _factor(item: Any, levels: int) -> str:
    is_logic = getattr(item, "_kind", None) in (*COMPARISONS, *JUNCTIONS, "in")
    return _enclosed(item, levels) if is_logic else describe(item, levels)


def _sum(item: Any, levels: int) -> str:
    if (found := summands(item)) is None:
        return "(a long sum)"
    leaves, constant = found

    def signed(coefficient: int, leaf: Any) -> str:
        sign = "-" if coefficient < 0 else "+"
        if abs(coefficient) == 1:
            return f"{sign} {_factor(leaf, levels - 1)}"
        return f"{sign} {abs(coefficient)} * {_enclosed(leaf, levels - 1)}"

    text = listed((signed(*pair) for pair in leaves), " ")
    if constant or not leaves:
        text = f"{text} {'-' if constant < 0 else '+'} {abs(constant)}".lstrip()
    return text[2:] if text[0] == "+" else f"-{text[2:]}"
