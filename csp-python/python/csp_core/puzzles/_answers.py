"""What the questions about a puzzle give."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, TypeAlias

from .. import _native

Rows: TypeAlias = list[list[int | None]]


def proviso(unread: str) -> str:
    return f"under the puzzle's listed rules only: it also has {unread} that we cannot read"


@dataclass(frozen=True)
class Genre:
    """A kind of puzzle."""

    name: str
    """As in a link."""
    title: str
    rules: str
    example: str
    """The link of a small puzzle."""


def genres() -> list[Genre]:
    """All those that `open` reads."""
    return [Genre(*fields) for fields in _native.genres()]


@dataclass(frozen=True, repr=False)
class Board:
    """A puzzle's board with marks on it. It prints as text, and a notebook shows its picture.

    A mark is `None` where it is undecided, or where the place takes none.
    """

    text: str
    svg: str
    cells: Rows
    across: Rows = field(default_factory=list)
    """The edge from each cell to the next in its row. In slitherlink, dots stand for cells."""
    down: Rows = field(default_factory=list)
    """The edge to the next in its column."""
    pencil: list[list[list[int]]] = field(default_factory=list)
    """The values that each undecided cell may have, if there is such a cell."""

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether a puzzle has no solution, one or several."""

    word: Literal["none", "unique", "several"]
    solutions: list[Board]
    """None, the only one, or two of several."""
    unread: str | None
    """What else the puzzle has. If anything, the verdict holds only for its listed `rules`."""
    differences: list[str] = field(default_factory=list)
    """The places in which those two differ."""
    clashes: list[str] = field(default_factory=list)
    """With no solution: clues and added rules that cannot all hold."""
    is_minimal: bool = True
    """Whether each of those is shown to be needed."""

    def _sentences(self) -> str:
        lines: list[str] = [self.word]
        if self.unread:
            lines[0] += f", {proviso(self.unread)}"
        if self.differences:
            lines.append(f"These two differ at {', '.join(self.differences)}.")
        if self.clashes:
            doubt = "" if self.is_minimal else ", though some may not be needed for that"
            lines.append("\n  ".join([f"These clash{doubt}:", *self.clashes]))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return "\n\n".join([*(board.text for board in self.solutions), self._sentences()])

    def _repr_html_(self) -> str:
        pictures = "".join(board.svg for board in self.solutions)
        return f"{pictures}<pre>{escape(self._sentences())}</pre>"
