"""Hints, grades and new puzzles, for any genre that can be stated as a `Model`.

The model holds the rules, and some of its variables are the answer. A clue is the value of a
variable: of a cell, or of a number that `Model.define` reads from the answer, such as a cage's sum.
"""

from ._answers import (
    Ambiguous,
    Deduction,
    Grade,
    Impasse,
    Mistakes,
    NoSolution,
    Puzzle,
    Review,
    Step,
    Technique,
    Walkthrough,
)
from ._layouts import Designed, Layout, design
from ._setter import Setter

__all__ = [
    "Ambiguous",
    "Deduction",
    "Designed",
    "Grade",
    "Impasse",
    "Layout",
    "Mistakes",
    "NoSolution",
    "Puzzle",
    "Review",
    "Setter",
    "Step",
    "Technique",
    "Walkthrough",
    "design",
]
