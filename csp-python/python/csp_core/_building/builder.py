"""The half of `Model` that makes variables and adds constraints."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, TypeVar

import numpy as np

from .._terms.arrays import Array
from .._terms.constraints import Constraint
from .._terms.expressions import BoolVar, Condition, IntVar, Operand, condition, term
from .._terms.functions import flat
from .._terms.numbers import Domain, integer
from . import bounds
from .rewriting import Rewriter

Var = TypeVar("Var", bound=IntVar)
Shape: TypeAlias = int | tuple[int, ...]
Names: TypeAlias = str | Iterable[Any] | None
Consistency: TypeAlias = Literal["auto", "value", "bounds", "domain"]


class Builder:
    """Variables, and the constraints on them."""

    def __init__(self) -> None:
        self._rewriter = Rewriter()
        self._arrays: list[tuple[str, Array]] = []
        self._own: list[IntVar] = []

    def int_var(self, domain: Iterable[SupportsIndex], name: str | None = None) -> IntVar:
        """A variable with a value from `domain`, such as `range(1, 10)` or `[2, 3, 5]`.

        A tuple of two is refused, as it could mean two values or two bounds.
        """
        return self._owned(self._rewriter.int_var(name, _ranges(domain)))

    def bool_var(self, name: str | None = None) -> BoolVar:
        """A variable that is true or false."""
        return self._owned(self._rewriter.bool_var(name))

    def int_vars(self, shape: Shape, domain: Iterable[SupportsIndex], name: Names = None) -> Array:
        """An array of variables. `name` is the array's, or a list with a name for each."""
        ranges = _ranges(domain)
        return self._array(shape, name, lambda name: self._rewriter.int_var(name, ranges))

    def bool_vars(self, shape: Shape, name: Names = None) -> Array:
        """An array of Boolean variables, named in the same way."""
        return self._array(shape, name, self._rewriter.bool_var)

    def _owned(self, var: Var) -> Var:
        self._own.append(var)
        return var

    def _array(self, shape: Shape, name: Names, make: Callable[[Any], IntVar]) -> Array:
        made = np.empty(shape, dtype=object)
        if isinstance(name, str):
            names = [f"{name}[{','.join(map(str, index))}]" for index in np.ndindex(made.shape)]
        else:
            names = [None] * made.size if name is None else flat(name)  # type: ignore[list-item]
        if len(names) != made.size:
            raise ValueError(f"{len(names)} names for {made.size} variables")
        made.flat[:] = np.fromiter(map(make, names), dtype=object, count=made.size)
        self._own.extend(made.flat)
        # The caller may overwrite the items of its own array.
        self._arrays.append((name if isinstance(name, str) else "", made.copy().view(Array)))
        return made.view(Array)

    def define(self, expr: Operand, name: str | None = None) -> IntVar:
        """A variable that equals `expr`, for where only a variable will do, such as a clue.

        A variable always has a value, so this removes the solutions in which `expr` has none:
        `define(x // y)` removes those with `y == 0`.
        """
        needs: list[Condition] = []
        linear = self._rewriter.linear(term(expr), needs)
        var = self._owned(self._rewriter.int_var(name, [bounds.of_sum(linear)], linear))
        self.add(needs)
        return var

    def reify(self, test: Condition, name: str | None = None) -> BoolVar:
        """A Boolean variable that is true exactly when `test` is."""
        return self._owned(self._rewriter.bool_var(name, self._rewriter.test(condition(test))))

    def add(
        self,
        *constraints: Condition | Constraint | bool | Iterable[Any],
        name: str | None = None,
        consistency: Consistency = "auto",
    ) -> None:
        """Adds conditions and constraints, given one by one or in arrays and iterables.

        Explanations, hints and traces use the `name`, and count all that share it as one rule.
        `consistency` asks for a strength of propagation. It changes the speed, not the solutions.
        """
        rewriter = self._rewriter
        for given in constraints:
            if rewriter.native.post(given, name, consistency):
                continue
            for item in flat(given):
                if item is not given and rewriter.native.post(item, name, consistency):
                    continue
                statement = item if isinstance(item, Constraint) else condition(item)
                for part in rewriter.plain_parts(statement):
                    if not rewriter.native.post(part, name, consistency):
                        raise RuntimeError(f"a fault in csp_core: `{part}` was left unposted")

    def copy(self) -> Self:
        """A model to vary. It shares the variables made so far, and no later ones."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        twin._rewriter, twin._arrays = self._rewriter.copy(), self._arrays.copy()
        twin._own = self._own.copy()
        return twin

    __copy__ = copy


def _ranges(domain: Iterable[SupportsIndex]) -> list[bounds.Bounds]:
    if isinstance(domain, tuple) and len(domain) == 2:
        low, high = (integer(end, "domain") for end in domain)
        raise TypeError(
            f"the domain ({low}, {high}) is ambiguous: write range({low}, {high + 1}) for all the "
            f"values from {low} to {high}, or [{low}, {high}] for just these two"
        )
    return Domain(domain).ranges
