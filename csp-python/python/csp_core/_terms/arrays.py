"""NumPy arrays of expressions, and of their values."""

from collections.abc import Callable, Iterable
from html import escape
from numbers import Integral
from typing import Any, SupportsIndex

import numpy as np

from .expressions import Condition, Expr, Membership, condition, term
from .functions import all_of, any_of, element, flat, maximum, minimum, parity, place, where
from .numbers import Domain

# For objects, NumPy would work these out by asking whether a condition is true.
JOINS: dict[np.ufunc, Callable[..., Expr]] = {
    np.minimum: minimum,
    np.fmin: minimum,
    np.maximum: maximum,
    np.fmax: maximum,
    np.logical_and: lambda *items: all_of(map(_truth, flat(items))),
    np.logical_or: lambda *items: any_of(map(_truth, flat(items))),
    np.logical_xor: lambda *items: parity(map(_truth, flat(items))),
}
UNARY: dict[np.ufunc, Callable[[Any], Any]] = {
    np.logical_not: lambda item: ~_truth(item),
    np.sign: lambda item: (item > 0) - (item < 0),
}
COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}


class _Table(np.ndarray[Any, Any]):
    def _repr_html_(self) -> str | None:
        """A notebook shows this, or the plain text if there is none."""
        if self.ndim not in (1, 2) or self.size > np.get_printoptions()["threshold"]:
            return None
        cell = '<td style="border: 1px solid #999; text-align: center">{}</td>'
        items = np.atleast_2d(self.astype(int) if self.dtype == bool else self).tolist()
        rows = ("".join(cell.format(escape(str(item))) for item in row) for row in items)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


class Values(_Table):
    """A solution's values for an array. It is a NumPy array that a notebook shows as a table."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array.view(np.ndarray)


class Array(_Table):
    """A NumPy array of variables or expressions.

    It slices, reshapes and broadcasts as any other. Operators, `sum`, `min`, `max`, `all`, `any`
    and `@` give expressions, and comparisons give conditions. An index may be a variable, or an
    array of them. Reductions take `axis`, `keepdims`, `initial` and a constant `where`.
    """

    __array_priority__ = 200

    def clip(self, min: Any = None, max: Any = None) -> Any:  # type: ignore[override]
        """Each item, or the bound that it is beyond."""
        return _clip(self, min, max)

    def is_in(self, values: Iterable[SupportsIndex]) -> "Array":
        """For each item, the condition that it is one of `values`."""
        domain = Domain(values)
        return array(np.frompyfunc(lambda item: Membership((term(item),), domain), 1, 1)(self))

    def implies(self, consequences: Any) -> "Array":
        """For each of these conditions, that it implies the one in the same place."""
        implies = np.frompyfunc(lambda premise, then: condition(premise).implies(then), 2, 1)
        return array(implies(self, consequences))

    def __getitem__(self, key: Any) -> Any:
        try:
            return super().__getitem__(key)
        except IndexError:
            indices = key if isinstance(key, tuple) else (key,)
            if any(map(_holds_expressions, indices)):
                return self._each_at(indices)
            if not any(isinstance(index, Expr) for index in indices):
                raise
        choices = self[tuple(slice(None) if isinstance(it, Expr) else it for it in indices)]
        chosen = [index for index in indices if isinstance(index, Expr)]
        if len(chosen) != choices.ndim:
            raise IndexError(f"beside `{chosen[0]}`, every axis needs an integer or an expression")
        position = chosen[0] if len(chosen) == 1 else place(chosen[0], len(choices))
        for index, length in zip(chosen[1:], choices.shape[1:], strict=True):
            position = position * length + place(index, length)
        return element(choices, position)

    def _each_at(self, indices: tuple[Any, ...]) -> "Array":
        """The indices broadcast, as NumPy's arrays of integers do."""
        arrays = [np.array(index, dtype=object) for index in indices]
        items = [item for index in arrays for item in index.flat]
        if any(isinstance(item, (Condition, bool, np.bool_)) for item in items):
            raise IndexError(
                "conditions cannot select items, as their truth is not known yet: "
                "multiply by them, or use `implies`"
            )
        if len(arrays) != self.ndim or not all(isinstance(it, (Expr, Integral)) for it in items):
            raise IndexError(
                "beside an array of expressions, every axis needs integers or expressions"
            )
        return array(np.frompyfunc(lambda *index: self[index], self.ndim, 1)(*arrays))

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return apply_function(function, args, options)

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(ufunc, method, inputs, options)


def apply_ufunc(ufunc: np.ufunc, method: str, inputs: Any, options: dict[str, Any]) -> Any:
    """NumPy's protocol for its elementwise functions, for arrays and single expressions alike."""
    inputs = tuple(map(_plain, inputs))
    if "out" in options:
        options["out"] = tuple(map(_plain, options["out"]))
    if (mask := options.pop("where", True)) is not True:
        options["where"] = _mask(mask)
    if ufunc in JOINS and method == "reduce":
        return _kept(_reduced(ufunc, inputs[0], **options))
    if method == "reduce" and "where" in options and ufunc.identity is not None:
        # For objects, NumPy does not start from the identity by itself.
        options.setdefault("initial", ufunc.identity)
    if ufunc is np.divmod:
        return tuple(apply_ufunc(it, method, inputs, options) for it in (np.floor_divide, np.mod))
    if ufunc is np.fmod:
        dividend, divisor = map(array, inputs)
        return np.sign(dividend) * (abs(dividend) % abs(divisor))
    if ufunc in COMPARISONS:
        options["dtype"] = object
    elif own := JOINS.get(ufunc) or UNARY.get(ufunc):
        ufunc = np.frompyfunc(own, ufunc.nin, 1)
    return _kept(getattr(ufunc, method)(*inputs, **options))


def apply_function(function: Any, args: Any, options: Any) -> Any:
    """NumPy's protocol for its other functions. The result is an `Array` wherever it can be."""
    if function in FUNCTIONS:
        return _kept(FUNCTIONS[function](*args, **options))
    args = [array(arg) if isinstance(arg, Expr) else arg for arg in args]
    return _kept(np.ndarray.__array_function__(array([]), function, (Array,), tuple(args), options))


def _kept(result: Any) -> Any:
    is_of_objects = isinstance(result, np.ndarray) and result.dtype == object
    return result.view(Array) if is_of_objects else result


def _truth(item: Any) -> Condition:
    """As in NumPy, a number is true unless it is 0."""
    return item if isinstance(item, Condition) else condition(item != 0)


def _where(test: Any, *choices: Any) -> Any:
    if len(choices) != 2:
        raise TypeError("np.where cannot tell where conditions hold before the model is solved")

    def choose(test: Any, if_true: Any, if_false: Any) -> Any:
        if not isinstance(test, Expr):
            return if_true if test else if_false
        if isinstance(if_true, Condition | bool) and isinstance(if_false, Condition | bool):
            return _truth(test).implies(if_true) & (_truth(test) | if_false)
        return where(_truth(test), if_true, if_false)

    return np.frompyfunc(choose, 3, 1)(*map(_plain, (test, *choices)))


def _select(tests: Any, choices: Any, default: Any = 0) -> Any:
    for test, choice in reversed(list(zip(tests, choices, strict=True))):
        default = _where(test, choice, default)
    return default


def _clip(
    items: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None
) -> Any:
    for join, bound in (
        (np.maximum, a_min),
        (np.maximum, min),
        (np.minimum, a_max),
        (np.minimum, max),
    ):
        items = items if bound is None else join(items, bound)
    return items


def _array_equal(left: Any, right: Any) -> Condition:
    left, right = array(left), array(right)
    return all_of(left == right) if left.shape == right.shape else condition(False)


def _count_nonzero(items: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    truths = np.frompyfunc(_truth, 1, 1)(_plain(items))
    return np.sum(array(truths), axis=axis, keepdims=keepdims)


def _isin(items: Any, values: Any, *, invert: bool = False) -> Any:
    values = flat(values)
    if any(isinstance(value, Expr) for value in values):
        found = array(
            np.frompyfunc(lambda it: any_of(it == v for v in values), 1, 1)(_plain(items))
        )
    else:
        found = array(items).is_in(values)
    return ~found[()] if invert else found[()]


def _take(items: Any, indices: Any, axis: Any = None) -> Any:
    items = array(items).reshape(-1) if axis is None else array(items)
    if not any(isinstance(index, Expr) for index in flat(indices)):
        return np.take(_plain(items), indices, axis)
    if items.ndim != 1:
        raise TypeError("np.take of expressions needs one axis: write `array[row, column]`")
    return items[indices]


def _choose(indices: Any, choices: Any) -> Any:
    choose = np.frompyfunc(lambda index, *items: array(items)[index], 1 + len(choices), 1)
    return choose(_plain(indices), *map(_plain, choices))


def _refuse_order(*_: Any, **__: Any) -> Any:
    raise TypeError(
        "the order of variables is not known before the model is solved: "
        "state it with new variables, or apply this to `solution[array]`"
    )


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.where: _where,
    np.select: _select,
    np.clip: _clip,
    np.array_equal: _array_equal,
    np.count_nonzero: _count_nonzero,
    np.isin: _isin,
    np.take: _take,
    np.choose: _choose,
    **dict.fromkeys((np.sort, np.argsort, np.argmax, np.argmin, np.unique), _refuse_order),
}


def array(items: Any) -> Array:
    """An `Array` of these expressions or integers, which may be in nested lists."""
    made = np.array(items, dtype=object)
    for item in made.flat:
        term(item)
    return made.view(Array)


def _plain(item: Any) -> Any:
    """Without the classes that would send NumPy back here."""
    if isinstance(item, Expr):
        return array(item).view(np.ndarray)
    return item.view(np.ndarray) if isinstance(item, Array) else item


def _holds_expressions(index: Any) -> bool:
    is_several = isinstance(index, (np.ndarray, list, tuple))
    return is_several and any(isinstance(item, Expr) for item in flat(index))


def _mask(where: Any) -> np.ndarray[Any, Any]:
    if any(isinstance(item, Expr) for item in flat(where)):
        raise TypeError("`where=` takes only True and False: for conditions, use `csp.where`")
    return np.asarray(where, dtype=bool)


def _reduced(
    ufunc: np.ufunc,
    items: Any,
    axis: Any = 0,
    dtype: Any = None,
    out: Any = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    if out is not None:
        raise TypeError("a reduction of expressions takes no `out=`: assign its result")
    # NumPy's `all` and `any` ask for `bool` themselves.
    if (
        dtype is not None
        and np.dtype(dtype) != object
        and not (ufunc in (np.logical_and, np.logical_or) and np.dtype(dtype) == bool)
    ):
        raise TypeError("a reduction of expressions takes no `dtype=`")
    axes = tuple(range(items.ndim)) if axis is None else tuple(np.atleast_1d(axis).tolist())
    last = range(-len(axes), 0)
    moved = np.moveaxis(items, axes, last)
    mask = np.moveaxis(np.broadcast_to(where, items.shape), axes, last)
    start = [] if initial is None else [initial]
    result = np.empty(moved.shape[: moved.ndim - len(axes)], dtype=object)
    for index in np.ndindex(result.shape):
        result[index] = JOINS[ufunc](start, moved[*index, ...][mask[*index, ...]])
    return np.expand_dims(result, axes) if keepdims else result[()]
