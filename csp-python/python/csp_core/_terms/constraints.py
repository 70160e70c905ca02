"""The global constraints."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain, islice
from typing import Any, SupportsIndex

from .. import _native
from .expressions import Condition, Operand, Term
from .functions import numbered, terms
from .numbers import Domain, integer
from .saving import Part


class Constraint(Condition):
    """A global constraint. It is a condition, so it may also be negated, joined or counted."""

    __slots__ = ("_args", "_data", "_kind", "_lengths")

    def __init__(self, kind: str, groups: tuple[tuple[Term, ...], ...], data: Any = None) -> None:
        self._kind = kind
        self._args = tuple(chain.from_iterable(groups))
        self._lengths = tuple(map(len, groups))
        self._data = data

    @property
    def _groups(self) -> list[tuple[Term, ...]]:
        args = iter(self._args)
        return [tuple(islice(args, length)) for length in self._lengths]

    def _fields(self) -> tuple[Any, ...]:
        return self._kind, self._groups, self._data


def all_different(
    *items: Operand | Iterable[Any], unless: Iterable[SupportsIndex] | None = None
) -> Constraint:
    """No two of `items` are equal, unless their value is one of `unless`."""
    if unless is None:
        return Constraint("all_different", (terms(items),))
    return Constraint("all_different_except", (terms(items),), Domain(unless).ranges)


def global_cardinality(items: Iterable[Any], totals: Mapping[int, Operand]) -> Constraint:
    """Each value in `totals` occurs so often among `items`. Other values may occur freely."""
    values = [integer(value, "global_cardinality") for value in totals]
    return Constraint("global_cardinality", (terms(items), terms(totals)), values)


def table(items: Iterable[Any], rows: Iterable[Iterable[SupportsIndex]]) -> Constraint:
    """The values of `items` are one of `rows`."""
    return _tabled("table", terms(items), rows)


def forbidden(items: Iterable[Any], rows: Iterable[Iterable[SupportsIndex]]) -> Constraint:
    """The values of `items` are none of `rows`."""
    return _tabled("forbidden", terms(items), rows)


def _tabled(kind: str, items: tuple[Term, ...], rows: Iterable[Iterable[Any]]) -> Constraint:
    checked = [[integer(value, kind) for value in numbered(row, "a row")] for row in rows]
    for row in checked:
        if len(row) != len(items):
            raise _native.ModelError(f"{kind}: the row {row} does not have {len(items)} values")
    return Constraint(kind, (items,), checked)


class Automaton(Part):
    """A finite automaton over integers, for `regular`. It need not be deterministic.

    A transition is `(state, symbol, next_state)`, and a state is anything hashable.
    """

    def __init__(
        self,
        start: Hashable,
        transitions: Iterable[tuple[Hashable, SupportsIndex, Hashable]],
        accepting: Iterable[Hashable],
    ) -> None:
        numbers = {start: 0}

        def number(state: Hashable) -> int:
            return numbers.setdefault(state, len(numbers))

        steps = [(number(a), integer(symbol, "symbol"), number(b)) for a, symbol, b in transitions]
        self._build(steps, list(map(number, accepting)))

    def _build(self, steps: Any, accepting: Any) -> "Automaton":
        self._steps, self._accepting = steps, accepting
        self._native = _native.Automaton(0, steps, accepting)
        return self

    def _fields(self) -> tuple[Any, ...]:
        return self._steps, self._accepting

    @classmethod
    def _restore(cls, *fields: Any) -> Any:
        return cls.__new__(cls)._build(*fields)


def regular(word: Iterable[Any], automaton: Automaton) -> Constraint:
    """`automaton` accepts the values of `word`."""
    return Constraint("regular", (terms(word),), automaton)


def predicate(items: Iterable[Any], function: Callable[..., object]) -> Constraint:
    """`function(*values)` is true for the values of `items`.

    It suits a few variables. It is called often, in any order and from another thread, so its
    answer must depend on the values alone. An exception from it ends the question.
    """
    if not callable(function):
        raise TypeError(f"predicate: {function!r} is no function")
    return Constraint("predicate", (terms(items),), function)
