"""Each question, and the options."""

import math
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pytest
from models import golomb_ruler, latin_square, queens

import csp_core as csp


def test_every_way_to_list_solutions_agrees() -> None:
    model, columns = queens(8)
    listed = {tuple(solution[columns]) for solution in model.solutions()}
    assert len(listed) == model.count() == len(set(model.solutions())) == 92
    for threads in (1, 2):
        assert set(map(tuple, model.solution_array(columns, threads=threads))) == listed
    assert sum(model.count(shard=(number, 3)) for number in (1, 2, 3)) == 92
    assert (
        model.count(5)
        == len(list(model.solutions(5)))
        == len(model.solution_array(columns, 5))
        == 5
    )
    assert model.count(0) == len(list(model.solutions(0))) == 0


def test_the_array_has_the_shape_of_the_variables() -> None:
    model, grid = latin_square(4)
    squares = model.solution_array(grid)
    assert squares.shape == (576, 4, 4) and squares.dtype == np.int64
    assert (squares.sum(axis=1) == 10).all()
    assert model.solution_array(grid, assume=grid[0, 0] > 4).shape == (0, 4, 4)


def test_an_array_of_many_pieces_is_whole(model: csp.Model) -> None:
    digits = model.int_vars(4, range(10))
    assert sorted(model.solution_array(digits) @ [1000, 100, 10, 1]) == list(range(10_000))


def test_solutions_are_lazy_and_of_the_model_as_it_was(model: csp.Model) -> None:
    flags = model.bool_vars(100)
    solutions = model.solutions()
    model.add(flags[0], ~flags[0])
    assert len(set(islice(solutions, 1000))) == 1000
    assert model.solve() is None


def test_a_count_is_an_int_of_any_size(model: csp.Model) -> None:
    model.add(sum(model.bool_vars(100)) == 50)
    assert model.count() == math.comb(100, 50)


def test_uniqueness_under_givens_assumptions_and_switches() -> None:
    model, columns = queens(4)
    assert len(model.uniqueness()) == 2 and not model.is_unique()
    assert model.is_unique(given={columns[0]: np.int64(1)})
    assert model.is_unique(assume=columns[0] < columns[3])
    assert model.uniqueness(assume=columns[:1] == 0) == []
    assert (model.count(assume=False), model.count(assume=True, progress=False)) == (0, 2)
    assert model.count(without="diagonals") == 24
    assert model.count(without=["diagonals", "columns"]) == 256
    assert model.count() == 2
    assert len(list(model.solutions(without="diagonals"))) == 24


def test_projection(model: csp.Model) -> None:
    composite, a, b = model.int_vars(3, range(2, 13))
    model.add(a * b == composite)
    assert (model.count(), model.count(project=[composite])) == (12, 6)
    candidates: object = model.candidates([composite])
    assert candidates == {composite: {4, 6, 8, 9, 10, 12}}


def test_frequencies_and_samples(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(3))
    model.add(x <= y)
    assert model.frequencies([x]) == {x: {0: 3, 1: 2, 2: 1}}
    assert model.frequencies([x], project=[x]) == {x: {0: 1, 1: 1, 2: 1}}
    drawn = model.samples(600, seed=1)
    assert drawn == model.samples(600, seed=1) != model.samples(600)
    assert len(Counter(drawn)) == 6 and min(Counter(drawn).values()) > 60


def test_a_wide_domain_stays_ranges(model: csp.Model) -> None:
    x = model.int_var(range(10**15))
    model.add(x != 5)
    left = model.propagate([x])[x]
    assert (repr(left), len(left), 5 in left) == ("{0..4, 6..999999999999999}", 10**15 - 1, False)


def test_optimisation() -> None:
    model, marks = golomb_ruler(5)
    lengths: list[int] = []
    best = model.minimize(marks[-1], lambda better: lengths.append(better[marks[-1]]))
    assert best and (best.objective, best.bound, best.is_optimal) == (11, 11, True)
    assert lengths == sorted(set(lengths), reverse=True) and lengths[-1] == 11
    assert model.maximize(marks[-1], assume=marks[-1] < 11) is None


def test_a_limit_never_passes_for_an_answer() -> None:
    model, columns = queens(30)
    questions: list[Any] = [
        model.solve,
        model.count,
        model.is_unique,
        lambda **options: list(model.solutions(**options)),
        lambda **options: model.solution_array(columns, **options),
        lambda **options: model.minimize(columns[0], **options),
        lambda **options: model.candidates(columns, **options),
        lambda **options: model.frequencies(columns, **options),
        lambda **options: model.samples(1, **options),
        lambda **options: model.core([columns[0] == 1], **options),
    ]
    for ask in questions:
        with pytest.raises(csp.LimitReached, match="node limit"):
            ask(node_limit=3)
    with pytest.raises(csp.LimitReached, match="time limit"):
        model.count(time_limit=0.01)


def test_a_limit_keeps_what_was_found() -> None:
    model, marks = golomb_ruler(9)
    best = model.minimize(marks[-1], node_limit=200)
    assert best and not best.is_optimal
    model, columns = queens(10)
    with pytest.raises(csp.LimitReached) as caught:
        model.solution_array(columns, node_limit=2000, engine="event")
    assert 0 < len(caught.value.partial) < 724


def test_steering(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(5))
    model.add(x != y)
    found = model.solve(hint={x: 3, y: 2})
    assert found and found[x, y] == (3, 2)
    found = model.solve(branch=csp.Branch([y, x], "input_order", "max"))
    assert found and found[x, y] == (3, 4)
    best = model.maximize(x - y, restarts=10, solution_guided=True, any_order=True, seed=-1)
    assert best and best.objective == 4
    for engine in ("event", "lanes", "learning"):
        assert model.count(engine=engine) == 20
        assert model.statistics and model.statistics.engine == engine


def test_a_core_is_of_the_callers_own_conditions(model: csp.Model) -> None:
    x, y, z = model.int_vars(3, range(5))
    model.add(x < y)
    guesses = [z == 1, x >= 3, x + y <= 6]
    core = model.core(guesses)
    assert core and list(map(id, core)) == list(map(id, guesses[1:]))
    assert model.core(guesses[:2]) is None


def test_explanations_use_the_models_names(model: csp.Model) -> None:
    a, b, c = model.int_vars(3, range(4), ["a", "b", "c"])
    model.add(abs(a - b) == 3, name="apart")
    model.add(c != 2, name="innocent")
    assert model.conflict().solution is not None
    assert model.why_not(a, 3).solution is not None
    assert "apart" in str(model.why_not(a, 1))
    assert set(model.conflict(given={a: 1}).constraints) == {"apart", "given a is 1"}
    assert "innocent" in str(model.what_removes({a: 0, b: 3, c: 2}))
    assert model.what_removes({a: 0, b: 3, c: 1}) is None
    model.add(a + b == 2, name="small")
    conflict = model.conflict()
    assert conflict.is_minimal and list(conflict.constraints) == ["apart", "small"]
    assert set(conflict.constraints["small"]) == {a, b}


def test_definitions_and_copies(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(4))
    area, is_square = model.define(x * y + 1, "area"), model.reify(x == y, "square")
    twin = model.copy()
    twin.add(is_square)
    assert (model.count(given={area: 7}), model.count(), twin.count()) == (2, 16, 4)
    assert repr(twin.solve(given={x: 2})) == "Solution(x0=2, x1=2, area=5, square=True)"


def test_a_definition_removes_solutions_in_which_it_has_no_value(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(3))
    model.define(x // y)
    assert (model.count(), model.count(given={y: 0})) == (6, 0)


def test_solutions_are_equal_whatever_was_asked(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(3))
    model.add(x == 1, y == 1)
    model.add(x >= 0, name="idle")
    same = [model.solve(), model.solve(without="idle"), model.solve(assume=x * y == 1)]
    assert same[0] == same[1] == same[2] and len(set(same)) == 1
    other = csp.Model()
    other.int_vars(2, [1])
    model.int_var([1])
    assert other.solve() != same[0] != model.solve()
    assert len(set(same)) == 1


def test_a_negated_boolean_can_be_given(model: csp.Model) -> None:
    b = model.bool_var()
    for value in (False, True):
        (solution,) = model.solutions(given={~b: value})
        assert solution[~b] is value
    assert model.count(given={b: 1, ~b: 1}) == 0
    assert model.what_removes({~b: 1}) is None and model.what_removes({b: 1, ~b: 1})


def test_objectives_are_minimised_in_order(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(10))
    model.add(x + y <= 12)
    told: list[csp.Milestone] = []
    best = model.minimize_in_order([-x, -y], on_progress=told.append)
    assert best is not None
    assert (best[x], best[y], best.objective, best.is_optimal) == (9, 3, -9, True)
    assert (told[-1].rank, told[-1].objective) == (1, -3)


@pytest.mark.parametrize("engine", ["relaxation", "cores", "neighbourhoods"])
def test_a_method_that_only_optimises_can_be_forced(model: csp.Model, engine: Any) -> None:
    lit = model.bool_vars(5)
    model.add(lit[it] | lit[(it + 1) % 5] for it in range(5))
    best = model.minimize(sum(lit), engine=engine)
    assert best is not None and model.statistics
    assert (best.objective, model.statistics.engine) == (3, engine)


def test_a_solution_serves_as_a_hint(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(10))
    known = model.solve(given={x: 7, y: 4})
    assert known is not None
    assert model.solve(hint=known) == known


def test_likely_mistakes_in_an_optimisation_are_named(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(10))
    both: Any = [x, y]
    wrong: Any = 0.01
    with pytest.raises(TypeError, match="use minimize_in_order"):
        model.minimize(both)
    with pytest.raises(TypeError, match="no order"):
        model.minimize_in_order({x, y})
    with pytest.raises(TypeError, match="use relative_gap_limit"):
        model.minimize(x, gap_limit=wrong)
    with pytest.raises(TypeError, match="must be a function"):
        model.minimize(x, on_progress=wrong)
    with pytest.raises(TypeError, match="an arc is"):
        csp.routes([both])
    with pytest.raises(TypeError, match="a row of times"):
        csp.disjunctive([csp.Task(x, 1)], wrong)
