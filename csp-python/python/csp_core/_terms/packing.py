"""Small conditions as flat tuples, which cost Python's collector far less to keep than trees."""

from functools import partial
from typing import Any

from .. import _native
from .expressions import Formula, Sum

pack = partial(_native.pack, Sum, Formula)


def unpack(packed: Any) -> Any:
    """The condition that `pack` was given.

    Operands come before what joins them: a sum's coefficients, or a formula's relation and the
    number of its operands. Any other part is kept whole.
    """
    if not isinstance(packed, tuple):
        return packed
    done: list[Any] = []

    def last(count: int) -> tuple[Any, ...]:
        return tuple(done.pop() for _ in range(count))[::-1]

    items = iter(packed)
    for item in items:
        if isinstance(item, tuple):
            done.append(Sum(last(len(item)), item))
        elif isinstance(item, str):
            done.append(Formula(item, last(next(items))))
        else:
            done.append(item)
    return done.pop()
