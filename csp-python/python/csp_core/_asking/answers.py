"""Solutions, statistics, and what is raised when a limit comes first."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, TypeVar, overload

import numpy as np

from .. import _native
from .._building.builder import Builder
from .._terms.arrays import Values
from .._terms.expressions import BoolVar, Condition, Expr, IntVar, Operand, term
from .._terms.wording import listed

Key = TypeVar("Key")
Status = Literal[
    "complete",
    "solution_limit",
    "node_limit",
    "time_limit",
    "memory_limit",
    "gap_limit",
    "cancelled",
]


class _OutOfRange(IndexError, ArithmeticError):
    """An index is out of range, or an exponent is negative."""


class Solution:
    """A value for every variable.

    Index it by a variable, an expression or a condition, or by an array, list or `dict` of them.
    Two are equal if they give the same values to the same variables.
    """

    __slots__ = ("_model", "_native")

    def __init__(self, native: _native.Solution, model: Builder) -> None:
        self._native = native
        self._model = model

    @overload
    def __getitem__(self, key: Condition) -> bool: ...
    @overload
    def __getitem__(self, key: np.ndarray[Any, Any]) -> Values: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Operand) -> int: ...
    @overload
    def __getitem__(self, key: list[Any]) -> list[Any]: ...
    @overload
    def __getitem__(self, key: tuple[Any, ...]) -> tuple[Any, ...]: ...
    @overload
    def __getitem__(self, key: dict[Key, Any]) -> dict[Key, Any]: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Expr):
            try:
                value = self._model._native.evaluate(self._native, key)
            except IndexError as error:
                raise _OutOfRange(f"`{key}` has no value: {error}") from None
            return bool(value) if isinstance(key, Condition) else value
        if isinstance(key, np.ndarray):
            items = key.ravel().tolist()
            values = self._values(items) or [self[item] for item in items]
            is_boolean = items and all(isinstance(item, Condition) for item in items)
            return (
                np.array(values, bool if is_boolean else np.int64).reshape(key.shape).view(Values)
            )
        if isinstance(key, dict):
            return {name: self[item] for name, item in key.items()}
        if isinstance(key, (list, tuple)):
            return self._listed(key) if isinstance(key, list) else tuple(self._listed(key))
        return term(key)

    def _listed(self, items: Sequence[Any]) -> list[Any]:
        values = self._values(items)
        if values is None or BoolVar in map(type, items):
            return [self[item] for item in items]
        return values

    def _values(self, items: Sequence[Any]) -> list[int] | None:
        return self._model._native.values(self._native, items)

    def _has(self, var: IntVar) -> bool:
        return self._model._native.has_value(self._native, var)

    def __getstate__(self) -> tuple[Builder, list[int] | None, dict[str, Any]]:
        """It is saved with its variables, but without the rules."""
        more = {name: getattr(self, name) for name in Best.__slots__ if hasattr(self, name)}
        own = self._own()
        return self._model._without_rules(len(own)), self._values(own), more

    def __setstate__(self, state: tuple[Builder, list[int], dict[str, Any]]) -> None:
        self._model, values, more = state
        self._native = self._model._native.solution(values)
        for name, value in more.items():
            setattr(self, name, value)

    # Python would otherwise iterate by indexing with 0, 1, 2 and so on, without end.
    __iter__ = None

    def _own(self) -> list[IntVar]:
        """The user's variables. Helpers and switches depend on what has been asked."""
        own = self._model._own
        is_current = not own or self._has(own[-1])
        return own if is_current else [var for var in own if self._has(var)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return False
        mine, theirs = self._own(), other._own()
        return (
            len(mine) == len(theirs)
            and all(map(operator.is_, mine, theirs))
            and self._values(mine) == other._values(mine)
        )

    def __hash__(self) -> int:
        return hash(tuple(self._values(self._own()) or ()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({listed(map(self._pair, self._own()))})"

    def _pair(self, var: IntVar) -> str:
        value = self[var]
        return f"{var}={self._model._native.value_name(var, value) or value}"

    def _repr_html_(self) -> str | None:
        """A notebook shows the model's grids as tables."""
        grids = ((name, grid) for name, grid in self._model._arrays if grid.ndim == 2 and grid.size)
        tables = [
            f"<p>{escape(name)}</p>{table}"
            for name, grid in grids
            if self._has(grid[0, 0]) and (table := self[grid]._repr_html_())
        ]
        return "".join(tables) or None


class Best(Solution):
    """The best solution that was found."""

    __slots__ = ("bound", "is_optimal", "objective")

    objective: int
    """Its value of the objective."""
    is_optimal: bool
    """Whether it is proved the best. If not, a limit came first."""
    bound: int | None
    """What has been proved: no solution is better than this."""


@dataclass(frozen=True)
class Milestone:
    """How an optimisation stands. It prints as a line of a log."""

    seconds: float
    objective: int | None
    """That of the best solution so far."""
    bound: int
    """No solution is better than this."""
    gap: int | None
    relative_gap: float | None
    found_by: str | None
    """The method that has just found that solution, unless it was told of before."""
    rank: int
    """Of several objectives, the place of the one that this is about."""
    _line: str = field(repr=False)

    def __str__(self) -> str:
        return self._line


@dataclass(frozen=True)
class ProfileRow:
    """The work of the constraints of one name."""

    name: str
    runs: int
    removed: int
    failures: int
    seconds: float


@dataclass(frozen=True)
class Statistics:
    """How a search ended, and what it took."""

    status: Status
    engine: str
    solutions: int
    nodes: int
    failures: int
    propagations: int
    restarts: int
    nogoods: int
    peak_depth: int
    seconds: float
    bound: int | None
    """When optimising: no solution is better than this."""
    split: int | None
    """For a shard: only those with the same number here may be added up."""
    profile: tuple[ProfileRow, ...] = field(kw_only=True)
    """With the option `profile`: the costliest first."""


class LimitReached(Exception):
    """A limit or a cancel came before the answer. `partial` is what had been found by then."""

    def __init__(self, status: Status, partial: Any = None) -> None:
        super().__init__(status, partial)
        self.status = status
        self.partial = partial

    def __str__(self) -> str:
        if self.status == "cancelled":
            return "the question was cancelled"
        return f"the {self.status.replace('_', ' ')} came before the answer"
