"""`Model` itself, with the questions about why there is no solution."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any, SupportsIndex, Unpack

from .. import _native
from .._terms.expressions import Condition, IntVar, condition
from .._terms.functions import flat
from .._terms.wording import listed
from . import waiting
from .answers import LimitReached, Solution
from .options import Assignment, Branch, Options, pairs, seconds
from .questions import Questions, _whole

SECOND_SEARCH_OPTIONS = ("without", "node_limit", "memory_limit", "cancel", "seed")
"""Those of `what_removes` that also hold for the search that settles what no step has shown."""


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why there is no solution, or else a solution. It prints in the model's own names."""

    text: str
    solution: Solution | None
    """A solution, if there is one after all. The rest is then empty."""
    constraints: dict[str, list[IntVar]]
    """The names of constraints that cannot all hold, each with its variables.

    `why_not` lists them only if it has to search. Otherwise the steps name them.
    """
    steps: list[tuple[str, list[IntVar]]]
    """Sentences that lead to a dead end, if propagation alone does, each with its variables."""
    is_minimal: bool
    """Whether each of the constraints is shown to be needed. A limit may come first."""

    def __repr__(self) -> str:
        return self.text


class Model(Questions):
    """Variables, the constraints on them, and questions about their solutions.

    >>> model = Model()
    >>> x, y = model.int_vars(2, range(10), ["x", "y"])
    >>> model.add(x + y == 10, x * y == 21, x < y)
    >>> model.solve()
    Solution(x=3, y=7)

    The questions take the keyword arguments that `Options` lists, except that `conflict` and
    `why_not` take only those that they name. If a limit comes before the answer they raise
    `LimitReached`. What the engine has set up and learned serves the next question too, until the
    model changes.
    """

    def conflict(
        self,
        *,
        given: Assignment | None = None,
        assume: Condition | bool | Iterable[Any] | None = None,
        noun: str | None = None,
        time_limit: float | None = None,
        cancel: Event | None = None,
    ) -> Explanation:
        """Constraints that cannot all hold, though they can without any one of them.

        Each of `given` and `assume` counts as a constraint. The sentences call a variable a `noun`.
        """
        return self._assuming(assume)._explain({}, given, noun, time_limit, cancel)

    def why_not(
        self,
        var: IntVar,
        value: SupportsIndex,
        *,
        given: Assignment | None = None,
        assume: Condition | bool | Iterable[Any] | None = None,
        noun: str | None = None,
        time_limit: float | None = None,
        cancel: Event | None = None,
    ) -> Explanation:
        """Why no solution gives `var` this value. The options are those of `conflict`."""
        return self._assuming(assume)._explain({var: value}, given, noun, time_limit, cancel)

    def what_removes(self, believed: Assignment, **options: Unpack[Options]) -> str | None:
        """The step of a search that rules out values that you believe to be in a solution.

        It is `None` only if a solution with them has been found. Where no single step is to blame,
        the sentence says which of these values, `given` and `assume` no solution has together.
        """
        values = pairs(believed)
        assumed = _items(options.get("assume"))
        options.update({"assume": assumed, "without": _items(options.get("without"))})
        options.update({"hint": believed, "branch": Branch([var for var, _ in values])})
        (removal, is_confirmed), statistics = self._ask("removal", values, options)
        if removal is not None:
            return str(removal)
        # With both `b` and `~b`, the engine has watched only one of them.
        if is_confirmed and len(dict(values)) == len(values):
            return None
        _whole(None, statistics)
        rest: Any = {key: options.get(key) for key in SECOND_SEARCH_OPTIONS}
        if (limit := options.get("time_limit")) is not None:
            rest["time_limit"] = max(0, limit - statistics.seconds)
        stated = [var == value for var, value in values + pairs(options.get("given"))]
        clash = self.core(stated + assumed, **rest)
        self.statistics = statistics
        if clash is None:
            return None
        if not clash:
            return "the model has no solution at all"
        return f"no solution has {listed(map(str, clash), ' and ')}"

    def _assuming(self, assume: Any) -> "Model":
        if assume is None:
            return self
        twin = self.copy()
        for item in flat(assume):
            twin.add(condition(item), name=f"assuming {item}")
        return twin

    def _explain(
        self,
        supposed: Assignment,
        given: Assignment | None,
        noun: str | None,
        time_limit: float | None,
        cancel: Event | None,
    ) -> Explanation:
        native, vars = self._native, self._by_index()
        job = _native.explain(native, pairs(supposed), pairs(given), noun, seconds(time_limit))
        if (fields := waiting.answer(job, cancel)) is None:
            raise LimitReached("cancelled" if cancel and cancel.is_set() else "time_limit")
        text, solution, members, steps, is_minimal = fields

        def with_vars(entries: Any) -> list[tuple[str, list[IntVar]]]:
            return [(words, [vars[at] for at in own if at in vars]) for words, own in entries]

        found = None if solution is None else Solution(solution, self)
        return Explanation(text, found, dict(with_vars(members)), with_vars(steps), is_minimal)


def _items(option: Any) -> list[Any]:
    """An option as a list, which unlike an iterator can be read twice."""
    return [] if option is None else flat(option)
