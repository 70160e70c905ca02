"""Expressions and conditions: the trees that operators build."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias

import numpy as np

from .. import _native
from . import saving
from .numbers import Domain, integer
from .wording import describe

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


class Expr(saving.Part):
    """An integer that depends on variables.

    Build one with `+`, `-`, `*`, `//`, `%`, `**` and `abs`, which mean what they do for `int`s.
    Comparing gives a `Condition`. A condition is false where an expression in it has no value, as
    after a division by 0 or with a negative exponent.
    """

    __slots__ = ()
    _kind: str | None = None
    _args: tuple[Any, ...] = ()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from .arrays import apply_ufunc

        return apply_ufunc(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        from .arrays import apply_function

        return apply_function(function, args, options)

    def is_in(self, values: Iterable[SupportsIndex]) -> Condition:
        """The condition that this is one of `values`."""
        return Membership((self,), Domain(values))

    def __add__(self, other: Operand) -> Expr:
        if type(other) is int or isinstance(other, Expr):
            return Sum((self, other), (1, 1))
        return _converted(operator.add, self, other)  # type: ignore[no-any-return]

    def __radd__(self, other: Operand) -> Expr:
        if type(other) is int:
            return Sum((other, self), (1, 1))
        return self + other

    def __sub__(self, other: Operand) -> Expr:
        if type(other) is int or isinstance(other, Expr):
            return Sum((self, other), (1, -1))
        return _converted(operator.sub, self, other)  # type: ignore[no-any-return]

    def __rsub__(self, other: Operand) -> Expr:
        return -self + other

    def __mul__(self, other: Operand) -> Expr:
        if type(other) is int:
            return Sum((self,), (other,))
        if isinstance(other, Expr):
            return Call("times", (self, other))
        return _converted(operator.mul, self, other)  # type: ignore[no-any-return]

    def __neg__(self) -> Expr:
        return Sum((self,), (-1,))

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

    def implies(self, consequence: Condition | bool) -> Condition:
        """If this is true, so is another condition, or any constraint."""
        if isinstance(consequence, Condition):
            return Formula("|", (~self, consequence))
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

    __slots__ = ("__weakref__", "_key")

    def _fields(self) -> tuple[Any, ...]:
        return saving.key_of(self), self._index, self.name

    @classmethod
    def _restore(cls, *fields: Any) -> Any:
        key, index, name = fields
        return saving.variable(key, lambda: cls(index, name))


class BoolVar(IntVar, Condition):
    """A Boolean variable. `Model.bool_var` and `Model.bool_vars` make them."""

    __slots__ = ()


class Sum(Expr):
    """Terms, each with a coefficient."""

    __slots__ = ("_args", "_data")
    _kind = "+"

    def __init__(self, terms: tuple[Term, ...], coefficients: tuple[int, ...]) -> None:
        self._args = terms
        self._data = coefficients

    def _fields(self) -> tuple[Any, ...]:
        return self._args, self._data


class Call(Expr):
    """A function that is not linear."""

    __slots__ = ("_args", "_data", "_kind")

    def __init__(self, function: str, args: tuple[Term, ...], data: int | None = None) -> None:
        self._kind = function
        self._args = args
        self._data = data

    def _fields(self) -> tuple[Any, ...]:
        return self._kind, self._args, self._data


class Formula(Condition):
    """A comparison, or conditions joined by `&`, `|`, `^` or `~`."""

    __slots__ = ("_args", "_kind")

    def __init__(self, relation: str, args: tuple[Any, ...]) -> None:
        self._kind = relation
        self._args = args

    def _fields(self) -> tuple[Any, ...]:
        return self._kind, self._args

    def __invert__(self) -> Condition:
        return self._args[0] if self._kind == "~" else Formula("~", (self,))


class Membership(Condition):
    """That a term is in a set."""

    __slots__ = ("_args", "_data")
    _kind = "in"

    def __init__(self, args: tuple[Term], values: Domain) -> None:
        self._args = args
        self._data = values

    def _fields(self) -> tuple[Any, ...]:
        return self._args, self._data


def term(item: object) -> Term:
    """`item` as an expression or an `int`."""
    return item if isinstance(item, Expr) else integer(item)


def condition(item: object) -> Condition:
    """`item` as a condition. Comparing plain numbers gives a `bool`, so that is one too."""
    if isinstance(item, Condition):
        return item
    if isinstance(item, bool | np.bool_):
        return Formula("&" if item else "|", ())
    if isinstance(item, Iterable):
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
    if left._kind == relation and len(left._args) < SHORT_JUNCTION:
        return Formula(relation, (*left._args, right))
    return Formula(relation, (left, right))
