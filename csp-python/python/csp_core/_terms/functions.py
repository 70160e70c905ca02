"""Functions of several expressions."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .expressions import Call, Condition, Expr, Formula, Operand, Term, condition, term


def flat(items: Any) -> list[Any]:
    """The items of an array or of nested iterables, in order. Of a `dict`, its values."""
    # Lists and tuples are by far the most common, and the other tests are slow.
    if type(items) is not list and type(items) is not tuple:
        if isinstance(items, np.ndarray):
            return list(items.ravel().tolist())
        if isinstance(items, (Expr, int, str, bytes)) or not isinstance(items, Iterable):
            return [items]
        if isinstance(items, Mapping):
            items = items.values()
    found = []
    for item in items:
        if isinstance(item, Expr):
            found.append(item)
        else:
            found += flat(item)
    return found


def terms(items: Any) -> tuple[Term, ...]:
    """The same, each checked to be an expression or an integer."""
    return tuple(map(term, flat(items)))


def by_place(items: Any) -> Any:
    """Items whose places have a meaning. A `dict` with just those places as keys is read by key."""
    if isinstance(items, Mapping) and items.keys() == set(range(len(items))):
        return [items[place] for place in range(len(items))]
    return items


def numbered(items: Any, name: str) -> Any:
    """The same where no other `dict` could be meant."""
    if isinstance(items := by_place(items), Mapping):
        raise TypeError(f"{name} must be a list, or a dict whose keys count from 0 without gaps")
    return items


def aligned(items: Any, others: Any) -> Any:
    """Items that go with `others` one by one: by key, if both are dicts with the same keys."""
    if isinstance(items, Mapping) and isinstance(others, Mapping) and items.keys() == others.keys():
        return [items[key] for key in others]
    return items


def minimum(*items: Operand | Iterable[Any]) -> Expr:
    """The least of some expressions, given one by one or in iterables."""
    return _extremum("minimum", terms(items))


def maximum(*items: Operand | Iterable[Any]) -> Expr:
    """The greatest of some expressions, given one by one or in iterables."""
    return _extremum("maximum", terms(items))


def _extremum(function: str, items: tuple[Term, ...]) -> Expr:
    if not items:
        raise ValueError(f"{function} needs at least one item")
    return Call(function, items)


def count(items: Iterable[Any], value: Operand) -> Expr:
    """How many of `items` equal `value`."""
    return Call("count", (term(value), *terms(items)))


def element(items: Iterable[Any], index: Operand) -> Expr:
    """`items[index]`, counting from 0. It has no value for an index that is negative or too large.

    An `Array` also takes variables in its brackets.
    """
    choices = terms(by_place(items))
    if not choices:
        raise IndexError(f"`{index}` cannot index what is empty")
    return Call("element", (term(index), *choices))


def place(index: Operand, length: int) -> Expr:
    """`index` where it is in `range(length)`. Elsewhere it has no value."""
    if length == 0:
        raise IndexError(f"`{index}` cannot index what is empty")
    return Call("place", (term(index),), length)


def where(test: Condition | bool, if_true: Operand, if_false: Operand) -> Expr:
    """One of two expressions, as `test` is true or false."""
    return Call("element", (condition(test), term(if_false), term(if_true)))


def all_of(*conditions: Condition | bool | Iterable[Any]) -> Condition:
    """The condition that all of these are true."""
    return Formula("&", tuple(map(condition, flat(conditions))))


def any_of(*conditions: Condition | bool | Iterable[Any]) -> Condition:
    """The condition that at least one of these is true: a clause."""
    return Formula("|", tuple(map(condition, flat(conditions))))


def parity(conditions: Iterable[Any], odd: bool = True) -> Condition:
    """The condition that an odd number of these are true, or else an even number."""
    is_odd = Formula("^", tuple(map(condition, flat(conditions))))
    return is_odd if odd else ~is_odd
