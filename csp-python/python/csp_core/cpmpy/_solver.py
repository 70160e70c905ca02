"""CPMpy's `SolverInterface`, on a `Model`."""

import time
from collections.abc import Iterable
from typing import Any, Self

from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import Expression
from cpmpy.expressions.utils import flatlist
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl
from cpmpy.solvers.solver_interface import ExitStatus, SolverInterface, SolverStatus
from cpmpy.transformations.decompose_global import decompose_in_tree, decompose_objective
from cpmpy.transformations.get_variables import get_variables
from cpmpy.transformations.negation import push_down_negation, push_down_negation_objective
from cpmpy.transformations.normalize import toplevel_list
from cpmpy.transformations.safening import no_partial_functions, safen_objective

import csp_core as csp

from .._terms.functions import flat
from ._translation import NATIVE, NESTED, Translator, exposed

NAME = "csp"

RESTRICTIONS = ("given", "assume", "without")
"""The options that say which solutions count, and so also hold for a core."""


class CPM_csp(SolverInterface):  # type: ignore[misc]
    """The solver. Keyword arguments of `solve` and `solveAll` are `csp_core.Options`.

    A `DirectConstraint` names a function of `csp_core` or `csp_core.graph`.
    """

    supported_global_constraints = NATIVE
    supported_reified_global_constraints = NESTED

    @staticmethod
    def supported() -> bool:
        """It is, as it has been imported."""
        return True

    @classmethod
    def version(cls) -> str:
        """That of csp_core."""
        return csp.__version__

    def __init__(self, cpm_model: Any = None, subsolver: None = None) -> None:
        if subsolver is not None:
            raise NotSupportedError(f"csp_core has no subsolver {subsolver!r}")
        self._model = csp.Model()
        self._objective: tuple[Any, bool] | None = None
        self._hint: dict[csp.IntVar, int] = {}
        self._refuted: tuple[list[Any], dict[str, Any]] | None = None
        super().__init__(name=NAME, cpm_model=cpm_model)

    @property
    def native_model(self) -> csp.Model:
        """For the questions that CPMpy lacks. `solver_var` gives the variables."""
        return self._model

    def solver_var(self, cpm_var: Any) -> Any:
        """The variable of `native_model` that stands for one of CPMpy's."""
        if not isinstance(cpm_var, _NumVarImpl):
            return Translator(self).translate(cpm_var)
        name = cpm_var.name
        if name not in self._varmap:
            if isinstance(cpm_var, NegBoolView):
                self._varmap[name] = ~self.solver_var(~cpm_var)
            elif cpm_var.is_bool():
                self._varmap[name] = self._model.bool_var(name)
            else:
                self._varmap[name] = self._model.int_var(range(cpm_var.lb, cpm_var.ub + 1), name)
        return self._varmap[name]

    def transform(self, cpm_expr: Any) -> list[Any]:
        """Decomposes the globals that the engine lacks. Nesting is left to `Model.add`."""
        safe = push_down_negation(no_partial_functions(toplevel_list(cpm_expr)))
        return list(decompose_in_tree(safe, NATIVE, NESTED, csemap=self._csemap))

    def add(self, cpm_expr: Any) -> Self:
        """Adds constraints, before or after a solve."""
        self._adopt(cpm_expr)
        self._post(cpm_expr)
        return self

    __add__ = add

    def objective(self, expr: Any, minimize: bool) -> None:
        """Sets the objective, in place of any earlier one."""
        if not isinstance(expr, Expression):
            raise NotSupportedError(f"csp_core takes only an integer objective, not {expr}")
        self._adopt(expr)
        safe, conditions = safen_objective(expr)
        safe = push_down_negation_objective(safe)
        native, definitions = decompose_objective(safe, NATIVE, NESTED, csemap=self._csemap)
        self._post([*conditions, *definitions])
        self._objective = Translator(self).translate(native), minimize

    def has_objective(self) -> bool:
        """Whether one has been set."""
        return self._objective is not None

    def solution_hint(self, cpm_vars: Any, vals: Any) -> None:
        """Sets the values to try first, in place of any earlier ones."""
        self._hint = {}
        for var, value in zip(flatlist([cpm_vars]), flatlist([vals]), strict=True):
            is_negated = isinstance(var, NegBoolView)
            self._hint[self.solver_var(~var if is_negated else var)] = (
                1 - value if is_negated else value
            )

    def solve(
        self,
        time_limit: float | None = None,
        assumptions: Iterable[Any] | None = None,
        display: Any = None,
        **kwargs: Any,
    ) -> bool:
        """Finds a solution, or the best. `display` sees each improvement."""
        options, question = self._begin(time_limit, assumptions, kwargs)
        started, found = time.perf_counter(), None
        try:
            found = self._find(display, options)
        except csp.LimitReached:
            status = ExitStatus.UNKNOWN
        else:
            is_optimal = isinstance(found, csp.Best) and found.is_optimal
            status = ExitStatus.OPTIMAL if is_optimal else ExitStatus.FEASIBLE
            if found is None:
                status, self._refuted = ExitStatus.UNSATISFIABLE, question
        self._conclude(found, status, started)
        return found is not None

    def solveAll(
        self,
        display: Any = None,
        time_limit: float | None = None,
        solution_limit: int | None = None,
        call_from_model: bool = False,
        assumptions: Iterable[Any] | None = None,
        **kwargs: Any,
    ) -> int:
        """Enumerates all solutions, or all the best. It adds no constraint to do so.

        As for CPMpy's other solvers, a `solution_limit` below 1 is no limit.
        """
        if kwargs.get("gap_limit") or kwargs.get("relative_gap_limit"):
            raise ValueError("solveAll lists the best solutions, and so takes no gap limit")
        options, question = self._begin(time_limit, assumptions, kwargs)
        if solution_limit is not None and solution_limit < 1:
            solution_limit = None
        started, count, last, is_complete = time.perf_counter(), 0, None, False
        try:
            if self._objective is None or self._keep_to_best(options):
                listing: Any = {"project": self._projection(), "any_order": True} | options
                for last in self._model.solutions(solution_limit, **listing):
                    count += 1
                    self._show(last, display)
            is_complete = count != solution_limit
        except csp.LimitReached:
            pass
        if count:
            status = ExitStatus.OPTIMAL if is_complete else ExitStatus.FEASIBLE
        elif is_complete:
            status, self._refuted = ExitStatus.UNSATISFIABLE, question
        else:
            status = ExitStatus.UNKNOWN
        self._conclude(last, status, started)
        return count

    def count(self, **kwargs: Any) -> int:
        """The number of solutions, often without enumerating them. It ignores an objective."""
        self._make_user_vars()
        options: Any = {"project": self._projection()} | kwargs
        return self._model.count(**options)

    def get_core(self) -> list[Any]:
        """After `solve` or `solveAll` finds no solution: assumptions that leave none together."""
        if self._refuted is None:
            raise ValueError("get_core needs a solve that found no solution")
        assumed, restrictions = self._refuted
        originals = {self.solver_var(literal): literal for literal in assumed}
        core = self._model.core(list(originals), **restrictions)
        if core is None:
            raise ValueError("it was not the assumptions that left no solution, but other options")
        return [originals[literal] for literal in core]

    def _adopt(self, cpm_expr: Any) -> None:
        """Makes the variables in order of appearance, even those that no constraint will keep."""
        for var in get_variables(exposed(cpm_expr)):
            self.user_vars.add(var)
            self.solver_var(var)

    def _make_user_vars(self) -> None:
        """Programs may add to `user_vars` themselves, to have a free variable enumerated."""
        unmade = (var for var in self.user_vars if var.name not in self._varmap)
        self.solver_vars(sorted(unmade, key=lambda var: var.name))

    def _post(self, cpm_expr: Any) -> None:
        self._model.add(Translator(self).translate(self.transform(cpm_expr)))

    def _projection(self) -> list[csp.IntVar] | None:
        """The user's variables, if there are others, which may be free."""
        names = {var.name for var in self.user_vars}
        made = [var for var in self._varmap.values() if isinstance(var, csp.IntVar)]
        return None if len(made) == len(names) else [var for var in made if var.name in names]

    def _begin(self, time_limit: float | None, assumptions: Any, more: Any) -> tuple[Any, Any]:
        """The options of a search, and what `get_core` needs to know of it."""
        if time_limit is not None and time_limit <= 0:
            raise ValueError("time_limit must be positive")
        self._refuted = None
        self._make_user_vars()
        assumed = [] if assumptions is None else flatlist([assumptions])
        restrictions = {key: more[key] for key in RESTRICTIONS if more.get(key) is not None}
        # An iterator could not be read a second time, and a dict may change.
        for key, value in restrictions.items():
            restrictions[key] = dict(value) if key == "given" else flat(value)
        assume = [self.solver_vars(assumed), restrictions.get("assume", [])]
        options = {"time_limit": time_limit, "hint": self._hint or None} | more | restrictions
        return options | {"assume": assume}, (assumed, restrictions)

    def _find(self, display: Any, options: Any) -> csp.Solution | None:
        if self._objective is None:
            if (found := self._model.solve(**options)) is not None:
                self._show(found, display)
            return found
        objective, is_minimized = self._objective
        optimize = self._model.minimize if is_minimized else self._model.maximize
        return optimize(objective, lambda better: self._show(better, display), **options)

    def _keep_to_best(self, options: Any) -> bool:
        """Narrows `options` to the best solutions and the time left, if there are any."""
        started = time.perf_counter()
        best = self._find(None, options)
        if not isinstance(best, csp.Best) or self._objective is None:
            return False
        if not best.is_optimal:
            raise csp.LimitReached("time_limit")
        options["assume"] = [options["assume"], self._objective[0] == best.objective]
        if options["time_limit"] is not None:
            options["time_limit"] = max(0, options["time_limit"] - (time.perf_counter() - started))
        return True

    def _show(self, solution: csp.Solution, display: Any) -> None:
        if display is not None:
            self._assign(solution)
            self.print_display(display)

    def _assign(self, solution: csp.Solution | None) -> None:
        ours = [self._varmap[var.name] for var in self.user_vars]
        values = [None] * len(ours) if solution is None else solution[ours]
        for var, value in zip(self.user_vars, values, strict=True):
            var._value = value
        self.objective_value_ = None
        if solution is not None and self._objective is not None:
            self.objective_value_ = int(solution[self._objective[0]])

    def _conclude(self, solution: csp.Solution | None, status: Any, started: float) -> None:
        self.cpm_status = SolverStatus(self.name)
        self.cpm_status.exitstatus = status
        self.cpm_status.solve_time = time.perf_counter() - started
        self._assign(solution)
