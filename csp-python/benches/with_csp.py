"""The benchmark's problems in csp_core. Each function builds its model and returns the answer."""

import numpy as np
import problems

import csp_core as csp

TIME_LIMIT = 120


def _queens() -> tuple[csp.Model, csp.Array]:
    model, rows = csp.Model(), np.arange(problems.QUEENS)
    columns = model.int_vars(problems.QUEENS, range(problems.QUEENS))
    model.add(csp.all_different(columns + slope * rows) for slope in (-1, 0, 1))
    return model, columns


def queens() -> object:
    model, columns = _queens()
    return model.solution_array(columns).tolist()


def queens_one_by_one() -> object:
    model, columns = _queens()
    listed = list(columns)
    return [solution[listed] for solution in model.solutions()]


def magic() -> object:
    model, order, total = csp.Model(), problems.MAGIC_ORDER, problems.MAGIC_SUM
    grid = model.int_vars((order, order), range(1, order * order + 1))
    model.add(csp.all_different(grid), grid.sum(axis=0) == total, grid.sum(axis=1) == total)
    model.add(grid.trace() == total, grid[::-1].trace() == total)
    return model.solution_array(grid.ravel()).tolist()


def killer() -> object:
    model = csp.Model()
    cells = model.int_vars(81, range(1, 10))
    model.add(csp.all_different(cells[unit]) for unit in problems.UNITS + problems.CAGES)
    totals = [model.define(cells[cage].sum()) for cage in problems.CAGES]
    return [
        model.is_unique(given={totals[cage]: total for cage, total in draft.items()})
        for draft in problems.killer_drafts()
    ]


def roster() -> object:
    model, rules = csp.Model(), problems.Roster()
    shifts = model.bool_vars((rules.nurses, rules.days, len(rules.cover) + 1))
    early, late, night, off = np.moveaxis(shifts, 2, 0)
    model.add(shifts.sum(axis=2) == 1, shifts[:, :, :-1].sum(axis=0) == rules.cover)
    worked = 7 - off.reshape(rules.nurses, -1, 7).sum(axis=2)
    model.add(worked >= rules.least_a_week, worked <= rules.most_a_week)
    model.add(night.sum(axis=1) <= rules.most_nights)
    for before, after in [(late, early), (night, early), (night, late)]:
        model.add(~before[:, :-1] | ~after[:, 1:])
    for day in range(rules.days - rules.most_in_a_row):
        model.add(off[:, day : day + rules.most_in_a_row + 1].any(axis=1))
    return _proved(model.maximize(sum(shifts[it] for it in rules.wishes()), time_limit=TIME_LIMIT))


def job_shop() -> object:
    model = csp.Model()
    machines, durations = np.array(problems.MACHINES), np.array(problems.DURATIONS)
    starts = model.int_vars(machines.shape, range(problems.HORIZON + 1))
    ends = starts + durations
    model.add(ends[:, :-1] <= starts[:, 1:])
    for uses in (machines == machine for machine in range(machines.shape[1])):
        model.add(csp.disjunctive(map(csp.Task, starts[uses], durations[uses])))
    return _proved(model.minimize(ends[:, -1].max(), time_limit=TIME_LIMIT))


def posting() -> object:
    model = csp.Model()
    x = list(model.int_vars(problems.POSTED_VARIABLES, range(100)))
    b = list(model.bool_vars(problems.POSTED_VARIABLES))
    for i, j, k in problems.TRIPLES:
        model.add(x[i] + 2 * x[j] <= x[k] + 50)
        model.add(x[i] != x[j])
        model.add(b[i] | ~b[j] | b[k])
        model.add(b[i].implies(x[j] < x[k]))
        model.add(sum(b[i : i + 10]) <= 5)
    return "posted"


def _proved(best: csp.Best | None) -> int | None:
    return best.objective if best and best.is_optimal else None
