"""Ranges wide enough for the variables that stand for functions. The engine narrows them."""

from .. import _native
from .._terms.expressions import Term
from .._terms.numbers import LARGEST

Bounds = tuple[int, int]


def of_sum(linear: Term) -> Bounds:
    """The least and greatest value of a linear expression."""
    leaves, low = _native.flatten(linear)
    high = low
    for coefficient, var in leaves:
        ends = [coefficient * end for end in var.bounds]
        low, high = low + min(ends), high + max(ends)
    return low, high


def of_function(function: str, args: list[Bounds]) -> Bounds:
    """Bounds on one of the engine's functions, given those of its arguments."""
    lows, highs = zip(*args, strict=True)
    sizes = [max(-low, high) for low, high in args]
    match function:
        case "minimum":
            return min(lows), min(highs)
        case "maximum":
            return max(lows), max(highs)
        case "element":
            return min(lows[1:]), max(highs[1:])
        case "count":
            return 0, len(args) - 1
        case "abs":
            return max(0, lows[0], -highs[0]), sizes[0]
        case "times":
            corners = [a * b for a in args[0] for b in args[1]]
            return min(corners), max(corners)
        case "div":
            size = sizes[0] // max(1, lows[1], -highs[1])
            return (0 if min(lows) >= 0 else -size), size
        case "rem":
            size = max(0, sizes[1] - 1)
            return max(min(0, lows[0]), -size), min(max(0, highs[0]), size)
        case "pow":
            # With a base of 2 or more, any larger exponent is out of range as well.
            size = max(1, sizes[0]) ** min(sizes[1], LARGEST.bit_length())
            return (0 if lows[0] >= 0 else -size), size
    raise NotImplementedError(function)
