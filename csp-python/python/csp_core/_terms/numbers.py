"""Integers and sets of them, checked where they enter."""

import operator
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import chain
from typing import Any, SupportsIndex

import numpy as np

LARGEST = 1 << 62
"""No variable goes beyond this, or below its negative."""

MOST_SPACED_VALUES = 1 << 24
"""A range with a step has to be listed value by value. So many take about a gigabyte."""


def integer(value: Any, role: str = "") -> int:
    """`value` as an `int` of 64 bits. `role` tells in a message what it was meant as."""
    if type(value) is not int:
        try:
            value = int(value) if isinstance(value, np.bool_) else operator.index(value)
        except TypeError:
            kind = type(value).__name__
            message = f"{role and role + ': '}expected an integer, not the {kind} {value!r}"
            raise TypeError(message) from None
    if not -(1 << 63) <= value < 1 << 63:
        raise OverflowError(f"{role and role + ': '}{value} does not fit in 64 bits")
    return int(value)


def natural(value: Any, role: str, least: int = 0) -> int:
    """The same for a number that is at least `least`."""
    number = integer(value, role)
    if number < least:
        raise ValueError(f"{role} must be at least {least}, not {number}")
    return number


class Domain(Set[int]):
    """A set of integers, held as ranges. It compares equal to a `set` of the same values."""

    __slots__ = ("ranges",)

    ranges: list[tuple[int, int]]
    """The runs of consecutive values in ascending order, each with both its ends."""

    def __init__(self, values: Iterable[SupportsIndex] = ()) -> None:
        self.ranges = []
        if isinstance(values, Domain):
            self.ranges += values.ranges
        elif isinstance(values, range) and abs(values.step) == 1:
            if values:
                low, high = sorted((integer(values[0], "domain"), integer(values[-1], "domain")))
                self.ranges.append((low, high))
        elif isinstance(values, range) and values[MOST_SPACED_VALUES:]:
            raise ValueError(f"{values} has too many gaps: multiply a variable by the step instead")
        elif isinstance(values, Iterable):
            for value in sorted({integer(value, "domain") for value in values}):
                extends = self.ranges and self.ranges[-1][1] == value - 1
                self.ranges.append((self.ranges.pop()[0] if extends else value, value))
        else:
            raise TypeError(f"a domain is like range(1, 10) or [2, 3, 5], not {values!r}")

    @classmethod
    def _of(cls, ranges: list[tuple[int, int]]) -> "Domain":
        domain = cls()
        domain.ranges = ranges
        return domain

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, SupportsIndex):
            return False
        number = operator.index(value)
        place = bisect_right(self.ranges, number, key=lambda run: run[0])
        return place > 0 and number <= self.ranges[place - 1][1]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(range(low, high + 1) for low, high in self.ranges)

    def __len__(self) -> int:
        return sum(high - low + 1 for low, high in self.ranges)

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def __repr__(self) -> str:
        runs = (
            f"{low}..{high}" if high - low > 2 else ", ".join(map(str, range(low, high + 1)))
            for low, high in self.ranges
        )
        return "{" + ", ".join(runs) + "}"
