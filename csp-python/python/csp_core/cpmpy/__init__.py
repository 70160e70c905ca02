"""csp_core as a solver for CPMpy.

>>> import cpmpy as cp
>>> register()
>>> x = cp.intvar(1, 3, shape=3)
>>> cp.Model(cp.AllDifferent(x)).solveAll(solver="csp")
6
"""

try:
    from cpmpy import SolverLookup
except ModuleNotFoundError as error:
    error.add_note("csp_core.cpmpy needs CPMpy: pip install cpmpy")
    raise

from ._solver import NAME, CPM_csp

__all__ = ["CPM_csp", "register"]


def register() -> None:
    """Makes `model.solve(solver="csp")` work. CPMpy's default solver stays as it is.

    CPMpy has no plug-ins, so this replaces `SolverLookup.base_solvers` with a longer list.
    """
    listed = SolverLookup.base_solvers
    if NAME not in dict(listed()):
        SolverLookup.base_solvers = staticmethod(lambda: [*listed(), (NAME, CPM_csp)])
