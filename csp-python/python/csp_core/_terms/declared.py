"""Global constraints on lists. `just declare` writes this file from `src/declared.rs`."""

from collections.abc import Iterable
from typing import Any

from .constraints import Constraint
from .functions import by_place, terms

__all__ = [
    "circuit",
    "inverse",
    "lex_at_most",
    "lex_less",
    "subcircuit",
]


def circuit(
    successors: Iterable[Any],
) -> Constraint:
    """Going from each node `i` to `successors[i]` visits all nodes in one cycle."""
    groups = (terms(by_place(successors)),)
    return Constraint("circuit", groups)


def inverse(
    forward: Iterable[Any],
    backward: Iterable[Any],
) -> Constraint:
    """`forward[i] == j` exactly when `backward[j] == i`."""
    groups = (terms(by_place(forward)), terms(by_place(backward)))
    return Constraint("inverse", groups)


def lex_at_most(
    left: Iterable[Any],
    right: Iterable[Any],
) -> Constraint:
    """`left` comes before `right` in dictionary order, or they are equal."""
    groups = (terms(by_place(left)), terms(by_place(right)))
    return Constraint("lex_at_most", groups)


def lex_less(
    left: Iterable[Any],
    right: Iterable[Any],
) -> Constraint:
    """`left` comes before `right` in dictionary order, as with `<` on tuples."""
    groups = (terms(by_place(left)), terms(by_place(right)))
    return Constraint("lex_less", groups)


def subcircuit(
    successors: Iterable[Any],
) -> Constraint:
    """The nodes with `successors[i] != i` form one cycle, or there are none."""
    groups = (terms(by_place(successors)),)
    return Constraint("subcircuit", groups)
