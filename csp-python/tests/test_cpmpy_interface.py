"""A program sees the same through CPMpy's interface from this solver as from OR-Tools."""

from typing import Any

import cpmpy as cp
import numpy as np
import pytest
from cpmpy.solvers import CPM_ortools

from csp_core.cpmpy import CPM_csp


def or_tools(model: Any) -> Any:
    solver = CPM_ortools(model)
    # Or else it leaves Python without its handler for Ctrl-C, which other tests need.
    solver.ort_solver.parameters.catch_sigint_signal = False
    return solver


# Each ends in an expression. One solution has all of `ps` true.
PROGRAMS = [
    "s.solveAll(assumptions=cp.boolvar(shape=3))",
    "s.solveAll(assumptions=ps), ps.value().tolist(), x.value(), type(p.value())",
    "s.solveAll(assumptions=iter([p, ~q])), s.solveAll(assumptions={q}), s.solve(assumptions=())",
    "s.solveAll(solution_limit=0)",
    "s.solveAll(solution_limit=-1)",
    "s.solveAll(solution_limit=np.int64(3))",
    "s.solveAll(solution_limit=99, time_limit=np.float32(60))",
    "s.solveAll(assumptions=[p, ~p]), sorted(map(str, s.get_core())), x.value()",
    "s += ~q; s.solveAll(assumptions=ps), q in set(s.get_core())",
    "s += ~q; s.solve(assumptions=ps), any(it is q for it in s.get_core())",
    "s += x > 5; s.solveAll(assumptions=[p]), s.get_core()",
    "s.solveAll(display=x + p, assumptions=ps), s.solveAll(display=ps, assumptions=ps)",
    "s.solve(display=[x, ~p], assumptions=ps)",
    "s.user_vars.add(free := cp.intvar(4, 5)); s.solveAll(), free.value() in (4, 5)",
    "s.solution_hint(ps, np.array([True, False, True])); s.solve()",
    "s.solution_hint([[x], [~p]], [[np.int32(7)], [np.True_]]); s.solveAll()",
    "s.solution_hint([], []); s.solve()",
    "s.maximize(p); s.solve(), type(s.objective_value())",
    "s.minimize(~p); s.solve(), s.has_objective()",
    "s.maximize(x + 3 * ~cp.AllDifferent(x, p, q)); s.solve()",
    "s.maximize(~cp.Table([x, p], [[0, 1]]) + ~(cp.NValue([x, p]) == 2)); s.solve()",
    "s.maximize(x); s.minimize(x - cp.sum(ps)); s.solve(assumptions=[~q])",
    "s.maximize(6 // x); s.solve()",
    "s.maximize(cp.cpm_array([5, 7])[x - 1]); s.solve()",
    "s.maximize(x - x); s.solve()",
    "s.maximize(x); s += x > 5; s.solve()",
    "s += [True, np.True_, [], [[x >= 0]]]; s.solveAll()",
    "s += False; s.solve(), x.value()",
    "s += cp.Table([p, q], np.array([[True, False]])); s.solveAll()",
    "s += cp.Xor([p, True, cp.BoolVal(False)]); s.solveAll()",
    "s += cp.sum(ps * np.array([1, 2, 4], np.int8)) == np.int64(5); s.solveAll()",
    "s.solver_var(3), s.solver_var(~p) is s.solver_var(~p), s.has_objective()",
    "s = make(cp.Model()); s.solve(), s.solveAll()",
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_sees_the_same(program: str, capsys: pytest.CaptureFixture[str]) -> None:
    def seen(make: Any) -> tuple[Any, ...]:
        x, ps = cp.intvar(0, 3, name="x"), cp.boolvar(shape=3, name="p")
        p, q, _ = ps
        model = cp.Model(x >= cp.sum(ps), p | (x < 3))
        names = {
            "cp": cp,
            "np": np,
            "x": x,
            "ps": ps,
            "p": p,
            "q": q,
            "make": make,
            "s": make(model),
        }
        statements, _, expression = program.rpartition("; ")
        exec(statements, names)
        value, solver = eval(expression, names), names["s"]
        return value, solver.status().exitstatus, solver.objective_value(), capsys.readouterr().out

    assert seen(CPM_csp) == seen(or_tools)


def test_a_gap_ends_an_optimisation_whose_progress_is_told() -> None:
    xs, told = cp.intvar(0, 10, shape=3), list[Any]()
    solver = CPM_csp(cp.Model(cp.AllDifferent(xs), maximize=cp.sum(xs)))
    assert solver.solve(gap_limit=100, on_progress=told.append)
    assert solver.status().exitstatus.name == "FEASIBLE"
    assert told[-1].objective == solver.objective_value() < told[-1].bound
