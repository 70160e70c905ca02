"""A mistake raises an exception that names the culprit."""

from typing import Any

import numpy as np
import pytest

import csp_core as csp

MISTAKES = [
    # Truth values.
    ("bool(x == y)", TypeError, "x == y"),
    ("0 <= x <= 5", TypeError, "x >= 0"),
    ("not b", TypeError, "`b`"),
    ("x in [y]", TypeError, "neither true nor false"),
    ("max(x, y)", TypeError, "maximum"),
    ("bool(grid[0, :1] == 1)", TypeError, r"grid\[0,0\] == 1"),
    ("bool(grid == 1)", (TypeError, ValueError), "true nor false|ambiguous"),
    ("b and csp.all_different(grid)", TypeError, "`b`"),
    ("csp.all_different(x, y) and b", TypeError, "all_different"),
    ("x == 1 | y == 2", TypeError, "parentheses"),
    ("model.add(x)", TypeError, "`x` is no condition"),
    ("model.add(abs(x))", TypeError, r"abs\(x\)"),
    ("model.add(None)", TypeError, "None"),
    ("model.add('x == 1')", TypeError, "x == 1"),
    # Optimising.
    ("model.minimize(x, y)", TypeError, r"minimize_in_order\(\[a, b\]\)"),
    ("csp.no_overlap([(x, y, 1, 1)])", TypeError, "each as a Rectangle"),
    ("csp.bin_packing([x, y], [1, 2], 10)", TypeError, "not one capacity"),
    ("csp.disjunctive([csp.Task(x, 1)], {(0, 0): 5})", TypeError, "setups.*keys count from 0"),
    ("csp.routes([(0, 1, b), (1, 0, b)], {1: 9}, 5)", TypeError, "demands.*keys count from 0"),
    # Floats.
    ("x + 0.5", TypeError, "float 0.5"),
    ("2.0 * x", TypeError, "float 2.0"),
    ("x == 1.5", TypeError, "float 1.5"),
    ("np.float64(1.5) <= x", TypeError, "1.5"),
    ("grid * np.full(2, 0.25)", TypeError, "0.25"),
    ("x / 2", TypeError, "`x`: use //"),
    ("model.int_var([1, 2.5])", TypeError, "2.5"),
    ("csp.table([x], [[1.5]])", TypeError, "table.*1.5"),
    ("model.solve(given={x: 1.5})", TypeError, "x: .*1.5"),
    # Numbers out of range.
    ("model.int_var(range(2**62 + 2), 'z')", OverflowError, "z could be 4611686018427387905"),
    ("model.int_var([2**70])", OverflowError, str(2**70)),
    ("model.add(x + 2**64 == y)", OverflowError, str(2**64)),
    ("model.add(x == 2**64)", OverflowError, str(2**64)),
    ("model.add(2**40 * (2**40 * x) == y, name='big'); model.count()", OverflowError, "big"),
    ("model.define(x ** 1000); model.count()", OverflowError, "overflow"),
    ("model.add(csp.all_different(2**62 * x, y), name='big'); model.solve()", OverflowError, "big"),
    ("model.solve(given={x: 2**64})", OverflowError, "x: "),
    ("model.int_var(range(0, 10**18, 2))", ValueError, "too many gaps"),
    ("model.samples(10**15)", MemoryError, "samples"),
    ("csp.graph.connected(csp.graph.Graph(10**15, []), [b])", csp.ModelError, "nodes, not 1"),
    # Another model's variables.
    ("model.add(x < alien)", csp.ModelError, "alien"),
    ("model.add(abs(x) == 1, abs(alien) == 1)", csp.ModelError, "alien"),
    ("model.add(csp.all_different(x, alien))", csp.ModelError, "alien"),
    ("model.add(b | (alien == 1) | b)", csp.ModelError, "alien"),
    ("model.solve(given={alien: 1})", csp.ModelError, "alien"),
    ("model.minimize(alien)", csp.ModelError, "alien"),
    ("model.solve()[alien]", csp.ModelError, "alien"),
    ("model.solve()[model.int_var([1], 'late')]", csp.ModelError, "late"),
    ("model.add(model.copy().bool_var('twin'))", csp.ModelError, "twin"),
    # Arguments.
    ("model.int_var(0, 9)", TypeError, r"range\(1, 10\)"),
    ("model.int_vars(2, [1], ['a'])", ValueError, "1 names for 2"),
    ("csp.table([x, y], [[1]])", csp.ModelError, r"\[1\]"),
    ("csp.minimum([])", ValueError, "minimum"),
    ("csp.cumulative([csp.Task(x, 1)], [], 1)", csp.ModelError, "1 tasks"),
    ("csp.graph.Graph(2, [(0, 2)])", IndexError, "no node 2"),
    ("grid[x]", IndexError, "every axis"),
    ("grid[grid[0]]", IndexError, "every axis"),
    ("grid[:, grid[0]]", IndexError, "every axis"),
    ("grid[grid > 0]", IndexError, "conditions cannot select"),
    ("grid.sum(where=grid > 0)", TypeError, "where="),
    ("grid.max(out=np.empty((), object))", TypeError, "out="),
    ("np.maximum.reduce(grid, dtype=float)", TypeError, "dtype="),
    ("model.int_var((0, 9))", TypeError, r"range\(0, 10\).*\[0, 9\]"),
    ("model.int_vars(2, (0, 9))", TypeError, "ambiguous"),
    ("list(model.solve())", TypeError, "not iterable"),
    ("model.solve(timelimit=1)", TypeError, "timelimit"),
    ("model.solve(time_limit=float('nan'))", ValueError, "time_limit"),
    ("model.solve(threads=0)", ValueError, "threads"),
    ("model.solutions(-1)", ValueError, "limit"),
    ("model.solve(engine='steam')", ValueError, "steam"),
    ("model.solve(without='typo')", csp.ModelError, "typo"),
    ("model.solve(project=[x + y])", TypeError, r"x \+ y"),
    ("model.count(shard=(3, 2))", csp.ModelError, "3/2"),
    ("model.count(shard=(1, 2**40))", csp.ModelError, str(2**40)),
    ("b.implies([x > 1, y > 1])", TypeError, "all_of"),
    ("model.frequencies([x], project=[y])", ValueError, "x has no"),
    ("model.add(x > 1, consistency='strong')", ValueError, "strong"),
    ("model.add(csp.predicate([x], lambda _: None)); model.solve()", TypeError, "returned None"),
]


@pytest.mark.parametrize(("code", "error", "culprit"), MISTAKES, ids=[it[0] for it in MISTAKES])
def test_a_mistake_names_its_culprit(model: csp.Model, code: str, error: Any, culprit: str) -> None:
    x, y = model.int_vars(2, range(6), ["x", "y"])
    names = {"csp": csp, "np": np, "model": model, "x": x, "y": y, "b": model.bool_var("b")}
    names["grid"] = model.int_vars((2, 2), range(2), "grid")
    names["alien"] = csp.Model().int_var(range(6), "alien")
    with pytest.raises(error, match=culprit):
        exec(code, names)


def test_a_refused_constraint_leaves_the_model_as_it_was(model: csp.Model) -> None:
    x, alien = model.int_var(range(6)), csp.Model().int_var(range(6))
    with pytest.raises(csp.ModelError):
        model.add(x * x + x * alien == 1)
    assert model.count() == 6


class Mine(BaseException):
    pass


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_in_a_predicate_comes_back_as_it_is(model: csp.Model, threads: int) -> None:
    mine, is_broken = Mine(), True

    def judge(*values: int) -> bool:
        if is_broken and sum(values) == 30:
            raise mine
        return sum(values) == 1

    model.add(csp.predicate(model.int_vars(4, range(9)), judge))
    with pytest.raises(Mine) as caught:
        model.count(threads=threads)
    assert caught.value is mine and caught.traceback[-1].name == "judge"
    is_broken = False
    assert model.count() == 4


def test_an_exception_in_another_callback_does_too(model: csp.Model) -> None:
    def fail(_: object) -> None:
        raise Mine

    x = model.int_var(range(5))
    with pytest.raises(Mine):
        model.minimize(x, fail)
    with pytest.raises(Mine):
        model.count(progress=fail)
    assert model.count() == 5
