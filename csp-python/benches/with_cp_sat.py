"""The same models in CP-SAT. Each function takes the solver's parameters."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import problems
from ortools.sat.python import cp_model
from with_csp import TIME_LIMIT

Parameters = dict[str, Any]


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, vars: Sequence[cp_model.IntVar], limit: int | None) -> None:
        super().__init__()
        self.vars, self.limit = vars, limit
        self.rows: list[list[int]] = []

    def on_solution_callback(self) -> None:
        self.rows.append([self.value(var) for var in self.vars])
        if len(self.rows) == self.limit:
            self.stop_search()


def _solver(parameters: Parameters) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    return solver


def _rows(
    model: cp_model.CpModel, vars: Sequence[Any], parameters: Parameters, limit: int | None = None
) -> list[list[int]]:
    collector = _Collector(vars, limit)
    _solver(parameters | {"enumerate_all_solutions": True}).solve(model, collector)
    return collector.rows


def _proved(model: cp_model.CpModel, parameters: Parameters) -> int | None:
    solver = _solver(parameters | {"max_time_in_seconds": TIME_LIMIT})
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def queens(parameters: Parameters) -> object:
    model = cp_model.CpModel()
    columns = [model.new_int_var(0, problems.QUEENS - 1, "") for _ in range(problems.QUEENS)]
    for slope in (-1, 0, 1):
        model.add_all_different([column + slope * row for row, column in enumerate(columns)])
    return _rows(model, columns, parameters)


def magic(parameters: Parameters) -> object:
    model, n = cp_model.CpModel(), problems.MAGIC_ORDER
    cells = [model.new_int_var(1, n * n, "") for _ in range(n * n)]
    model.add_all_different(cells)
    lines = [line for at in range(n) for line in (cells[at::n], cells[at * n : at * n + n])]
    for line in [*lines, cells[:: n + 1], cells[n - 1 : -1 : n - 1]]:
        model.add(sum(line) == problems.MAGIC_SUM)
    return _rows(model, cells, parameters)


def killer(parameters: Parameters) -> object:
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in range(81)]
    for unit in problems.UNITS + problems.CAGES:
        model.add_all_different([cells[at] for at in unit])
    answers = []
    for draft in problems.killer_drafts():
        # Unlike assumptions, this leaves presolve its full strength.
        shown = model.clone()
        for cage, total in draft.items():
            shown.add(sum(cells[at] for at in problems.CAGES[cage]) == total)
        answers.append(len(_rows(shown, [], parameters, limit=2)) == 1)
    return answers


def roster(parameters: Parameters) -> object:
    model, rules = cp_model.CpModel(), problems.Roster()
    nurses, days, (early, late, night, off) = range(rules.nurses), range(rules.days), range(4)
    shifts = {key: model.new_bool_var("") for key in product(nurses, days, range(4))}
    for day, (shift, cover) in product(days, enumerate(rules.cover)):
        model.add(sum(shifts[nurse, day, shift] for nurse in nurses) == cover)
    for nurse in nurses:
        free = [shifts[nurse, day, off] for day in days]
        for day in days:
            model.add_exactly_one(shifts[nurse, day, shift] for shift in range(4))
        for day in days[::7]:
            worked = 7 - sum(free[day : day + 7])
            model.add_linear_constraint(worked, rules.least_a_week, rules.most_a_week)
        model.add(sum(shifts[nurse, day, night] for day in days) <= rules.most_nights)
        for day, (before, after) in product(
            days[1:], [(late, early), (night, early), (night, late)]
        ):
            model.add_bool_or(~shifts[nurse, day - 1, before], ~shifts[nurse, day, after])
        for day in days[: -rules.most_in_a_row]:
            model.add_bool_or(free[day : day + rules.most_in_a_row + 1])
    model.maximize(sum(shifts[wish] for wish in rules.wishes()))
    return _proved(model, parameters)


def job_shop(parameters: Parameters) -> object:
    model, last_ends = cp_model.CpModel(), []
    uses: list[list[cp_model.IntervalVar]] = [[] for _ in problems.MACHINES[0]]
    for machines, durations in zip(problems.MACHINES, problems.DURATIONS, strict=True):
        tasks = [(model.new_int_var(0, problems.HORIZON, ""), length) for length in durations]
        for machine, (start, length) in zip(machines, tasks, strict=True):
            uses[machine].append(model.new_fixed_size_interval_var(start, length, ""))
        for (start, length), (following, _) in pairwise(tasks):
            model.add(start + length <= following)
        last_ends.append(tasks[-1][0] + tasks[-1][1])
    for intervals in uses:
        model.add_no_overlap(intervals)
    makespan = model.new_int_var(0, problems.HORIZON, "")
    model.add_max_equality(makespan, last_ends)
    model.minimize(makespan)
    return _proved(model, parameters)


def posting(_: Parameters) -> object:
    model = cp_model.CpModel()
    x = [model.new_int_var(0, 99, "") for _ in range(problems.POSTED_VARIABLES)]
    b = [model.new_bool_var("") for _ in range(problems.POSTED_VARIABLES)]
    for i, j, k in problems.TRIPLES:
        model.add(x[i] + 2 * x[j] <= x[k] + 50)
        model.add(x[i] != x[j])
        model.add_bool_or(b[i], ~b[j], b[k])
        model.add(x[j] < x[k]).only_enforce_if(b[i])
        model.add(cp_model.LinearExpr.sum(b[i : i + 10]) <= 5)
    return "posted"
