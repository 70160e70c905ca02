"""A constraint engine that solves, counts, explains and sets puzzles.

>>> import csp_core as csp
>>> model = csp.Model()
>>> queens = model.int_vars(8, range(8))
>>> for slope in (-1, 0, 1):
...     model.add(csp.all_different(queen + slope * row for row, queen in enumerate(queens)))
>>> model.count()
92

`csp_core.graph` has loops, areas and regions. `csp_core.setting` has hints, grades and new puzzles.
`csp_core.puzzles` opens links. `csp_core.cpmpy` has the solver for CPMpy.
"""

from . import graph, puzzles, setting
from ._asking.answers import Best, LimitReached, Milestone, ProfileRow, Solution, Statistics
from ._asking.model import Explanation, Model
from ._asking.options import Branch, Options
from ._asking.trace import Trace
from ._native import ModelError, __version__
from ._terms import declared as _declared
from ._terms.arrays import Array, Values, array
from ._terms.constraints import (
    Automaton,
    Constraint,
    all_different,
    forbidden,
    global_cardinality,
    predicate,
    regular,
    table,
)
from ._terms.declared import *  # noqa: F403
from ._terms.expressions import BoolVar, Condition, Expr, IntVar
from ._terms.functions import all_of, any_of, count, element, maximum, minimum, parity, where
from ._terms.numbers import Domain
from ._terms.resources import (
    Rectangle,
    Task,
    bin_packing,
    cumulative,
    disjunctive,
    no_overlap,
    routes,
)

__all__ = [
    "Array",
    "Automaton",
    "Best",
    "BoolVar",
    "Branch",
    "Condition",
    "Constraint",
    "Domain",
    "Explanation",
    "Expr",
    "IntVar",
    "LimitReached",
    "Milestone",
    "Model",
    "ModelError",
    "Options",
    "ProfileRow",
    "Rectangle",
    "Solution",
    "Statistics",
    "Task",
    "Trace",
    "Values",
    "__version__",
    "all_different",
    "all_of",
    "any_of",
    "array",
    "bin_packing",
    "count",
    "cumulative",
    "disjunctive",
    "element",
    "forbidden",
    "global_cardinality",
    "graph",
    "maximum",
    "minimum",
    "no_overlap",
    "parity",
    "predicate",
    "puzzles",
    "regular",
    "routes",
    "setting",
    "table",
    "where",
]
__all__ += _declared.__all__
