"""Expressions that share their parts take linear time, however deep they are."""

import pickle

import csp_core as csp

DEPTH = 100_000


def test_forty_rounds_of_fibonacci(model: csp.Model) -> None:
    x, y = a, b = model.int_vars(2, range(10))
    for _ in range(40):
        a, b = b, a + b
    model.add(a == 3 * 63_245_986 + 4 * 102_334_155)
    assert model.solution_array([x, y]).tolist() == [[3, 4]]
    assert len(repr(a)) < 200


def test_a_deep_sum(model: csp.Model) -> None:
    _, y = a, b = model.int_vars(2, range(10))
    for _ in range(DEPTH):
        a, b = b, b - a
    model.add(a == -7)
    assert set(model.candidates([y])[y]) == {7}


def test_a_deep_maximum_is_evaluated_and_saved(model: csp.Model) -> None:
    x = model.int_var([6])
    e: csp.Expr = x
    for _ in range(DEPTH):
        e = csp.maximum([e, e - 1])
    solution = model.solve()
    assert solution
    assert solution[e] == solution[pickle.loads(pickle.dumps(e))] == 6


def test_a_deep_chain_with_a_rule_at_each_link(model: csp.Model) -> None:
    x = model.int_var([2])
    start = model.int_var([5, 6])
    e: csp.Expr = start
    for _ in range(DEPTH):
        e = abs(e - x)
        model.add(e <= 9)
    model.add(e == 1)
    solution = model.solve()
    assert solution
    assert solution[start] == 5
