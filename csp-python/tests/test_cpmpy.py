"""The CPMpy solver, against CPMpy's own evaluation of each constraint."""

from itertools import product
from typing import Any

import cpmpy as cp
import pytest
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.utils import argval
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools.explain import mus
from cpmpy.transformations.get_variables import get_variables

import csp_core as csp
from csp_core.cpmpy import CPM_csp, register

register()

x, y, z = xs = cp.intvar(-2, 2, shape=3, name="x")
p, q, r = cp.boolvar(shape=3, name="p")

CONSTRAINTS = [
    x // y == z,
    x % y == z,
    x**2 - abs(y) * z > 1,
    cp.min(xs) + cp.max(xs) == p,
    cp.Count([x, y], z) == 1,
    cp.Among(xs, [0, 2]) == 2,
    cp.NValue(xs) == 2,
    cp.Element([x, 1], y) == z,
    cp.cpm_array([[x, 1], [2, 0]])[y, z] >= 1,
    cp.Xor([p, q, x > 0]),
    cp.InDomain(x + y, [0, 3]),
    cp.IfThenElse(p, q, x < 0),
    cp.AllDifferent(x, y + 1, z),
    cp.AllDifferentExcept0(xs),
    cp.AllDifferentExceptN(xs, [1, 2]),
    cp.Circuit(xs),
    cp.Inverse([x, y], [z, 0]),
    cp.Table([x, y], [[0, 1], [2, 5]]),
    cp.NegativeTable([x, y], [[0, 1]]),
    cp.ShortTable([x, y], [[0, "*"]]),
    cp.Regular([x, y], [("a", 0, "b"), ("b", 1, "a"), ("a", 2, "a")], "a", ["a"]),
    cp.MDD([x, y], [("r", 0, "a"), ("r", 1, "b"), ("a", 2, "t"), ("b", 0, "t")]),
    cp.LexLess([x, y], [z, 1]),
    cp.LexLessEq([x, y], [z, 1]),
    cp.LexChainLess([[x, 0], [y, 0], [z, 1]]),
    cp.LexChainLessEq([[x, 0], [y, 0], [z, -1]]),
    cp.GlobalCardinalityCount([x, y], [0, 1], [z, p]),
    cp.GlobalCardinalityCount([x, y], [0, 1], [z, p], closed=True),
    cp.NoOverlap([x, 0], [y, 2], [z, 2]),
    cp.NoOverlapOptional([x, 0], [abs(y), 2], [z, 2], [p, True]),
    cp.Cumulative([x, 0], [1, 2], demand=[y, 1], capacity=z),
    cp.CumulativeOptional([x, 0], [y, 2], demand=[z, 1], capacity=2, is_present=[p, ~q]),
]
# CPMpy decomposes these wrongly, for every solver, so only their native form is checked.
ONLY_PLAIN = [
    cp.GlobalCardinalityCount([x, y], [0, 1, 0], [z, p, q]),
    cp.NoOverlapOptional([x, 0], [y, 2], [z, 2], [p, True]),
]
CASES = [*ONLY_PLAIN, *(case for it in CONSTRAINTS for case in (it, ~it, it == r))]


@pytest.mark.parametrize("constraint", CASES, ids=str)
def test_solve_all_gives_each_solution_once(constraint: Any) -> None:
    vars, wanted, found = get_variables(constraint), [], []
    for row in product(*(range(var.lb, var.ub + 1) for var in vars)):
        for var, value in zip(vars, row, strict=True):
            var._value = value
        wanted += [row] * bool(argval(constraint))
    solver = CPM_csp(cp.Model(constraint))
    count = solver.solveAll(lambda: found.append(tuple(var.value() for var in vars)))
    assert sorted(found) == wanted and count == solver.count() == len(wanted)


def test_registering_twice_adds_one_solver_at_the_end() -> None:
    register()
    names = [name for name, _ in cp.SolverLookup.base_solvers()]
    assert (names.count("csp"), names[-1]) == (1, "csp")


def test_objectives_and_constraints_added_after_a_solve() -> None:
    solver = CPM_csp(cp.Model(cp.AllDifferent(xs), maximize=x * y + z // 2))
    assert solver.solve() and solver.objective_value() == 3
    assert solver.status().exitstatus == ExitStatus.OPTIMAL
    assert solver.solveAll() == 2
    solver += z < 0
    solver.minimize(x)
    assert solver.solve() and (x.value(), solver.objective_value()) == (-2, -2)
    solver += z > 0
    assert not solver.solve() and x.value() is None and solver.objective_value() is None


def test_assumptions_cores_and_hints() -> None:
    solver = CPM_csp(cp.Model(p.implies(x > 1), (~q).implies(x < 0), y != z))
    assert not solver.solve(assumptions=[r, p, ~q])
    assert sorted(map(str, solver.get_core())) == ["p[0]", "~p[1]"]
    solver.solution_hint([y, z, ~r], [2, -1, True])
    solver += r | p
    assert solver.solve(assumptions=[p]) and (y.value(), z.value(), r.value()) == (2, -1, False)
    assert sorted(map(str, mus([x > y, z == 1, y > x], solver="csp"))) == sorted(
        map(str, [x > y, y > x])
    )


def test_only_the_models_variables_are_enumerated() -> None:
    solver = CPM_csp(cp.Model(x < y))
    solver.solution_hint([z], [1])
    assert solver.solve(assumptions=[p])
    assert solver.solveAll() == solver.count() == 10


def test_assumptions_hold_beside_the_engines_own_options() -> None:
    solver = CPM_csp(cp.Model(p.implies(x > y), q | r))
    ours, theirs = solver.solver_vars([x, y])
    assert not solver.solve(assumptions=[p, q], assume=iter([ours < theirs]))
    assert list(map(str, solver.get_core())) == ["p[0]"]
    assert not solver.solveAll(assumptions=[q, p], given={ours: -2})
    assert list(map(str, solver.get_core())) == ["p[0]"]


def test_a_limit_is_not_reported_as_the_end() -> None:
    model = cp.Model(cp.AllDifferent(cp.intvar(1, 30, shape=30)))
    assert not model.solve(solver="csp", node_limit=2)
    assert model.status().exitstatus == ExitStatus.UNKNOWN
    assert model.solveAll(solver="csp", solution_limit=3) == 3
    assert model.status().exitstatus == ExitStatus.FEASIBLE
    model.solveAll(solver="csp", time_limit=0.05)
    assert model.status().exitstatus in (ExitStatus.FEASIBLE, ExitStatus.UNKNOWN)


def test_a_direct_constraint_reaches_the_graph_constraints() -> None:
    area = cp.DirectConstraint("connected", (csp.graph.Grid(1, 3), [p, q, r]), novar=[0])
    assert cp.Model(area).solveAll(solver="csp") == 7


def test_a_direct_constraint_takes_rectangles_and_tasks() -> None:
    a, b = cp.intvar(0, 3, shape=2)
    apart = cp.DirectConstraint("no_overlap", ([csp.Rectangle(it, 0, 2, 1) for it in (a, b)],))
    queue = cp.DirectConstraint("disjunctive", ([csp.Task(a, 2), csp.Task(b, 2)], [[0, 1], [0, 0]]))
    for rule, count in ((apart, 6), (queue, 4)):
        assert cp.Model(rule).solveAll(solver="csp") == count
        assert abs(a.value() - b.value()) >= 2


def test_listing_the_best_takes_no_gap_limit() -> None:
    with pytest.raises(ValueError, match="no gap limit"):
        cp.Model(minimize=x).solveAll(solver="csp", gap_limit=5)


def test_a_float_objective_is_refused() -> None:
    with pytest.raises(NotSupportedError, match="integer objective"):
        CPM_csp().maximize(cp.FloatSum([0.5], [x]))
