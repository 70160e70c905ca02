"""Expressions and conditions: the trees that operators build."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias, overload

import numpy as np

from .. import _native
from .numbers import Domain, integer
from .wording import describe

if TYPE_CHECKING:
    from .constraints import Constraint

SHORT_JUNCTION = 16
"""`a | b | c` is kept flat up to this length. Beyond it, the copying would be quadratic."""


def _comparison(relation: str, compare: Any) -> Callable[[Expr, Operand], Condition]:
    def method(self: Expr, other: Operand) -> Condition:
        if type(other) is int or isinstance(other, Expr):
            return Formula(relation, (self, other))
        condition: Condition = _converted(compare, self, other)
        return condition

    return method


def _function(name: str, apply: Any, *, is_reflected: bool) -> Callable[[Expr, Operand], Expr]:
    def method(self: Expr, other: Operand) -> Expr:
        args: tuple[Any, Any] = (other, self) if is_reflected else (self, other)
        result: Expr = (
            Call(name, args)
            if type(other) is int or isinstance(other, Expr)
            else _converted(apply, *args)
        )
        return result

    return method


def _converted(apply: Any, left: object, right: object) -> Any:
    """Applies an operator to what is neither an `int` nor an expression: NumPy's kin of them."""
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        from .arrays import array

        return apply(array(left), array(right))
    return apply(term(left), term(right))


class Expr:
    """An integer that depends on variables.

    Build one with `+`, `-`, `*`, `//`, `%`, `**` and `abs`, which mean what they do for `int`s.
    Comparing gives a `Condition`. A condition is false where an expression in it has no value, as
    after a division by 0 or with a negative exponent.
    """

    __slots__ = ()
    # NumPy's numbers and plain arrays then leave the operators to this class.
    __array_priority__ = 100
    _parts: tuple[Any, ...] | None = None
    _relation: str | None = None

    def is_in(self, values: Iterable[SupportsIndex]) -> Condition:
        """The condition that this is one of `values`."""
        return Formula("in", (self, Domain(values)))

    def __add__(self, other: Operand) -> Expr:
        if type(other) is int or isinstance(other, Expr):
            return Sum((1, self, 1, other))
        return _converted(operator.add, self, other)  # type: ignore[no-any-return]

    def __radd__(self, other: Operand) -> Expr:
        if type(other) is int:
            return Sum((1, other, 1, self))
        return self + other

    def __sub__(self, other: Operand) -> Expr:
        if type(other) is int or isinstance(other, Expr):
            return Sum((1, self, -1, other))
        return _converted(operator.sub, self, other)  # type: ignore[no-any-return]

    def __rsub__(self, other: Operand) -> Expr:
        return -self + other

    def __mul__(self, other: Operand) -> Expr:
        if type(other) is int:
            return Sum((other, self))
        if isinstance(other, Expr):
            return Call("times", (self, other))
        return _converted(operator.mul, self, other)  # type: ignore[no-any-return]

    def __neg__(self) -> Expr:
        return Sum((-1, self))

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return Call("abs", (self,))

    __rmul__ = __mul__
    __floordiv__ = _function("floordiv", operator.floordiv, is_reflected=False)
    __rfloordiv__ = _function("floordiv", operator.floordiv, is_reflected=True)
    __mod__ = _function("mod", operator.mod, is_reflected=False)
    __rmod__ = _function("mod", operator.mod, is_reflected=True)
    __pow__ = _function("pow", operator.pow, is_reflected=False)
    __rpow__ = _function("pow", operator.pow, is_reflected=True)
    __eq__ = _comparison("==", operator.eq)  # type: ignore[assignment]
    __ne__ = _comparison("!=", operator.ne)  # type: ignore[assignment]
    __le__ = _comparison("<=", operator.le)
    __ge__ = _comparison(">=", operator.ge)
    __lt__ = _comparison("<", operator.lt)
    __gt__ = _comparison(">", operator.gt)
    # No two objects share this hash, so a `dict` of variables never has to call `==`.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return describe(self)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"`{self}` is neither true nor false until the model is solved. Use &, | and ~ for "
            "and, or and not; (a <= x) & (x <= b) for a <= x <= b; implies or where for if; "
            "and csp_core's all_of, any_of, minimum and maximum for all, any, min and max"
        )

    # These are here for their messages. A type checker should go on finding the mistake.
    if not TYPE_CHECKING:

        def __truediv__(self, other: object) -> NoReturn:
            raise TypeError(f"/ would make a float of `{self}`: use //, or multiply the other side")

        def __and__(self, other: object) -> Condition:
            return _joined("&", self, other)

        def __or__(self, other: object) -> Condition:
            return _joined("|", self, other)

        __rtruediv__, __rand__, __ror__ = __truediv__, __and__, __or__


Operand: TypeAlias = Expr | SupportsIndex
Term: TypeAlias = Expr | int


class Condition(Expr):
    """True or false, depending on variables. In arithmetic it counts as 1 or 0.

    Join conditions with `&`, `|`, `^` and `~`. These bind tighter than comparisons, so write
    `(x == 1) | (y == 2)`.
    """

    __slots__ = ()

    @overload
    def implies(self, consequence: Condition | bool) -> Condition: ...
    @overload
    def implies(self, consequence: Constraint) -> Constraint: ...
    def implies(self, consequence: Any) -> Any:
        """If this is true, so is another condition, or any constraint."""
        if isinstance(consequence, Condition):
            return Formula("|", (~self, consequence))
        if hasattr(consequence, "_only_if"):
            return consequence._only_if(self)
        return ~self | consequence

    def __and__(self, other: Condition | bool) -> Condition:
        return _joined("&", self, other)

    def __or__(self, other: Condition | bool) -> Condition:
        return _joined("|", self, other)

    def __xor__(self, other: Condition | bool) -> Condition:
        return _joined("^", self, other)

    def __invert__(self) -> Condition:
        return Formula("~", (self,))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class IntVar(_native.Var, Expr):
    """An integer variable. `Model.int_var` and `Model.int_vars` make them."""

    __slots__ = ()


class BoolVar(IntVar, Condition):
    """A Boolean variable. `Model.bool_var` and `Model.bool_vars` make them."""

    __slots__ = ()


class Sum(Expr):
    """Its parts are a coefficient, a term, a coefficient, and so on."""

    __slots__ = ("_parts",)

    def __init__(self, parts: tuple[Any, ...]) -> None:
        self._parts = parts


class Call(Expr):
    """A function that is not linear."""

    __slots__ = ("_args", "_function")

    def __init__(self, function: str, args: tuple[Term, ...]) -> None:
        self._function = function
        self._args = args


class Formula(Condition):
    """A comparison, a membership, or conditions joined by `&`, `|`, `^` or `~`."""

    __slots__ = ("_args", "_relation")
    _relation: str

    def __init__(self, relation: str, args: tuple[Any, ...]) -> None:
        self._relation = relation
        self._args = args

    def __invert__(self) -> Condition:
        return self._args[0] if self._relation == "~" else Formula("~", (self,))


def term(item: object) -> Term:
    """`item` as an expression or an `int`."""
    return item if isinstance(item, Expr) else integer(item)


def condition(item: object) -> Condition:
    """`item` as a condition. Comparing plain numbers gives a `bool`, so that is one too."""
    if isinstance(item, Condition):
        return item
    if isinstance(item, bool | np.bool_):
        return Formula("&" if item else "|", ())
    if hasattr(item, "_only_if"):
        hint = "A global constraint can only be added or implied"
    elif isinstance(item, Iterable):
        hint = "all_of and any_of make one of several"
    else:
        hint = "Beside &, | and ~, comparisons need parentheses: (x == 1) | (y == 2)"
    raise TypeError(f"`{item!r}` is no condition. {hint}")


def _joined(relation: str, left: Any, right: Any) -> Condition:
    if not (isinstance(left, Condition) and isinstance(right, Condition)):
        if isinstance(right, np.ndarray):
            apply = {"&": operator.and_, "|": operator.or_, "^": operator.xor}[relation]
            return _converted(apply, left, right)  # type: ignore[no-any-return]
        left, right = condition(left), condition(right)
    if left._relation == relation and len(left._args) < SHORT_JUNCTION:
        return Formula(relation, (*left._args, right))
    return Formula(relation, (left, right))
