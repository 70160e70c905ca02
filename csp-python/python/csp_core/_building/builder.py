"""The half of `Model` that makes variables and adds constraints."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, TypeVar

import numpy as np

from .. import _native
from .._terms import saving
from .._terms.arrays import Array
from .._terms.expressions import BoolVar, Condition, IntVar, Operand, condition, term
from .._terms.functions import flat
from .._terms.numbers import LARGEST, Domain, integer
from .._terms.packing import pack, unpack
from .._terms.wording import COMPARISONS, summands

Var = TypeVar("Var", bound=IntVar)
Shape: TypeAlias = int | tuple[int, ...]
Names: TypeAlias = str | Iterable[Any] | None
Consistency: TypeAlias = Literal["auto", "value", "bounds", "domain"]
Ranges: TypeAlias = list[tuple[int, int]]
Step: TypeAlias = tuple[Any, ...]
"""One of `STEPS`, and then its arguments."""

STEPS = {"int_var", "bool_var", "define", "reify", "assume", "post", "name_values"}
STEPS |= {"puzzle", "place"}


class Builder:
    """Variables, and the constraints on them."""

    def __init__(self) -> None:
        self._native = _native.Model()
        self._steps: list[Step] = []
        """All that has made the model what it is, which is what is saved."""
        self._vars: list[IntVar] = []
        self._own: list[IntVar] = []
        """The variables, less the Booleans that stand for assumptions."""
        self._assumed: dict[Any, BoolVar] = {}
        self._arrays: list[tuple[str, Array]] = []
        self._bare: Builder | None = None

    def int_var(self, domain: Iterable[SupportsIndex], name: str | None = None) -> IntVar:
        """A variable with a value from `domain`: `range(1, 10)`, `[2, 3, 5]` or an `IntEnum`.

        A tuple of two is refused, as it could mean two values or two bounds.
        """
        var = self._variable(IntVar, "int_var", name, _ranges(domain, name))
        self._name_members([var], domain)
        return var

    def bool_var(self, name: str | None = None) -> BoolVar:
        """A variable that is true or false."""
        return self._variable(BoolVar, "bool_var", name)

    def int_vars(self, shape: Shape, domain: Iterable[SupportsIndex], name: Names = None) -> Array:
        """An array of variables. `name` is the array's, or a list with a name for each."""
        ranges = _ranges(domain, None)
        made = self._array(shape, name, lambda it: self._variable(IntVar, "int_var", it, ranges))
        self._name_members(made, domain)
        return made

    def bool_vars(self, shape: Shape, name: Names = None) -> Array:
        """An array of Boolean variables, named in the same way."""
        return self._array(shape, name, self.bool_var)

    def define(self, expr: Operand, name: str | None = None) -> IntVar:
        """A variable that equals `expr`, for where only a variable will do, such as a clue.

        A variable always has a value, so this removes the solutions in which `expr` has none:
        `define(x // y)` removes those with `y == 0`.
        """
        return self._variable(IntVar, "define", name, term(expr))

    def reify(self, test: Condition, name: str | None = None) -> BoolVar:
        """A Boolean variable that is true exactly when `test` is."""
        return self._variable(BoolVar, "reify", name, condition(test))

    def name_values(self, vars: Any, names: Mapping[Any, str] | Iterable[str]) -> None:
        """Gives names to the values of some variables, for hints, explanations and traces to use.

        `names` is a `dict` from values to names, or lists the names of 0, 1, 2 and so on.
        """
        if isinstance(names, str):
            raise TypeError(f"expected a list or a dict of names, not the one name {names!r}")
        pairs = names.items() if isinstance(names, Mapping) else enumerate(names)
        self._take(("name_values", flat(vars), [(integer(it), str(name)) for it, name in pairs]))

    def add(
        self,
        *constraints: Condition | bool | Iterable[Any],
        name: str | None = None,
        consistency: Consistency = "auto",
        apart: bool = False,
    ) -> None:
        """Adds conditions and constraints, given one by one or in arrays and iterables.

        Explanations, hints and traces use the `name`, and count all that share it as one rule.
        With `apart`, hints and grades take each by itself, as a player does with "no two touch".
        `consistency` asks for a strength of propagation. It changes the speed, not the solutions.
        """
        post, note = self._native.post, self._steps.append
        for item in flat(constraints):
            checked = item if isinstance(item, Condition) else condition(item)
            post(checked, name, consistency, apart)
            note(("post", pack(checked), name, consistency, apart))

    def copy(self) -> Self:
        """A model to vary. It shares the variables made so far, and no later ones."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        for name in ("_native", "_steps", "_vars", "_own", "_assumed", "_arrays"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Variables and expressions never change, so a copy of one is itself."""
        return self.copy()

    def __str__(self) -> str:
        """A line for each variable and each rule."""
        return str(self._native).removesuffix("\n")

    def __getstate__(self) -> tuple[saving.Saved, dict[str, Any]]:
        arrays = [(name, array.shape, flat(array)) for name, array in self._arrays]
        own = {name: value for name, value in vars(self).items() if name not in _UNSAVED}
        steps = [(it[0], unpack(it[1]), *it[2:]) if it[0] == "post" else it for it in self._steps]
        return saving.save((steps, arrays)), own

    def __setstate__(self, state: tuple[saving.Saved, dict[str, Any]]) -> None:
        def rebuild(saved: Any) -> None:
            steps, arrays = saved
            for step in steps:
                self._take(step)
            for name, shape, items in arrays:
                self._arrays.append((name, _filled(shape, items)))

        Builder.__init__(self)
        vars(self).update(state[1])
        saving.load(state[0], rebuild)

    def _take(self, step: Step) -> Any:
        kind, *arguments = step
        if kind not in STEPS:
            raise ValueError(f"{kind!r} is no step in making a model")
        outcome = getattr(self._native, "reify" if kind == "assume" else kind)(*arguments)
        self._steps.append(step)
        if isinstance(var := arguments[0], IntVar) and kind not in ("post", "name_values"):
            self._vars.append(var)
            if kind != "assume":
                self._own.append(var)
        return outcome

    def _by_index(self) -> dict[int, IntVar]:
        """The variables as the engine's answers name them. A puzzle also has hidden ones."""
        return dict(zip(self._native.indices(), self._vars, strict=True))

    def _variable(self, kind: type[Var], step: str, name: str | None, *more: Any) -> Var:
        var = kind(len(self._vars), name)
        self._take((step, var, name is not None, *more))
        return var

    def _name_members(self, vars: Any, domain: Any) -> None:
        is_listed = isinstance(domain, type | list | tuple | set)
        members = list(domain) if is_listed else []
        if members and all(isinstance(member, IntEnum) for member in members):
            self.name_values(vars, {member: member.name for member in members})

    def _array(self, shape: Shape, name: Names, make: Callable[[Any], IntVar]) -> Array:
        blank = np.empty(shape, dtype=object)
        if isinstance(name, str):
            names = [f"{name}[{','.join(map(str, index))}]" for index in np.ndindex(blank.shape)]
        else:
            names = [None] * blank.size if name is None else flat(name)  # type: ignore[list-item]
        if len(names) != blank.size:
            raise ValueError(f"{len(names)} names for {blank.size} variables")
        made = _filled(blank.shape, map(make, names))
        # The caller may overwrite the items of its own array.
        self._arrays.append((name if isinstance(name, str) else "", made.copy()))
        return made

    def _assumption(self, item: Condition) -> Condition:
        """The engine assumes only what is about one variable. Anything else gets a Boolean."""
        inner: Any = item._args[0] if item._kind == "~" else item
        if isinstance(inner, BoolVar):
            return item
        if inner._kind in (*COMPARISONS, "in"):
            sides = [summands(side) or ([(0, None)], 0) for side in inner._args]
            match [term for terms, _ in sides for term in terms]:
                case [(factor, IntVar())] if factor:
                    return item
        key = saving.written(item)
        if key not in self._assumed:
            self._assumed[key] = self._variable(BoolVar, "assume", None, item)
        return self._assumed[key]

    def _without_rules(self, count: int) -> "Builder":
        """A model of the first few variables, with any values. Saved solutions have this."""
        if self._bare is None or len(self._bare._own) != count:
            bare, anything = Builder(), [(-LARGEST, LARGEST)]
            for var in self._own[:count]:
                is_boolean = isinstance(var, BoolVar)
                bare._take(
                    ("bool_var", var, True) if is_boolean else ("int_var", var, True, anything)
                )
            known = set(bare._own)
            for _, vars, names in (step for step in self._steps if step[0] == "name_values"):
                bare._take(("name_values", [var for var in vars if var in known], names))
            bare._arrays = self._arrays.copy()
            self._bare = bare
        return self._bare


_UNSAVED = {*vars(Builder()), "statistics", "_switches"}


def _filled(shape: tuple[int, ...], items: Iterable[Any]) -> Array:
    return np.fromiter(items, dtype=object).reshape(shape).view(Array)


def _ranges(domain: Iterable[SupportsIndex], name: str | None) -> Ranges:
    if isinstance(domain, tuple) and len(domain) == 2:
        low, high = (integer(end, "domain") for end in domain)
        raise TypeError(
            f"the domain ({low}, {high}) is ambiguous: write range({low}, {high + 1}) for all the "
            f"values from {low} to {high}, or [{low}, {high}] for just these two"
        )
    ranges = Domain(domain).ranges
    if ranges and abs(beyond := max(ranges[0][0], ranges[-1][1], key=abs)) > LARGEST:
        raise OverflowError(f"{name or 'a variable'} could be {beyond}, which is beyond ±2**62")
    return ranges
