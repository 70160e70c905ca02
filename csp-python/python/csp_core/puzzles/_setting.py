"""New puzzles, reviews and booklets."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .. import _native
from .._asking import options, waiting
from .._asking.answers import LimitReached
from ..setting._answers import value_of
from ._puzzle import Puzzle
from ._steps import Difficulty

Symmetry = Literal["half-turn", "quarter-turn", "mirror", "diagonal"]


@dataclass(frozen=True)
class Review:
    """Whether a puzzle has a clue too many, or too few."""

    is_unique: bool
    spare: list[str]
    """With one solution: the clues of which any one can go."""
    settling: dict[str, str]
    """With several: further clues of which any would leave one, and the link that has each."""


def generate(
    what: str | Puzzle,
    count: int = 1,
    *,
    size: int | tuple[int, int] | None = None,
    rules: Iterable[str] = (),
    difficulty: Difficulty | None = None,
    symmetry: Symmetry | None = None,
    seed: int | None = None,
    threads: int = 1,
    time_limit: float | None = None,
) -> list[Puzzle]:
    """So many different puzzles with one solution: of a genre, or that keep all that a draft has.

    `size` is a side, or the rows and the columns. `rules` are a sudoku's further ones. Without a
    `seed`, one is drawn from the module `random`. It warns if the difficulty was not met. It raises
    a `setting.Impasse` if it finds too few, or `LimitReached` with those that it has made.
    """
    if count < 1:
        raise ValueError("the count must be at least 1")
    if size is not None and isinstance(what, Puzzle):
        raise ValueError("a draft has its own size")
    if isinstance(size, str):
        raise TypeError(f"the size is a side, or the rows and the columns, not {size!r}")
    order = {
        "genre": what if isinstance(what, str) else what.genre,
        "size": (size, size) if isinstance(size, int) else size and tuple(size),
        "rules": rules.split(",") if isinstance(rules, str) else list(rules),
        "difficulty": difficulty,
        "symmetry": symmetry,
        "count": count,
        "seed": options.seed_or_any(seed),
        "threads": threads,
        "time_limit": options.seconds(time_limit),
    }
    draft = None if isinstance(what, str) else what._native
    made, ending = waiting.answer(_native.generate(draft, order))
    puzzles = [Puzzle(link) for link, _ in made]
    try:
        value_of(ending)
    except LimitReached as limit:
        raise LimitReached(limit.status, puzzles) from None
    if not all(is_as_hard for _, is_as_hard in made):
        warnings.warn("the difficulty was not met; the nearest found is given", stacklevel=2)
    return puzzles


def review(puzzle: Puzzle | str, *, time_limit: float | None = None) -> Review:
    """The clues of a puzzle, as it was opened, that are not needed, or a clue that settles it."""
    puzzle = Puzzle(puzzle) if isinstance(puzzle, str) else puzzle
    puzzle._warn_of_unread()
    job = _native.review(puzzle._native, options.seconds(time_limit))
    is_unique, spare, settling = value_of(waiting.answer(job))
    return Review(is_unique, spare, dict(settling))


def booklet(puzzles: Iterable[Puzzle]) -> str:
    """An HTML page to print, with the rules, the puzzles and their grades, and then the answers."""
    return str(value_of(waiting.answer(_native.booklet([it._native for it in puzzles]))))
