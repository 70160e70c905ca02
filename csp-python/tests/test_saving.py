"""Models, variables and solutions are pickled and copied."""

import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pytest

import csp_core as csp


def is_coprime(x: int, y: int) -> bool:
    return all(x % it or y % it for it in range(2, x + 1))


def puzzle() -> tuple[csp.Model, Any]:
    """It has every kind of step and of data."""
    model = csp.Model()
    grid = model.int_vars((2, 2), range(1, 6), "cell")
    (a, b), (c, d) = grid
    lit = model.bool_vars(4)
    model.name_values([d], {1: "one"})
    model.add(csp.all_different(grid, unless=[5]), name="apart", consistency="domain")
    model.add(abs(a - b) // c <= 1, csp.predicate([a, d], is_coprime), grid[c - 1, 0].is_in([2, 3]))
    model.add(~csp.table([a, b], [[2, 3]]), lit[0] == model.reify(a < b, "rises"))
    model.add(csp.regular(lit[:2], csp.Automaton("x", [("x", 0, "x"), ("x", 1, "y")], "xy")))
    model.add(csp.graph.connected(csp.graph.Grid(2, 2), lit))
    model.add(csp.disjunctive([csp.Task(a, 1), csp.Task(b, 2, lit[3])]))
    model.define(a * d, "area")
    return model, grid


def count_shard(model: csp.Model, part: int) -> tuple[int, int | None]:
    count = model.count(shard=(part, 3))
    assert model.statistics
    return count, model.statistics.split


def solve_with(model: csp.Model, var: csp.IntVar) -> tuple[Any, Any]:
    return model.maximize(var * var, given={var: 3}), model.candidates([var])


def test_a_loaded_model_has_the_same_variables_rules_and_solutions() -> None:
    model, grid = puzzle()
    count = model.count(assume=[grid[0, 0] < grid[1, 1]])
    loaded, cells = pickle.loads(pickle.dumps((model, grid)))
    assert cells[0, 0] is grid[0, 0]
    assert str(loaded) == str(model)
    assert loaded.count(assume=[grid[0, 0] < grid[1, 1]]) == count > 0
    assert set(loaded.solutions()) == set(model.solutions())
    assert loaded.count(without="apart") == model.count(without="apart") > model.count()
    loaded.add(loaded.int_var([1, 2]) > 0)
    assert loaded.count() == 2 * model.count()


@pytest.mark.parametrize("length", [0, 1, 2, 5, 14, 15, 16, 31, 32, 70])
def test_sums_and_formulas_of_any_length_load_as_they_were_written(length: int) -> None:
    model = csp.Model()
    x, y = model.int_vars(2, range(-3, 4), "x")
    p, q = model.bool_vars(2, "p")
    total: Any = x
    for factor in range(length):
        total = total - factor * y if factor % 2 else 1 + total
    model.add(total <= 2 * y, (p ^ (x < y)) | ~q | (abs(x) - 1 > -y), q.implies(total != p), True)
    model.add(csp.any_of(x + it == 3 * y for it in range(length + 1)))
    loaded = pickle.loads(pickle.dumps(model))
    assert str(loaded) == str(model)
    assert set(loaded.solutions()) == set(model.solutions()) != set()


def test_other_processes_count_shards_and_send_answers_back() -> None:
    model, grid = puzzle()
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        shards = list(pool.map(count_shard, [model] * 3, [1, 2, 3]))
        best, candidates = pool.submit(solve_with, model, grid[0, 0]).result()
    assert sum(count for count, _ in shards) == model.count()
    assert {split for _, split in shards} == {count_shard(model, 1)[1]}
    assert (best[grid[0, 0] + 1], best.objective, best.is_optimal) == (4, 9, True)
    assert best in set(model.solutions())
    assert candidates[grid[0, 0]] == model.candidates(grid)[grid[0, 0]]


def test_a_model_saved_in_version_1_opens() -> None:
    model, grid = pickle.loads((Path(__file__).parent / "version_1.pickle").read_bytes())
    assert str(model) == str(puzzle()[0])
    twin, cells = puzzle()
    assert model.count(given={grid[0, 0]: 3}) == twin.count(given={cells[0, 0]: 3}) > 0


def test_a_deep_copy_shares_variables_and_takes_any_predicate() -> None:
    model = csp.Model()
    x = model.int_var(range(5))
    model.add(csp.predicate([x], lambda x: x > 2))
    twin, same = copy.deepcopy((model, x))
    twin.add(same < 4)
    assert (same is x, twin.count(), model.count()) == (True, 1, 2)
    with pytest.raises(pickle.PicklingError, match=r"predicate .*lambda.* top level of a module"):
        pickle.dumps(model)
    solution = model.solve(given={x: 3})
    assert pickle.loads(pickle.dumps(solution)) == solution == copy.deepcopy(solution)


def test_a_damaged_model_is_refused() -> None:
    model, _ = puzzle()
    (version, data, functions), rest = model.__getstate__()
    damaged = [data[:-9], data[:40] + bytes([data[40] ^ 1]) + data[41:], b""]
    for saved in [(version, it, functions) for it in damaged] + [(version, data, ())]:
        with pytest.raises(csp.ModelError, match="damaged"):
            csp.Model().__setstate__((saved, rest))
    with pytest.raises(csp.ModelError, match="version 2 of the format"):
        csp.Model().__setstate__(((2, data, functions), rest))
