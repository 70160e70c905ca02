"""The value of an expression in a solution."""

import operator
from collections.abc import Callable
from typing import Any

from .. import _native
from .expressions import BoolVar, Call, Formula, IntVar
from .functions import members

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError(f"the exponent {exponent} is negative")
    return int(base**exponent)


def _place(index: int, length: int) -> int:
    if index not in range(length):
        raise IndexError(f"the index {index} is not in range({length})")
    return index


def _towards_zero(x: int, y: int) -> int:
    return abs(x) // abs(y) * (-1 if (x < 0) != (y < 0) else 1)


FUNCTIONS: dict[str, Callable[..., int]] = {
    "abs": abs,
    "times": operator.mul,
    "floordiv": operator.floordiv,
    "mod": operator.mod,
    "div": _towards_zero,
    "rem": lambda x, y: x - y * _towards_zero(x, y),
    "pow": _power,
    "place": _place,
    "minimum": lambda *items: min(items),
    "maximum": lambda *items: max(items),
    "count": lambda value, *items: items.count(value),
}


def evaluate(item: Any, solution: _native.Solution) -> int:
    """An `int`, or a `bool` for a condition. Where it has no value, it raises as Python would."""
    if isinstance(item, IntVar):
        value = solution.value(item)
        return bool(value) if isinstance(item, BoolVar) else value
    if isinstance(item, Formula):
        return _truth(item, solution)
    if isinstance(item, Call):
        if item._function == "element":
            return int(evaluate(item._args[1 + evaluate(item._args[0], solution)], solution))
        return int(FUNCTIONS[item._function](*(evaluate(arg, solution) for arg in item._args)))
    leaves, constant = _native.flatten(item)
    return constant + sum(factor * evaluate(leaf, solution) for factor, leaf in leaves)


def _truth(formula: Formula, solution: _native.Solution) -> bool:
    relation, args = formula._relation, formula._args
    if relation == "~":
        return not evaluate(args[0], solution)
    if relation in ("&", "|", "^"):
        truths = [evaluate(member, solution) for member in members(formula)]
        return {"&": all(truths), "|": any(truths), "^": sum(truths) % 2 == 1}[relation]
    try:
        if relation == "in":
            return evaluate(args[0], solution) in args[1]
        return bool(COMPARISONS[relation](evaluate(args[0], solution), evaluate(args[1], solution)))
    except (ArithmeticError, IndexError):
        return False
