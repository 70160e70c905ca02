"""Arrays of variables behave as NumPy's do."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import csp_core as csp

NUMBERS = np.array([[3, 1, 4], [1, 5, 9]])

OPERATIONS: list[Callable[[Any], Any]] = [
    lambda a: a[::-1, 1:].T,
    lambda a: a[NUMBERS > 2],
    lambda a: a.diagonal(),
    lambda a: np.rot90(a) * 2 - 1,
    lambda a: NUMBERS * a + np.int64(2),
    lambda a: a @ [1, 10, 100],
    lambda a: a.sum(),
    lambda a: a.sum(axis=0),
    lambda a: a.cumsum(axis=1),
    lambda a: a.max(),
    lambda a: a.min(axis=1),
    lambda a: a.max(axis=0, keepdims=True),
    lambda a: np.maximum(a, 4),
    lambda a: abs(a - 4) % 3,
    lambda a: a[0] < a[1],
    lambda a: NUMBERS[0] == a,
    lambda a: a[0, 0] <= NUMBERS,
    lambda a: NUMBERS - a[0, 0],
    lambda a: a[0, 0] - a,
    lambda a: a[0, 0] != a,
    lambda a: np.int64(3) <= a[0, 0],
    lambda a: np.int64(3) - a[0, 1],
    lambda a: (a > 1) & ~(a > 4),
    lambda a: (a[0, 0] > 4) | (a > 4),
    lambda a: (a > 1).all(axis=0),
    lambda a: (a > 8).any(),
    lambda a: (a == 1).sum(axis=1),
    lambda a: np.concatenate([a, a]) == 1,
    lambda a: np.where(NUMBERS > 3, a, 0) >= 5,
    lambda a: np.pad(a, 1) <= 1,
    lambda a: np.diff(a) > 0,
    lambda a: a[a[0, 1], a[0, 0] - 1],
    lambda a: a[1, a[0, 1]],
    lambda a: a[1][a[0] % 3],
    lambda a: a[0][[a[0, 1], 2]],
    lambda a: a[[[0], [1]], a[0] % 3],
    lambda a: a.max(initial=11),
    lambda a: a.min(axis=1, initial=2, keepdims=True),
    lambda a: a.max(axis=0, where=NUMBERS < 4, initial=-1),
    lambda a: a.max(axis=()),
    lambda a: a.max(keepdims=True),
    lambda a: a.sum(axis=1, where=NUMBERS > 4),
    lambda a: a.sum(initial=7),
    lambda a: (a > 8).any(where=NUMBERS < 9),
    lambda a: (a > 2).all(axis=1, where=[True, False, True]),
]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_an_operation_gives_what_it_gives_on_numbers(model: csp.Model, operation: Any) -> None:
    grid = model.int_vars((2, 3), range(10))
    model.add(grid == NUMBERS)
    result, wanted = operation(grid), operation(NUMBERS)
    model.add(result == wanted)
    (solution,) = model.solutions()
    assert np.array_equal(solution[result], wanted)


def test_an_index_beyond_its_own_axis_has_no_value(model: csp.Model) -> None:
    row, column = model.int_vars(2, range(-1, 5))
    model.add(csp.array(NUMBERS)[row, column] == 1)
    assert sorted(model.solution_array([row, column]).tolist()) == [[0, 1], [1, 0]]


def test_membership_and_implication_go_item_by_item(model: csp.Model) -> None:
    digits, flags = model.int_vars(2, range(5)), model.bool_vars(2)
    model.add(digits.is_in([1, 3]).implies(flags), ~flags[0])
    assert model.count() == 3 * (2 + 3 * 2)


def test_names(model: csp.Model) -> None:
    assert model.int_vars((2, 2), range(2), "cell")[1, 0].name == "cell[1,0]"
    assert [var.name for var in model.bool_vars(2, ["a", "b"])] == ["a", "b"]


def test_values_come_in_the_shape_of_the_key(model: csp.Model) -> None:
    grid, flags = model.int_vars((1, 2), [7]), model.bool_vars(2)
    model.add(flags)
    (solution,) = model.solutions()
    assert solution[grid].dtype == np.int64 and type(solution[grid].sum()) is np.int64
    assert solution[flags].dtype == bool and solution[flags[0]] is True
    assert solution[{"a": [grid[0, 0], 2]}] == {"a": [7, 2]}


def test_a_notebook_shows_grids_as_tables_with_names_as_text(model: csp.Model) -> None:
    grid = model.int_vars((2, 3), range(10), "<b>")
    model.add(grid == NUMBERS)
    (solution,) = model.solutions()
    for html in (grid._repr_html_(), solution[grid]._repr_html_(), solution._repr_html_()):
        assert html and (html.count("<tr>"), html.count("<td")) == (2, 6) and "<b>" not in html
    assert ">9</td></tr></table>" in str(solution._repr_html_())


@pytest.mark.parametrize(
    "apply",
    [
        lambda a: np.where(a > 0, a, -2 * a),
        lambda a: np.where(a[0, 0] > 0, a[0, 1], 7),
        lambda a: np.where(a, a > 0, a[::-1] < 0),
        lambda a: np.where([True, False], a, 0),
        lambda a: np.select([a < 0, a > 1], [a, 2 * a], 5),
        lambda a: np.maximum(a, a.T),
        lambda a: np.maximum(a[0, 0], 1) + np.minimum([1, 2], a[1, 1]),
        lambda a: np.maximum.accumulate(a, axis=1),
        lambda a: np.dot(a, a) + np.dot([2, 3], a[0]) + np.inner(a[0], a[1]),
        lambda a: np.outer(a[0], a[1]) + np.trace(a) + np.prod(a),
        lambda a: np.abs(np.diff(a)) + np.cumsum(a, axis=0) + np.ptp(a),
        lambda a: np.sign(a) + np.square(a) + np.abs(a[0, 1]),
        lambda a: np.clip(a, -1, 1) + a.clip(max=0) + np.clip(a[0, 0], 0, None),
        lambda a: np.count_nonzero(a) + np.count_nonzero(a > 0, axis=0),
        lambda a: np.logical_xor(np.logical_not(a), np.logical_and(a, a > 0)),
        lambda a: np.isin(a, [0, 2]) ^ np.isin(a, a[0], invert=True),
        lambda a: np.array_equal(a, a.T),
        lambda a: np.take(a, a + 2 - (a == 2)) + np.take(a, [0, 3]),
        lambda a: np.choose(abs(a), [a, 7, a.T]),
        lambda a: np.fmod(a, 2) + 3 * np.divmod(a, -2)[0] + 9 * np.divmod(a, -2)[1],
        lambda a: np.any(a) ^ np.all(a > -2),
    ],
)
def test_numpy_functions_mean_what_they_do_for_numbers(model: csp.Model, apply: Any) -> None:
    cells = model.int_vars((2, 2), range(-2, 3))
    result = apply(cells)
    for solution in model.samples(25, seed=1):
        assert np.array_equal(solution[result], apply(np.array(solution[cells])))
