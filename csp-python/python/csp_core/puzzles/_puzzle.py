"""A puzzle, its model, and the questions about it."""

import json
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Unpack

from .. import _native
from .._asking import waiting
from .._asking.answers import LimitReached, Solution
from .._asking.model import Model
from .._asking.options import Options, seconds
from .._terms.arrays import Array, array
from .._terms.expressions import BoolVar, IntVar
from ..setting._answers import value_of
from ._answers import Board, Verdict, proviso
from ._steps import Grade, Step

Format = Literal[
    "puzz.link", "pzprv3", "f-puzzles", "f-puzzles-json", "sudokupad", "digits", "json", "svg"
]
Marks = tuple[list[int | None], list[int | None], list[list[int]], bool]
"""The cells, the edges and the pencil marks, and whether they are a solution."""


def open(source: str | os.PathLike[str]) -> "Puzzle":
    """The puzzle in a link, in the text of a file, or in the file at a `Path`.

    It raises `PuzzleError` if that is damaged, or has a rule that we do not know.
    """
    if not isinstance(source, str):
        return Puzzle(_native.decode(Path(source).read_bytes()))
    try:
        return Puzzle(source)
    except _native.PuzzleError as error:
        if os.path.isfile(source):
            error.add_note(f"To read the file, pass Path({source!r}).")
        raise


class Puzzle:
    """A board of some genre. It prints as text, and a notebook shows its picture.

    Rules that are added to `model` hold for every later question. The questions take the `Options`
    of a model's, and likewise raise `LimitReached`.
    """

    genre: str
    """Its name in a link."""
    title: str
    author: str
    notes: str
    rules: list[str]
    """The genre's rules, and then each further one."""
    unread: str | None
    """Its prose or drawings, which may state rules that we cannot read."""
    model: Model
    cells: Array
    """The variable of each cell, or 0 where it takes no mark."""
    across: Array
    """Likewise the edge from each cell to the next in its row. Slitherlink has dots for cells."""
    down: Array
    """The edge to the next in its column."""

    def __init__(self, text: str) -> None:
        self._text, self._native = text, _native.Puzzle(text)
        fields = json.loads(self._native.write("json")[0])
        for name in ("genre", "title", "author", "notes", "rules", "unread"):
            setattr(self, name, fields[name])

        self.model = Model()
        self._places: list[IntVar | None] = []
        entries = self.model._take(("puzzle", text))
        for place, (entry, name) in enumerate(zip(entries, self._native.places(), strict=True)):
            var = None
            if entry is not None and entry[0] < place:
                var = self._places[entry[0]]
            elif entry is not None:
                var = self.model._variable(BoolVar if entry[1] else IntVar, "place", name, place)
            self._places.append(var)
        self._answer = self.model._own.copy()

        items = (0 if var is None else var for var in self._places)
        for name in ("cells", "across", "down"):
            rows = fields["marks"].get(name, [])
            setattr(self, name, array([[next(items) for _ in row] for row in rows]))
        if all(isinstance(item, IntVar) for item in self.cells.flat):
            self.model._arrays.append(("", self.cells.copy()))

    def solve(self, **options: Unpack[Options]) -> Verdict:
        """Its solution and that it is unique, or two solutions, or the clues that clash."""
        found = self.model.uniqueness(**self._projected(options))
        if not found:
            return Verdict("none", [], self.unread, [], *self._clashes(options))
        one, other = self._solved(found[0]), self._solved(found[-1])
        if len(found) == 1:
            return Verdict("unique", [self._draw(one)], self.unread)
        pairs = zip(self._native.places(), one[0] + one[1], other[0] + other[1], strict=True)
        boards = [self._draw(one, other), self._draw(other, one)]
        return Verdict("several", boards, self.unread, [name for name, a, b in pairs if a != b])

    def count(self, limit: int | None = None, **options: Unpack[Options]) -> int:
        """The exact number of solutions, or `limit` if that is less."""
        self._warn_of_unread()
        return self.model.count(limit, **self._projected(options))

    def candidates(self, **options: Unpack[Options]) -> Board | None:
        """What all solutions share and what each cell can still be, unless there are none."""
        self._warn_of_unread()
        domains = {
            var: list(values)
            for var, values in self.model.candidates(self._answer, **options).items()
        }
        if not (all(domains.values()) if domains else self.model.count(1, **options)):
            return None
        cells, edges = self._split(lambda var: domains[var][0] if len(domains[var]) == 1 else None)
        pencil = [
            domains[var] if var is not None and mark is None else []
            for var, mark in zip(self._places, cells, strict=False)
        ]
        return self._draw((cells, edges, pencil, False))

    def hint(self, board: Board | None = None, *, time_limit: float | None = None) -> Step | None:
        """The easiest next step from a board or the player's marks, unless those are the solution.

        Like the next two, it raises a `setting.Impasse` if there is no answer, as for a wrong mark.
        """
        return next(iter(self._steps("hint", board, time_limit)), None)

    def steps(self, board: Board | None = None, *, time_limit: float | None = None) -> list[Step]:
        """All the steps to the solution or, if there are several, to what they share."""
        return self._steps("steps", board, time_limit)

    def grade(self, *, time_limit: float | None = None) -> Grade:
        """How hard it is from its clues alone."""
        difficulty, (_, value, hardest, *_) = self._teach("grade", None, time_limit)
        return Grade(difficulty, value, hardest)

    def board(self, solution: Solution | None = None) -> Board:
        """The board with a solution of `model`, or else with the player's marks."""
        return self._draw(None if solution is None else self._solved(solution))

    def convert(self, to: Format | None = None) -> str:
        """The puzzle as it was opened, in a format. The default is the link that suits it."""
        text, left_out = self._native.write(to)
        for part in left_out:
            warnings.warn(f"that format leaves out the {part}", stacklevel=2)
        return text

    def __repr__(self) -> str:
        return self.board().text

    def _repr_svg_(self) -> str:
        return self.board().svg

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Puzzle(state["_text"]))

    def _projected(self, options: Options) -> Options:
        """A variable that the user has made is no part of the answer."""
        if len(self.model._own) > len(self._answer):
            options.setdefault("project", self._answer)
        return options

    def _steps(self, question: str, board: Board | None, time_limit: float | None) -> list[Step]:
        told, lesson = self._teach(question, board, time_limit)
        return [Step(text, kind, rules, lesson, at) for at, (text, kind, rules) in enumerate(told)]

    def _teach(self, question: str, board: Board | None, time_limit: float | None) -> Any:
        self._warn_of_unread()
        marks: Marks | None = None
        if board is not None:
            cells = [mark for row in board.cells for mark in row]
            edges = [mark for row in board.across + board.down for mark in row]
            pencil = [left for row in board.pencil for left in row] or [[] for _ in cells]
            marks = (cells, edges, pencil, False)
        job = self._native.teach(self.model._native, question, marks, seconds(time_limit))
        return value_of(waiting.answer(job), self.model)

    def _warn_of_unread(self) -> None:
        if self.unread:
            warnings.warn(f"the answer holds {proviso(self.unread)}", stacklevel=3)

    def _clashes(self, options: Options) -> tuple[list[str], bool]:
        own: Any = {name: options.get(name) for name in ("given", "assume", "cancel")}
        search = self.model.statistics.seconds if self.model.statistics else 0
        limit = self._native.time_to_explain(search)
        if (asked := options.get("time_limit")) is not None:
            limit = min(limit, max(0, asked - search))
        try:
            conflict = self.model.conflict(time_limit=limit, **own)
        except LimitReached:
            return [], False
        return list(conflict.constraints), conflict.is_minimal

    def _split(
        self, mark: Callable[[IntVar], int | None]
    ) -> tuple[list[int | None], list[int | None]]:
        marks = [None if var is None else mark(var) for var in self._places]
        return marks[: self.cells.size], marks[self.cells.size :]

    def _solved(self, solution: Solution) -> Marks:
        cells, edges = self._split(lambda var: int(solution[var]))
        return cells, edges, [[] for _ in cells], True

    def _draw(self, marks: Marks | None, other: Marks | None = None) -> Board:
        text, svg, fields = self._native.draw(marks, other)
        return Board(text, svg, **json.loads(fields))
