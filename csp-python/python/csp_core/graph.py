"""Connected areas, loops, paths, trees and regions.

Each constraint takes a `Graph` or a `Grid`, with a Boolean for each node and sometimes for each
edge that says whether it is chosen. The ends of a chosen edge are chosen too.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from . import _native
from ._terms.constraints import Constraint
from ._terms.expressions import Term
from ._terms.functions import by_place, terms
from ._terms.numbers import integer, natural
from ._terms.saving import Part

__all__ = [
    "Graph",
    "Grid",
    "connected",
    "path",
    "regions",
    "regions_by_size",
    "single_loop",
    "tree",
]

_Edges = TypeVar("_Edges", bound=np.ndarray[Any, Any])


class Graph(Part):
    """Nodes and undirected edges, each counted from 0. An edge is a pair of nodes."""

    def __init__(self, node_count: SupportsIndex, edges: Iterable[Iterable[SupportsIndex]]) -> None:
        self.node_count = natural(node_count, "node_count")
        self.edges = tuple((self._node(a), self._node(b)) for a, b in edges)

    def edges_at(self, node: SupportsIndex) -> list[int]:
        """The edges at a node."""
        return [edge for edge, _ in self._links[self._node(node)]]

    def neighbours(self, node: SupportsIndex) -> list[int]:
        """The other end of each of those edges."""
        return [other for _, other in self._links[self._node(node)]]

    def _fields(self) -> tuple[Any, ...]:
        return self.node_count, self.edges

    def _node(self, node: SupportsIndex) -> int:
        number = integer(node, "node")
        if number not in range(self.node_count):
            raise IndexError(f"a graph of {self.node_count} nodes has no node {number}")
        return number

    @cached_property
    def _links(self) -> list[list[tuple[int, int]]]:
        links: list[list[tuple[int, int]]] = [[] for _ in range(self.node_count)]
        for edge, (a, b) in enumerate(self.edges):
            links[a].append((edge, b))
            links[b].append((edge, a))
        return links

    @cached_property
    def _native(self) -> _native.Graph:
        return _native.Graph(self.node_count, self.edges)


class Grid(Graph):
    """Cells in rows and columns, each joined to the cells beside it.

    Cells are counted row by row. So are the edges within the rows, and then those between them.
    """

    def __init__(self, rows: SupportsIndex, columns: SupportsIndex) -> None:
        self.shape = (natural(rows, "rows", 1), natural(columns, "columns", 1))
        cells = np.arange(self.shape[0] * self.shape[1]).reshape(self.shape)
        across = zip(cells[:, :-1].flat, cells[:, 1:].flat, strict=True)
        down = zip(cells[:-1].flat, cells[1:].flat, strict=True)
        super().__init__(cells.size, [*across, *down])

    def _fields(self) -> tuple[Any, ...]:
        return self.shape

    def cell(self, row: int, column: int) -> int:
        """The node of a cell."""
        if row not in range(self.shape[0]) or column not in range(self.shape[1]):
            raise IndexError(f"a grid of shape {self.shape} has no cell {row, column}")
        return row * self.shape[1] + column

    def split(self, edges: _Edges) -> tuple[_Edges, _Edges]:
        """An array with an item for each edge, as two grids: `across` and `down`.

        `across[r, c]` joins that cell to the one on its right, and `down[r, c]` to the one below.
        """
        rows, columns = self.shape
        across: Any = edges[: rows * (columns - 1)].reshape(rows, columns - 1)
        down: Any = edges[rows * (columns - 1) :].reshape(rows - 1, columns)
        return across, down


def connected(graph: Graph, nodes: Iterable[Any], edges: Iterable[Any] | None = None) -> Constraint:
    """The chosen `nodes` form one area, or there are none. Given `edges`, chosen ones link it."""
    if edges is None:
        return _over("connected", graph, nodes)
    return _over("connected_by_edges", graph, nodes, edges)


def single_loop(graph: Graph, nodes: Iterable[Any], edges: Iterable[Any]) -> Constraint:
    """The chosen `edges` form exactly one loop, which visits each of the chosen `nodes` once."""
    return _over("single_loop", graph, nodes, edges)


def path(
    graph: Graph, nodes: Iterable[Any], edges: Iterable[Any], start: int, end: int
) -> Constraint:
    """The chosen `edges` form a path from `start` to `end` through just the chosen `nodes`."""
    groups = _groups("path", graph, nodes, edges)
    return Constraint("path", groups, (graph, graph._node(start), graph._node(end)))


def tree(graph: Graph, nodes: Iterable[Any], edges: Iterable[Any]) -> Constraint:
    """The chosen `edges` connect the chosen `nodes`, of which there is one or more, in no cycle."""
    return _over("tree", graph, nodes, edges)


def regions(graph: Graph, labels: Iterable[Any], sizes: Iterable[Any]) -> Constraint:
    """The nodes with the label `i` are connected and number `sizes[i]`. Other labels are free."""
    return Constraint(
        "regions", (*_groups("regions", graph, labels), terms(by_place(sizes))), graph
    )


def regions_by_size(graph: Graph, sizes: Iterable[Any]) -> Constraint:
    """Neighbours with equal `sizes` share a region of that size, as in fillomino. 0 is in none."""
    return _over("regions_by_size", graph, sizes)


def _over(kind: str, graph: Graph, *parts: Iterable[Any]) -> Constraint:
    return Constraint(kind, _groups(kind, graph, *parts), graph)


def _groups(kind: str, graph: Graph, *parts: Iterable[Any]) -> tuple[tuple[Term, ...], ...]:
    if not isinstance(graph, Graph):
        raise TypeError(f"{kind} takes a Graph or a Grid first, not {type(graph).__name__}")
    groups = tuple(terms(by_place(part)) for part in parts)
    counts = {"nodes": graph.node_count, "edges": len(graph.edges)}
    for group, (what, count) in zip(groups, counts.items(), strict=False):
        if len(group) != count:
            raise _native.ModelError(f"{kind}: the graph has {count} {what}, not {len(group)}")
    return groups
