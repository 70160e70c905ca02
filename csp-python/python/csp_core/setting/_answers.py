"""What a `Setter` answers."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from .. import _native
from .._asking import waiting
from .._asking.answers import LimitReached, Solution
from .._asking.trace import Trace
from .._building.builder import Builder
from .._terms.arrays import Values
from .._terms.expressions import IntVar
from .._terms.numbers import Domain

Technique: TypeAlias = Literal[
    "one rule", "elimination", "combinations", "totals", "trial", "cases", "search"
]
"""The kinds of reasoning, from the easiest."""


@dataclass(frozen=True, eq=False, repr=False)
class _Told:
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False, repr=False)
class Deduction(_Told):
    """One sentence of an argument."""

    technique: Technique
    rule: str | None
    """The name of the rule. A trial and a search have none of their own."""
    premises: dict[IntVar, Domain]
    """What the rule needs to know: that these variables have no other values left."""
    conclusions: dict[IntVar, Domain]
    """The variables that lose values, with what they have left. A dead end has none."""
    supposition: dict[IntVar, int]
    """For a trial, the value that is supposed."""
    consequences: list["Deduction"]
    """For a trial, what follows from that. The last is a dead end."""


@dataclass(frozen=True, eq=False, repr=False)
class Step(_Told):
    """The deductions that fill in the next part of the answer. It prints as sentences."""

    fixes: dict[IntVar, int]
    technique: Technique
    """The hardest kind of reasoning in it."""
    rules: list[str]
    vars: list[IntVar]
    """Those that it reads or narrows, to point the player to."""
    open: int
    """How many variables could be filled in at that point, with no harder technique."""
    deductions: list[Deduction]


@dataclass(frozen=True, eq=False, repr=False)
class Grade(_Told):
    """How hard a puzzle is, and what makes it so."""

    value: float
    """About how often a player has to look through the answer. It compares puzzles of one genre."""
    hardest: Technique
    longest_trial: int
    """The most rounds that a trial has to be followed for."""
    rounds: int
    """In each round, all the easiest moves are made."""
    open: float
    """How many variables a round fixes, on average."""


@dataclass(frozen=True, eq=False, repr=False)
class Walkthrough(_Told):
    """The way from the clues to the answer. It prints as numbered steps."""

    steps: list[Step]
    undecided: list[IntVar]
    """The variables that no step can fix, as the solutions differ there."""
    grade: Grade | None
    """There is one if the solution is unique."""
    solution: Solution
    _written: _native.Walkthrough

    def write_trace(self, trace: Trace | str | os.PathLike[str] | None = None) -> Trace:
        """Writes a page that replays the steps (`.html`), or their records for tools (`.jsonl`).

        A `Trace` gives the path, the title and the grids. Without any, the page is a temporary
        file. A notebook shows the result as the page.
        """
        trace, model = trace if isinstance(trace, Trace) else Trace(trace), self.solution._model
        waiting.answer(self._written.write_trace(model._native, trace._for_engine(model)))
        return trace


@dataclass(frozen=True, eq=False)
class Review:
    """Whether a puzzle has too many clues, or too few."""

    solution: Solution
    spare: list[IntVar]
    """Any one of these clues can go, though perhaps not two."""
    differences: dict[IntVar, Domain]
    """Where solutions differ. It is empty if there is just one."""
    settling: dict[IntVar, Domain]
    """Further clues: any one of these values, for its variable, would leave just one solution."""


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A new puzzle, with exactly one solution."""

    clues: dict[IntVar, int]
    solution: Solution
    grade: Grade | None
    """There is one if grades or techniques were asked for."""
    is_in_range: bool
    """Whether it is as hard as was asked. If not, it is the nearest that was found."""
    is_minimal: bool
    """Whether every clue that may go is needed."""

    def shown(self, vars: np.ndarray[Any, Any], blank: Any = ".") -> Values:
        """The clues among an array of variables, as text in an array of the same shape."""
        texts = [str(self.clues.get(var, blank)) for var in vars.flat]
        return np.array(texts).reshape(vars.shape).view(Values)


class Impasse(Exception):
    """There is no step, grade or puzzle to give."""


class NoSolution(Impasse):
    """The rules and the clues have no solution. `Model.conflict` says why."""


class Ambiguous(Impasse):
    """The clues leave several solutions."""


class Mistakes(Impasse):
    """The puzzle has a solution, but none with the player's entries or notes for `vars`."""

    vars: Sequence[IntVar] = ()


def value_of(answer: Any, model: Builder | None = None) -> Any:
    """What a job found, unless it came to an impasse. Mistakes name variables of the `model`."""
    value, impasse = answer
    if impasse is None:
        return value
    kind, text, vars = impasse
    if kind == "mistakes" and model is not None:
        mistakes = Mistakes(text)
        mistakes.vars = Reader(model)._vars(vars)
        raise mistakes
    known = {"no_solution": NoSolution, "ambiguous": Ambiguous, "other": Impasse}
    raise known[kind](text) if kind in known else LimitReached(kind)


class Reader:
    """Makes these from the native module's tuples, in which a variable is its index."""

    def __init__(self, model: Builder) -> None:
        self._model = model
        self._all = model._by_index()

    def step(self, fields: Any) -> Step:
        text, fixes, technique, rules, vars, moves, deductions = fields
        argument = list(map(self._deduction, deductions))
        return Step(text, self._values(fixes), technique, rules, self._vars(vars), moves, argument)

    def walkthrough(self, fields: Any) -> Walkthrough:
        text, steps, undecided, grade, solution, written = fields
        told, found = list(map(self.step, steps)), Solution(solution, self._model)
        grade = grade and Grade(*grade)
        return Walkthrough(text, told, self._vars(undecided), grade, found, written)

    def review(self, fields: Any) -> Review:
        solution, spare, differences, settling = fields
        found = Solution(solution, self._model)
        return Review(found, self._vars(spare), self._domains(differences), self._grouped(settling))

    def puzzle(self, fields: Any) -> Puzzle:
        clues, solution, grade, *flags = fields
        found = Solution(solution, self._model)
        return Puzzle(self._values(clues), found, grade and Grade(*grade), *flags)

    def _deduction(self, fields: Any) -> Deduction:
        text, technique, rule, premises, conclusions, supposition, consequences = fields
        known, found = self._domains(premises), self._domains(conclusions)
        following = list(map(self._deduction, consequences))
        return Deduction(text, technique, rule, known, found, self._values(supposition), following)

    def _vars(self, indices: Any) -> list[IntVar]:
        return [self._all[index] for index in indices if index in self._all]

    def _values(self, pairs: Any) -> dict[IntVar, Any]:
        return {self._all[index]: value for index, value in pairs if index in self._all}

    def _grouped(self, pairs: Any) -> dict[IntVar, Domain]:
        values: dict[int, list[int]] = {}
        for index, value in pairs:
            values.setdefault(index, []).append(value)
        return {var: Domain(group) for var, group in self._values(values.items()).items()}

    def _domains(self, pairs: Any) -> dict[IntVar, Domain]:
        return {var: Domain._of(ranges) for var, ranges in self._values(pairs).items()}
