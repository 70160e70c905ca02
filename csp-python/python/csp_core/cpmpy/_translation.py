"""CPMpy's expressions as ours."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.globalconstraints import DirectConstraint
from cpmpy.expressions.variables import _NumVarImpl

import csp_core as csp

from .._terms.expressions import Call, Membership, Sum, condition, term
from .._terms.numbers import Domain, integer


def _weighted(weights: list[Any], items: list[Any]) -> csp.Expr:
    return Sum(tuple(map(term, items)), tuple(map(integer, weights)))


def _call(function: str) -> Callable[..., csp.Expr]:
    return lambda *args: Call(function, tuple(map(term, args)))


# These may stand anywhere in an expression.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "and": csp.all_of,
    "or": csp.any_of,
    "not": lambda item: ~condition(item),
    "->": lambda premise, consequence: condition(premise).implies(consequence),
    "xor": lambda *items: csp.parity(items),
    "indomain": lambda item, values: Membership((term(item),), Domain(values)),
    "sum": lambda *items: _weighted([1] * len(items), list(items)),
    "wsum": _weighted,
    "sub": lambda left, right: left - right,
    "-": lambda item: -item,
    "mul": lambda left, right: left * right,
    # CPMpy rounds towards zero, as the engine does.
    "div": _call("div"),
    "mod": _call("rem"),
    "pow": _call("pow"),
    "abs": abs,
    "min": csp.minimum,
    "max": csp.maximum,
    "count": csp.count,
    "among": lambda items, values: sum(FUNCTIONS["indomain"](item, values) for item in items),
    "element": csp.element,
    "nd_element": lambda items, *indices: csp.array(items)[
        tuple(Sum((it,), (1,)) for it in indices)
    ],
}

# These only where they must hold. Each gives a constraint, or a list of them.
CONSTRAINTS: dict[str, Callable[..., Any]] = {
    "alldifferent": csp.all_different,
    "alldifferent_except_0": lambda items, values: csp.all_different(items, unless=values),
    "alldifferent_except_n": lambda items, values: csp.all_different(items, unless=values),
    "circuit": lambda *successors: csp.circuit(successors),
    "inverse": csp.inverse,
    "table": csp.table,
    "negative_table": csp.forbidden,
    "lex_less": csp.lex_less,
    "lex_lesseq": csp.lex_at_most,
    "lex_chain_less": lambda *rows: list(map(csp.lex_less, rows, rows[1:])),
    "lex_chain_lesseq": lambda *rows: list(map(csp.lex_at_most, rows, rows[1:])),
}
RESOURCES = {"no_overlap", "no_overlap_optional", "cumulative", "cumulative_optional"}

NESTED = frozenset({"xor", "indomain"})
NATIVE = frozenset({*FUNCTIONS, *CONSTRAINTS, *RESOURCES, "gcc", "regular", "mdd"})


def exposed(item: Any) -> Any:
    """The same with tasks and rectangles as lists, in which CPMpy can find the variables."""
    if isinstance(item, DirectConstraint):
        return exposed(item.args)
    if isinstance(item, csp.Task | csp.Rectangle):
        return list(vars(item).values())
    if isinstance(item, list | tuple) or (isinstance(item, np.ndarray) and item.dtype == object):
        return [exposed(inner) for inner in item]
    return item


class Translator:
    """Translates expressions that hold only `NATIVE` globals. A shared part is translated once."""

    def __init__(self, solver: Any) -> None:
        self._solver = solver
        self._done: dict[int, tuple[Any, Any]] = {}

    def translate(self, item: Any) -> Any:
        if isinstance(item, _NumVarImpl):
            return self._solver.solver_var(item)
        if isinstance(item, BoolVal):
            return bool(item.value())
        if isinstance(item, Expression):
            # Holding the original keeps its id from being used again.
            if id(item) not in self._done:
                self._done[id(item)] = item, self._expression(item)
            return self._done[id(item)][1]
        if isinstance(item, csp.Task | csp.Rectangle):
            return type(item)(*map(self.translate, vars(item).values()))
        if isinstance(item, np.ndarray) and item.dtype != object:
            return item.tolist()
        if isinstance(item, list | tuple | set | frozenset | range | np.ndarray):
            return [self.translate(inner) for inner in item]
        return item.item() if isinstance(item, np.generic) else item

    def _expression(self, item: Any) -> Any:
        name = item.name
        if isinstance(item, DirectConstraint):
            return item.callSolver(self._solver, csp.graph if name in csp.graph.__all__ else csp)
        if name == "regular":
            word, transitions, start, accepting = item.args
            return csp.regular(self.translate(word), csp.Automaton(start, transitions, accepting))
        if name == "mdd":
            steps = [(a, value, b) for a, ways in item.mapping.items() for value, b in ways.items()]
            automaton = csp.Automaton(item.root_node, steps, [item.sink_node])
            return csp.regular(self.translate(item.args[0]), automaton)
        args = self.translate(item.args)
        if name == "gcc":
            return _cardinality(args[0], args[1], args[2], item.closed)
        if name in RESOURCES:
            return _resource(name, args)
        if build := FUNCTIONS.get(name) or CONSTRAINTS.get(name):
            return build(*args)
        raise NotSupportedError(f"csp_core does not know {item}")


def _cardinality(items: list[Any], values: list[int], totals: list[Any], closed: bool) -> list[Any]:
    by_value = dict(zip(values, totals, strict=True))
    repeats = [
        total == by_value[value]
        for value, total in zip(values, totals, strict=True)
        if total is not by_value[value]
    ]
    only = [FUNCTIONS["indomain"](item, values) for item in items if closed]
    return [csp.global_cardinality(items, by_value), repeats, only]


def _resource(name: str, args: list[Any]) -> list[Any]:
    presences = args.pop() if name.endswith("optional") else [True] * len(args[0])
    capacity, demands = (args.pop(), args.pop()) if name.startswith("cumulative") else (0, None)
    starts, durations, *ends = args
    rules = []

    def at_least_zero(amount: Any, presence: Any) -> Any:
        """CPMpy lets an absent task have a negative duration or demand, and the engine does not."""
        if presence is True or (isinstance(amount, int) and amount >= 0):
            return amount
        rules.append(condition(presence).implies(amount >= 0))
        return csp.maximum(amount, 0)

    for given in ends:
        for start, duration, end, presence in zip(starts, durations, given, presences, strict=True):
            fits = start + duration == end
            rules.append(fits if presence is True else condition(presence).implies(fits))
    tasks = list(map(csp.Task, starts, map(at_least_zero, durations, presences), presences))
    if demands is None:
        return [csp.disjunctive(tasks), rules]
    return [csp.cumulative(tasks, map(at_least_zero, demands, presences), capacity), rules]
