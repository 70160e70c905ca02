"""The global constraints for schedules, packings and routes."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from typing import Any, SupportsIndex

from .. import _native
from .constraints import Constraint
from .expressions import Condition, Operand, Term, condition, term
from .functions import aligned, flat, numbered, terms
from .numbers import integer, natural


@dataclass(frozen=True, eq=False)
class Task:
    """Something that runs from `start` until just before `end`.

    With a `presence`, it runs only if that is true. No solution gives it a negative duration.
    """

    start: Operand
    duration: Operand
    presence: Condition | bool = True

    @property
    def end(self) -> Term:
        """The start plus the duration."""
        return term(self.start) + term(self.duration)


def disjunctive(
    tasks: Iterable[Task], setups: Iterable[Iterable[SupportsIndex]] | None = None
) -> Constraint:
    """No two of `tasks` run at the same time. One of duration 0 fits anywhere.

    If task `j` runs after task `i`, next or later, at least `setups[i][j]` lies between them.
    """
    if setups is None:
        return _resource("disjunctive", flat(tasks))
    table = list(numbered(setups, "setups")) if isinstance(setups, Iterable) else [setups]
    if not all(isinstance(row, Iterable) for row in table):
        raise TypeError("disjunctive: `setups` must have a row of times for each task")
    rows = [[integer(time, "setups") for time in numbered(row, "a row of setups")] for row in table]
    return _resource("disjunctive_with_setups", flat(tasks), data=rows)


def cumulative(tasks: Iterable[Task], demands: Iterable[Any], capacity: Operand) -> Constraint:
    """At all times, the `demands` of the running `tasks` total at most `capacity`."""
    tasks, demands = flat(tasks), terms(aligned(demands, tasks))
    if len(tasks) != len(demands):
        raise _native.ModelError(f"cumulative: {len(tasks)} tasks, but {len(demands)} demands")
    return _resource("cumulative", tasks, demands, (term(capacity),))


def _resource(kind: str, tasks: list[Any], *more: tuple[Term, ...], data: Any = None) -> Constraint:
    for task in tasks:
        if not isinstance(task, Task):
            raise TypeError(f"{kind}: {task!r} is no Task")
    starts = tuple(term(task.start) for task in tasks)
    durations = tuple(term(task.duration) for task in tasks)
    is_optional = any(task.presence is not True for task in tasks)
    presences = [tuple(condition(task.presence) for task in tasks)] if is_optional else []
    return Constraint(kind, (starts, durations, *more, *presences), data)


@dataclass(frozen=True, eq=False)
class Rectangle:
    """It covers from `x` until just before `x + width`, and likewise from `y`.

    No solution gives it a negative width or height.
    """

    x: Operand
    y: Operand
    width: Operand
    height: Operand


def no_overlap(rectangles: Iterable[Rectangle]) -> Constraint:
    """No two of `rectangles` overlap. One with a side of 0 fits anywhere."""
    operands: list[Term] = []
    for it in flat(rectangles):
        if not isinstance(it, Rectangle):
            hint = "; for tasks use `disjunctive`" if isinstance(it, Task) else ""
            raise TypeError(f"no_overlap: give each as a Rectangle(x, y, width, height){hint}")
        operands += map(term, (it.x, it.y, it.width, it.height))
    return Constraint("no_overlap", (tuple(operands),))


def bin_packing(
    bins: Iterable[Any], weights: Iterable[SupportsIndex], loads: Iterable[Any]
) -> Constraint:
    """Item `i` is in bin `bins[i]`, counted from 0, and bin `b` has `weights` of `loads[b]`.

    A load is exact. To give a bin a capacity, make its load a variable from 0 to that.
    """
    if not isinstance(loads, Iterable):
        raise TypeError("bin_packing: `loads` must have a load for each bin, not one capacity")
    items = terms(bins)
    numbers = [integer(weight, "weights") for weight in flat(aligned(weights, bins))]
    if len(items) != len(numbers):
        raise _native.ModelError(f"bin_packing: {len(items)} items, but {len(numbers)} weights")
    return Constraint("bin_packing", (items, terms(numbered(loads, "loads"))), numbers)


def routes(
    arcs: Iterable[tuple[SupportsIndex, SupportsIndex, Condition | bool]],
    demands: Iterable[SupportsIndex] | None = None,
    capacity: SupportsIndex | None = None,
) -> Constraint:
    """The chosen `arcs` form routes from node 0 back to it, which visit each other node once.

    An arc is `(start, end, is_chosen)`. Choosing one from a node to itself leaves that node out.
    With `demands`, one for each node, those on a route total at most `capacity`. The demand
    of node 0 is not counted.
    """
    arcs, loads = list(arcs), None
    if demands is not None and capacity is not None:
        by_node = flat(numbered(demands, "demands"))
        loads = [integer(it, "demands") for it in by_node], integer(capacity, "capacity")
    elif demands is not None or capacity is not None:
        raise TypeError("routes: give both `demands` and `capacity`, or neither")
    for arc in arcs:
        if not isinstance(arc, Sized) or len(arc) != 3:
            raise TypeError(f"routes: an arc is (start, end, is_chosen), not {arc!r}")
    ends = [(natural(start, "node"), natural(end, "node")) for start, end, _ in arcs]
    return Constraint("routes", (tuple(condition(arc[2]) for arc in arcs),), (ends, loads))
