"""Each global constraint reaches the engine with its arguments in the right places."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from typing import Any

import pytest

import csp_core as csp
from csp_core import graph


def cycle_from(start: int, successors: Any) -> set[int]:
    seen, node = [], start
    while node not in seen:
        seen.append(node)
        node = successors[node]
    return set(seen) if node == start else set()


def is_subcircuit(v: Any) -> bool:
    moved = {node for node in range(4) if v[node] != node}
    return not moved or cycle_from(min(moved), v) == moved


def load(tasks: list[tuple[int, int, int]]) -> int:
    return max(sum(use for at, length, use in tasks if 0 <= t - at < length) for t in range(8))


NO_TWO_ONES = csp.Automaton("a", [("a", 0, "a"), ("a", 1, "b"), ("b", 0, "a")], ["a", "b"])
ROWS = [(0, 1, 2, 3), (3, 3, 1, 0), (9, 0, 0, 0)]

CASES: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "all_different": (csp.all_different, lambda v: len(set(v)) == 4),
    "unless": (
        lambda v: csp.all_different(v, unless=[0]),
        lambda v: all(a != b or a == 0 for a, b in combinations(v, 2)),
    ),
    "global_cardinality": (
        lambda v: csp.global_cardinality(v[:3], {2: v[3], 0: 1}),
        lambda v: v[:3].count(2) == v[3] and v[:3].count(0) == 1,
    ),
    "inverse": (
        lambda v: csp.inverse(v[:2], v[2:]),
        lambda v: v in [(0, 1, 0, 1), (1, 0, 1, 0)],
    ),
    "circuit": (csp.circuit, lambda v: len(cycle_from(0, v)) == 4),
    "subcircuit": (csp.subcircuit, is_subcircuit),
    "table": (lambda v: csp.table(v, ROWS), lambda v: v in ROWS),
    "forbidden": (lambda v: csp.forbidden(v, ROWS), lambda v: v not in ROWS),
    "lex_less": (lambda v: csp.lex_less(v[:2], v[2:]), lambda v: v[:2] < v[2:]),
    "lex_at_most": (lambda v: csp.lex_at_most(v[:2], v[2:]), lambda v: v[:2] <= v[2:]),
    "regular": (
        lambda v: csp.regular(v, NO_TWO_ONES),
        lambda v: max(v) <= 1 and "1, 1" not in str(v),
    ),
    "predicate": (
        lambda v: csp.predicate([v[0], v[1] + v[2]], lambda a, b: a * a == b),
        lambda v: v[0] ** 2 == v[1] + v[2],
    ),
    "disjunctive": (
        lambda v: csp.disjunctive([csp.Task(v[0], v[1]), csp.Task(v[2], 2, v[3] > 1)]),
        lambda v: load([(v[0], v[1], 1), (v[2], 2, v[3] > 1)]) <= 1,
    ),
    "set-up times": (
        lambda v: csp.disjunctive([csp.Task(v[0], 1), csp.Task(v[1], 1)], setups=[[0, 2], [0, 0]]),
        lambda v: v[1] >= v[0] + 3 or v[1] < v[0],
    ),
    "no_overlap": (
        lambda v: csp.no_overlap(
            [csp.Rectangle(v[0], v[1], 2, 1), csp.Rectangle(v[2], 1, v[3], 2)]
        ),
        lambda v: v[1] not in (1, 2) or max(v[0], v[2]) >= min(v[0] + 2, v[2] + v[3]),
    ),
    "bin_packing": (
        lambda v: csp.bin_packing(v[:2], [1, 2], v[2:]),
        lambda v: v in [(0, 0, 3, 0), (0, 1, 1, 2), (1, 0, 2, 1), (1, 1, 0, 3)],
    ),
    "routes": (
        lambda v: csp.routes([(0, 1, v[0] > 0), (1, 0, v[1] > 1), (1, 1, v[2] > 2)]),
        lambda v: (v[0] > 0) == (v[1] > 1) != (v[2] > 2),
    ),
    "routes with a capacity": (
        lambda v: csp.routes([(0, 1, v[0] > 0), (1, 0, v[1] > 1), (1, 1, v[2] > 2)], [0, 3], 2),
        lambda v: v[0] == 0 and v[1] <= 1 and v[2] == 3,
    ),
    "cumulative": (
        lambda v: csp.cumulative([csp.Task(v[0], 2), csp.Task(v[1], 3)], [1, v[2]], v[3]),
        lambda v: load([(v[0], 2, 1), (v[1], 3, v[2])]) <= v[3],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_against_brute_force(model: csp.Model, name: str) -> None:
    state, holds = CASES[name]
    vars = model.int_vars(4, range(4))
    model.add(state(vars))
    found = sorted(map(tuple, model.solution_array(vars).tolist()))
    assert found == list(filter(holds, product(range(4), repeat=4)))


# On 3×3 cells: the figures of OEIS A059021 and one for no cells, A140517, A007764 and A007341.
@pytest.mark.parametrize(
    ("state", "count"),
    [
        (lambda grid, nodes, edges: [graph.connected(grid, nodes), ~edges], 219),
        (graph.single_loop, 13),
        (lambda grid, nodes, edges: graph.path(grid, nodes, edges, 0, grid.cell(2, 2)), 12),
        (lambda grid, nodes, edges: [graph.tree(grid, nodes, edges), nodes], 192),
        (
            lambda grid, nodes, edges: [
                graph.connected(grid, nodes, edges),
                nodes,
                sum(edges) == 8,
            ],
            192,
        ),
    ],
)
def test_subgraphs_of_a_grid(model: csp.Model, state: Any, count: int) -> None:
    grid = graph.Grid(3, 3)
    model.add(state(grid, model.bool_vars(grid.shape), model.bool_vars(len(grid.edges))))
    assert model.count() == count


def test_regions(model: csp.Model) -> None:
    line, labels = graph.Graph(3, [(0, 1), (1, 2)]), model.int_vars(3, range(1, 4))
    sized = model.copy()
    sized.add(graph.regions_by_size(line, labels))
    assert sorted(sized.solution_array(labels).tolist()) == [[1, 2, 2], [2, 2, 1], [3, 3, 3]]
    model.add(graph.regions(line, labels, [0, 2, 1]))
    assert sorted(model.solution_array(labels).tolist()) == [[1, 1, 2], [2, 1, 1]]


def test_a_grid_knows_its_edges() -> None:
    grid = graph.Grid(2, 3)
    across, down = grid.split(csp.array(range(len(grid.edges))))
    assert grid.edges[across[1, 1]] == (grid.cell(1, 1), grid.cell(1, 2))
    assert grid.edges[down[0, 2]] == (grid.cell(0, 2), grid.cell(1, 2))
    assert (grid.neighbours(1), grid.edges_at(1)) == ([0, 2, 4], [0, 1, 5])


def test_consistency_reaches_the_engine(model: csp.Model) -> None:
    pair, third = model.int_vars(2, [1, 3]), model.int_var(range(1, 5))
    weak = model.copy()
    weak.add(csp.all_different(pair, third), consistency="value")
    model.add(csp.all_different(pair, third), consistency="domain")
    assert list(weak.propagate([third])[third]) == [1, 2, 3, 4]
    assert list(model.propagate([third])[third]) == [2, 4]


def test_a_dict_is_read_by_its_keys() -> None:
    def solutions(state: Callable[[Any], csp.Constraint]) -> set[tuple[int, ...]]:
        model = csp.Model()
        v = model.int_vars(4, range(4))
        model.add(state(v))
        return {tuple(it[v]) for it in model.solutions()}

    def tasks(v: Any) -> Any:
        return {"a": csp.Task(v[0], 1), "b": csp.Task(v[1], 2, v[2] > 0)}

    def arcs(v: Any) -> list[Any]:
        return [(0, 1, v[0] > 0), (1, 0, v[1] > 0), (1, 1, v[2] > 0)]

    pairs: list[tuple[Any, Any, Any]] = [
        (
            lambda v, it: csp.disjunctive(tasks(v), it),
            [[0, 2], [0, 0]],
            {1: {0: 0, 1: 0}, 0: {1: 2, 0: 0}},
        ),
        (lambda v, it: csp.cumulative(tasks(v), it, 2), [1, 3], {"b": 3, "a": 1}),
        (lambda v, it: csp.routes(arcs(v), it, 5), [0, 9], {1: 9, 0: 0}),
        (
            lambda v, it: csp.bin_packing({"a": v[0], "b": v[1]}, it, [1, 2]),
            [1, 2],
            {"b": 2, "a": 1},
        ),
        (lambda v, it: csp.bin_packing(v[:2], [1, 2], it), [1, 2], {1: 2, 0: 1}),
        (lambda v, it: csp.table(v[:2], [it]), [3, 2], {1: 2, 0: 3}),
        (lambda v, it: csp.element(it, v[0]) == v[1], [3, 2], {1: 2, 0: 3}),
        (lambda v, it: graph.regions(graph.Grid(1, 4), v, it), [3, 1], {1: 1, 0: 3}),
        (lambda v, it: graph.regions(graph.Grid(1, 3), it, v[:2]), [0, 0, 1], {2: 1, 0: 0, 1: 0}),
    ]
    for state, as_list, as_dict in pairs:
        expected = solutions(partial(state, it=as_list))
        assert expected
        assert solutions(partial(state, it=as_dict)) == expected
