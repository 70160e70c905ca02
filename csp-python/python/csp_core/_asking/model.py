"""`Model` itself, with the questions about why there is no solution."""

from dataclasses import dataclass
from typing import Any, SupportsIndex, Unpack

from .. import _native
from .._terms.expressions import IntVar
from . import waiting
from .answers import LimitReached, Solution
from .options import Assignment, Branch, Options, pairs, seconds
from .questions import Questions, _whole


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

    The questions take the keyword arguments that `Options` lists. If a limit comes before the
    answer they raise `LimitReached`. What the engine has set up and learned serves the next
    question too, until the model changes.
    """

    def conflict(
        self,
        *,
        given: Assignment | None = None,
        noun: str = "variable",
        time_limit: float | None = None,
    ) -> Explanation:
        """Constraints that cannot all hold, though they can without any one of them.

        Each of `given` counts as a constraint. The sentences call a variable a `noun`.
        """
        return self._explain({}, given, noun, time_limit)

    def why_not(
        self,
        var: IntVar,
        value: SupportsIndex,
        *,
        given: Assignment | None = None,
        noun: str = "variable",
        time_limit: float | None = None,
    ) -> Explanation:
        """Why no solution gives `var` this value."""
        return self._explain({var: value}, given, noun, time_limit)

    def what_removes(self, believed: Assignment, **options: Unpack[Options]) -> str | None:
        """The step of a search that rules out values that you believe to be in a solution.

        It is `None` if they are in one.
        """
        options.update({"hint": believed, "branch": Branch(list(believed))})
        removal: str | None
        removal, statistics = self._ask("removal", pairs(believed), options)
        return _whole(None, statistics) if removal is None else removal

    def _explain(
        self, supposed: Assignment, given: Assignment | None, noun: str, time_limit: float | None
    ) -> Explanation:
        native, vars = self._rewriter.native, self._rewriter.vars
        job = _native.explain(native, pairs(supposed), pairs(given), noun, seconds(time_limit))
        if (fields := waiting.answer(job)) is None:
            raise LimitReached("time_limit")
        text, solution, members, steps, is_minimal = fields

        def with_vars(entries: Any) -> list[tuple[str, list[IntVar]]]:
            return [(words, [vars[index] for index in indices]) for words, indices in entries]

        found = None if solution is None else Solution(solution, self)
        return Explanation(text, found, dict(with_vars(members)), with_vars(steps), is_minimal)
