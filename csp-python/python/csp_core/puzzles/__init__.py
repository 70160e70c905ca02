"""Pencil puzzles and variant sudokus, from a link to a picture.

>>> from csp_core import puzzles
>>> puzzles.open("https://puzz.link/p?slither/2/1/33").solve()
┏━━━━━━━┓
┃ 3   3 ┃
┗━━━━━━━┛
<BLANKLINE>
unique
"""

from .._native import PuzzleError
from ._answers import Board, Genre, Verdict, genres
from ._puzzle import Puzzle, open
from ._setting import Review, booklet, generate, review
from ._steps import Grade, Step

__all__ = [
    "Board",
    "Genre",
    "Grade",
    "Puzzle",
    "PuzzleError",
    "Review",
    "Step",
    "Verdict",
    "booklet",
    "generate",
    "genres",
    "open",
    "review",
]
