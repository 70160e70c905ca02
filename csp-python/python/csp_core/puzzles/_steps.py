"""Steps and grades."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Literal

from .. import _native
from ..setting import Technique
from ._answers import Board

Difficulty = Literal["easy", "medium", "hard", "expert", "fiendish"]


@dataclass(frozen=True, repr=False)
class Step:
    """What can be marked next, and why. It prints as sentences, and a notebook adds its picture."""

    text: str
    technique: Technique
    rules: list[str]
    _lesson: _native.Lesson = field(compare=False)
    _place: int = field(compare=False)

    @cached_property
    def board(self) -> Board:
        """The board after it. Its picture tints what the step uses, and frames what it decides."""
        text, svg, fields = self._lesson.draw(self._place)
        return Board(text, svg, **json.loads(fields))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"{self.board.svg}<pre>{escape(self.text)}</pre>"


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is."""

    difficulty: Difficulty
    """Beside published puzzles of its genre and size."""
    value: float
    hardest: Technique
