"""Operators mean what they mean in Python."""

import operator
import random
from collections.abc import Callable
from functools import reduce
from itertools import product
from typing import Any

import pytest

import csp_core as csp

DOMAINS = [range(-3, 4), [-2, 0, 1, 3], range(3)]
ROWS = list(product(*DOMAINS, [0, 1]))

# An expression, and plain Python that works out its value from a row.
Pair = tuple[Any, Callable[[tuple[int, ...]], Any]]


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ArithmeticError
    return int(base**exponent)


def unless_undefined(test: Callable[[Any], Any]) -> Callable[[Any], bool]:
    def guarded(row: Any) -> bool:
        try:
            return bool(test(row))
        except (ArithmeticError, KeyError):
            return False

    return guarded


class Draw:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.model = csp.Model()
        self.vars = [*map(self.model.int_var, DOMAINS, "xyz"), self.model.bool_var("b")]

    def variable(self) -> Pair:
        place = self.dice.randrange(4)
        return self.vars[place], operator.itemgetter(place)

    def operand(self, depth: int) -> Pair:
        number = self.dice.randint(-3, 3)
        return (number, lambda _: number) if self.dice.random() < 0.3 else self.number(depth)

    def number(self, depth: int) -> Pair:
        if depth == 0:
            return self.variable()
        (a, f), (b, g) = self.number(depth - 1), self.operand(depth - 1)
        (c, h), (t, test) = self.variable(), self.condition(depth - 1)
        if self.dice.random() < 0.5:
            apply = getattr(operator, self.dice.choice(["add", "sub", "mul", "floordiv", "mod"]))
            if self.dice.random() < 0.5:
                return apply(b, a), lambda row: apply(g(row), f(row))
            return apply(a, b), lambda row: apply(f(row), g(row))
        choices: list[Pair] = [
            (-a, lambda row: -f(row)),
            (abs(a), lambda row: abs(f(row))),
            (c**c, lambda row: power(h(row), h(row))),
            (a**2, lambda row: f(row) ** 2),
            (csp.minimum(a, b), lambda row: min(f(row), g(row))),
            (csp.maximum([a, b, c]), lambda row: max(f(row), g(row), h(row))),
            (csp.count([a, c], b), lambda row: [f(row), h(row)].count(g(row))),
            (csp.element([a, b, 2], c), lambda row: {0: f, 1: g, 2: h}[h(row)](row)),
            (csp.where(t, a, b), lambda row: f(row) if test(row) else g(row)),
            (t, test),
        ]
        return self.dice.choice(choices)

    def condition(self, depth: int) -> Pair:
        if depth == 0 or self.dice.random() < 0.5:
            (a, f), (b, g) = self.number(depth), self.operand(depth)
            name = self.dice.choice(["eq", "ne", "le", "lt", "ge", "gt", "in", "flag"])
            if name == "flag":
                return self.vars[3], operator.itemgetter(3)
            if name == "in":
                return a.is_in([0, 1, 3]), unless_undefined(lambda row: f(row) in [0, 1, 3])
            compare = getattr(operator, name)
            return compare(a, b), unless_undefined(lambda row: compare(f(row), g(row)))
        (p, f), (q, g), (r, h) = (self.condition(depth - 1) for _ in range(3))
        choices: list[Pair] = [
            (~p, lambda row: not f(row)),
            (p & q, lambda row: f(row) and g(row)),
            (p | q, lambda row: f(row) or g(row)),
            (p ^ q, lambda row: f(row) != g(row)),
            (p | q | r, lambda row: f(row) or g(row) or h(row)),
            (p.implies(q & r), lambda row: not f(row) or (g(row) and h(row))),
            (~(p & q), lambda row: not (f(row) and g(row))),
            (~(p | False), lambda row: not f(row)),
            (csp.parity([p, q, r]), lambda row: (f(row) + g(row) + h(row)) % 2 == 1),
            (csp.parity([p, q, r], odd=False), lambda row: (f(row) + g(row) + h(row)) % 2 == 0),
        ]
        return self.dice.choice(choices)

    def rows(self, **options: Any) -> list[tuple[int, ...]]:
        return sorted(map(tuple, self.model.solution_array(self.vars, **options).tolist()))


@pytest.mark.parametrize("seed", range(150))
def test_a_condition_has_the_solutions_that_python_gives_it(seed: int) -> None:
    draw = Draw(seed)
    condition, test = draw.condition(1 + seed % 3)
    wanted = list(filter(test, ROWS))
    assert draw.rows(assume=condition) == wanted, condition
    # The helpers that this has made change nothing by themselves.
    assert draw.rows() == ROWS
    draw.model.add(condition)
    assert draw.rows() == wanted, condition


@pytest.mark.parametrize("seed", range(40))
def test_a_solution_and_an_objective_give_pythons_values(seed: int) -> None:
    draw = Draw(seed)
    expr, value = draw.number(2)
    is_defined = unless_undefined(lambda row: value(row) is not None)
    for solution in draw.model.solutions():
        row = solution[tuple(draw.vars)]
        if is_defined(row):
            assert solution[expr] == value(row), expr
        else:
            with pytest.raises((ArithmeticError, IndexError)):
                solution[expr]
    best = draw.model.maximize(expr)
    assert (best and best.objective) == max(map(value, filter(is_defined, ROWS)), default=None)


@pytest.mark.parametrize("seed", range(60))
def test_an_equation_with_a_function_on_one_side(seed: int) -> None:
    draw = Draw(seed)
    (a, f), (b, g) = draw.number(1 + seed % 2), draw.operand(1)
    draw.model.add(a == b)
    assert draw.rows() == list(filter(unless_undefined(lambda row: f(row) == g(row)), ROWS))


@pytest.mark.parametrize("seed", range(30))
def test_a_condition_implies_a_global_constraint(seed: int) -> None:
    draw = Draw(seed)
    (guard, test), (a, f), (b, g) = draw.condition(1), draw.number(1), draw.number(1)
    draw.model.add(guard.implies(csp.all_different(a, b)))
    differ = unless_undefined(lambda row: f(row) != g(row))
    assert draw.rows() == [row for row in ROWS if not test(row) or differ(row)]


def test_long_chains_need_no_recursion(model: csp.Model) -> None:
    flags = model.bool_vars(3000)
    model.add(sum(flags) == 1, reduce(operator.or_, flags[1:]), reduce(operator.and_, ~flags[:-1]))
    solution = model.solve()
    assert solution is not None
    assert solution[flags[-1]] and solution[reduce(operator.or_, flags)]


def test_an_expression_adds_no_variable(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(5), ["x", "y"])
    model.add(abs(x - y) + (x == 2) >= 1)
    assert str(model).splitlines() == ["x is 0 to 4", "y is 0 to 4", "|x - y| + [x = 2] ≥ 1"]


def test_expressions_print_as_written(model: csp.Model) -> None:
    x, y = model.int_vars(2, range(5), ["x", "y"])
    assert repr(2 * x - y + 1 <= abs(x * (y - 1))) == "2 * x - y + 1 <= abs(x * (y - 1))"
    assert repr((x == 1) | ~y.is_in(range(5))) == "(x == 1) | ~(y in {0..4})"
    assert len(repr(sum(model.bool_vars(1000)))) < 100
