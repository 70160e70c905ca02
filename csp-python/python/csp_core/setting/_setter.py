"""The questions that a setter of puzzles asks."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

from .. import _native
from .._asking import options, waiting
from .._asking.model import Model
from .._asking.options import Assignment
from .._terms.expressions import Condition, condition
from .._terms.functions import flat
from .._terms.numbers import Domain
from ._answers import Grade, Puzzle, Reader, Review, Step, Technique, Walkthrough, value_of

Notes: TypeAlias = Mapping[Any, Iterable[SupportsIndex]]


class Setter:
    """The rules of a genre as they are now, for any number of its puzzles.

    `answer` is the variables that a player fills in, and sentences call each a `noun`. Constraints
    that share a name are one rule, so name the things that a player looks at one at a time.

    With `expert`, the player also sees totals, goes through cases, and makes pencil marks on the
    answer and on those variables. A step of a walk-through may then leave just a mark.

    `entries` are what a player has filled in, and `notes` are the values that they think are left.
    A question raises an `Impasse` if it has no answer, and `LimitReached` after its `time_limit`.
    """

    def __init__(
        self,
        model: Model,
        answer: Iterable[Any],
        noun: str | None = None,
        *,
        expert: Iterable[Any] | None = None,
    ) -> None:
        self._model = model.copy()
        self._answer = flat(answer)
        self._player = (noun, None if expert is None else flat(expert))
        self._reader = Reader(self._model)

    def hint(
        self,
        clues: Assignment,
        entries: Assignment | None = None,
        notes: Notes | None = None,
        *,
        time_limit: float | None = None,
    ) -> Step | None:
        """The easiest next step, or `None` if the answer is filled in."""
        fields = self._ask("hint", self._position(clues, entries, notes), time_limit)
        return fields and self._reader.step(fields)

    def walkthrough(
        self,
        clues: Assignment,
        entries: Assignment | None = None,
        notes: Notes | None = None,
        *,
        time_limit: float | None = None,
    ) -> Walkthrough:
        """All the steps to the answer or, if there are several, to what they have in common."""
        position = self._position(clues, entries, notes)
        return self._reader.walkthrough(self._ask("walkthrough", position, time_limit))

    def grade(
        self,
        clues: Assignment,
        entries: Assignment | None = None,
        notes: Notes | None = None,
        *,
        time_limit: float | None = None,
    ) -> Grade:
        """How hard a puzzle with one solution is."""
        return Grade(*self._ask("grade", self._position(clues, entries, notes), time_limit))

    def review(
        self,
        clues: Assignment,
        possible_clues: Iterable[Any] | None = None,
        *,
        time_limit: float | None = None,
    ) -> Review:
        """Which clues are not needed, or which of `possible_clues` would settle the puzzle.

        By default those are the variables of the answer.
        """
        position = self._position(clues, None, None)
        if possible_clues is not None:
            position["possible_clues"] = flat(possible_clues)
        return self._reader.review(self._ask("review", position, time_limit))

    def generate(
        self,
        clues: Iterable[Any] | None = None,
        *,
        seed: int | None = None,
        grades: tuple[float, float] | None = None,
        techniques: tuple[Technique, Technique] | None = None,
        together: Iterable[Iterable[Any]] = (),
        keep: Iterable[Any] = (),
        last_resort: Iterable[Any] = (),
        drawn_with: Condition | Iterable[Any] = (),
        time_limit: float | None = None,
    ) -> Puzzle:
        """A new puzzle that shows the values of some of `clues`: by default, of the answer.

        `grades` and `techniques` are ranges that include both ends. If no puzzle in them is found
        in time, the nearest comes back and says so. Each group in `together` is shown whole or not
        at all. `keep` is always shown, and `last_resort` only where the others would not do. The
        solution meets `drawn_with`, but the player is not told. Without a `seed`, one is drawn from
        the module `random`.
        """
        if grades is not None and not grades[0] <= grades[1]:
            raise ValueError(f"the grades {grades} are no range")
        details = {
            "clues": self._answer if clues is None else flat(clues),
            "seed": options.seed_or_any(seed),
            "grades": grades and tuple(grades),
            "techniques": techniques and tuple(techniques),
            "together": list(map(flat, together)),
            "keep": flat(keep),
            "last_resort": flat(last_resort),
            "drawn_with": [self._model._assumption(condition(it)) for it in flat(drawn_with)],
        }
        return self._reader.puzzle(self._ask("generate", details, time_limit))

    def _position(
        self, clues: Assignment, entries: Assignment | None, notes: Notes | None
    ) -> dict[str, Any]:
        return {
            "clues": options.pairs(clues),
            "entries": options.pairs(entries),
            "notes": [(var, Domain(values).ranges) for var, values in (notes or {}).items()],
            "possible_clues": self._answer,
        }

    def _ask(self, question: str, details: dict[str, Any], time_limit: float | None) -> Any:
        native, limit = self._model._native, options.seconds(time_limit)
        waiting.pass_log_level()
        job = _native.set(native, self._answer, self._player, question, details, limit)
        return value_of(waiting.answer(job), self._model)
