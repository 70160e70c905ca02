"""New puzzles whose rules depend on a layout: rooms, cages, lines or blocked cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Self, TypeVar

from .. import _native
from .._asking import options, waiting
from .._asking.model import Model
from .._asking.options import Assignment
from ._answers import value_of


class Layout(ABC):
    """A puzzle in the making, and the solution that it is built around. It is never altered."""

    @abstractmethod
    def rules(self) -> tuple[Model, Assignment]:
        """Its rules, and each variable of the answer with its value in the solution."""

    @abstractmethod
    def changed(self, place: int, dice: Random) -> Self | None:
        """It with a small change near that variable of the answer, counted from 0, or `None`.

        The solution may change too. If the rules then refute it, the change is dropped.
        """

    def loose_clues(self, dice: Random) -> Iterable[Any]:
        """The clues that may go, in the order in which to try them. By default there are none."""
        return ()

    def without(self, clue: Any) -> Self:
        """It without one of those."""
        raise NotImplementedError("a layout that has loose clues needs a method `without`")


L = TypeVar("L", bound=Layout)


@dataclass(frozen=True)
class Designed(Generic[L]):
    """A layout with exactly one solution."""

    layout: L
    miss: float
    """By how much it misses the wanted difficulty. Unless that is 0, it is the nearest found."""


def design(
    sketch: Callable[[Random], L | None],
    *,
    seed: int | None = None,
    difficulty: Callable[[L], float | None] | None = None,
    time_limit: float | None = None,
) -> Designed[L]:
    """Changes a random layout until its solution is the only one, and takes spare clues away.

    `sketch` makes a layout, or fails to. `difficulty` tells by how much a puzzle is too hard or,
    below 0, too easy; with `None` it drops the puzzle. Without a `seed`, one is drawn from the
    module `random`. It raises an `Impasse` if 60 drafts come to nothing, and `LimitReached`
    after the `time_limit`.
    """
    waiting.pass_log_level()
    job = _native.design(
        lambda roll: _drafted(sketch(Random(roll))),
        difficulty and (lambda draft: difficulty(draft.layout)),
        options.seed_or_any(seed),
        options.seconds(time_limit),
    )
    draft, miss = value_of(waiting.answer(job))
    return Designed(draft.layout, miss)


@dataclass
class _Draft:
    """A layout as the native module asks it, which knows a clue by its place in a list."""

    layout: Layout
    clues: list[Any] = field(default_factory=list)
    model: Model | None = None
    """Its predicates live as long as it does."""

    def rules(self) -> tuple[_native.Model, object]:
        self.model, solution = self.layout.rules()
        return self.model._native, options.pairs(solution)

    def changed(self, place: int, roll: int) -> "_Draft | None":
        return _drafted(self.layout.changed(place, Random(roll)))

    def count_loose_clues(self, roll: int) -> int:
        self.clues = list(self.layout.loose_clues(Random(roll)))
        return len(self.clues)

    def without(self, clue: int) -> "_Draft":
        return _Draft(self.layout.without(self.clues[clue]), self.clues)


def _drafted(layout: Layout | None) -> _Draft | None:
    return None if layout is None else _Draft(layout)
