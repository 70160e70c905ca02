"""The data of the benchmark's problems."""

import random
from dataclasses import dataclass

import numpy as np

QUEENS = 12
MAGIC_ORDER = 4
MAGIC_SUM = 34

# The example in Wikipedia's article "Killer sudoku": the cage of each cell, and the solution.
_CAGES = "aabbbcdefgghhccdefggiicjkkflmminjkoflppqnjoorsptqnuvvrsttqwuuxxsyzwwAAxxsyzwBBBCC"
_DIGITS = "215647398368952174794381652586274931142593867973816425821739546659428713437165289"
CAGES = [[at for at in range(81) if _CAGES[at] == name] for name in dict.fromkeys(_CAGES)]
_CELLS = np.arange(81).reshape(9, 9)
_BOXES = _CELLS.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
UNITS: list[list[int]] = [*_CELLS.tolist(), *_CELLS.T.tolist(), *_BOXES.tolist()]
CHECKS = 1000
HIDDEN_TOTALS = 4


def killer_drafts() -> list[dict[int, int]]:
    """What a setter would check: the totals, by cage, with a few hidden at random."""
    dice, totals = random.Random(1), [sum(int(_DIGITS[at]) for at in cage) for cage in CAGES]
    shown = len(CAGES) - HIDDEN_TOTALS
    return [dict(dice.sample(list(enumerate(totals)), shown)) for _ in range(CHECKS)]


@dataclass(frozen=True)
class Roster:
    """Nurses work early, late or night shifts, and as many of their wishes as can be are met."""

    nurses: int = 12
    days: int = 14
    cover: tuple[int, ...] = (3, 3, 2)
    least_a_week: int = 4
    most_a_week: int = 5
    most_in_a_row: int = 5
    most_nights: int = 4
    wishes_each: int = 6

    def wishes(self) -> list[tuple[int, int, int]]:
        """Each is a nurse, a day and a shift. The shift after the last is a day off."""
        dice = random.Random(1)
        return [
            (nurse, day, dice.randrange(len(self.cover) + 1))
            for nurse in range(self.nurses)
            for day in dice.sample(range(self.days), self.wishes_each)
        ]


# Fisher and Thompson's ft10 (1963), from the OR-Library: a row for each job. The optimum is 930.
MACHINES = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    [0, 2, 4, 9, 3, 1, 6, 5, 7, 8],
    [1, 0, 3, 2, 8, 5, 7, 6, 9, 4],
    [1, 2, 0, 4, 6, 8, 7, 3, 9, 5],
    [2, 0, 1, 5, 3, 4, 8, 7, 9, 6],
    [2, 1, 5, 3, 8, 9, 0, 6, 4, 7],
    [1, 0, 3, 2, 6, 5, 9, 8, 7, 4],
    [2, 0, 1, 5, 4, 6, 8, 9, 7, 3],
    [0, 1, 3, 5, 2, 9, 6, 7, 4, 8],
    [1, 0, 2, 6, 8, 9, 5, 3, 4, 7],
]
DURATIONS = [
    [29, 78, 9, 36, 49, 11, 62, 56, 44, 21],
    [43, 90, 75, 11, 69, 28, 46, 46, 72, 30],
    [91, 85, 39, 74, 90, 10, 12, 89, 45, 33],
    [81, 95, 71, 99, 9, 52, 85, 98, 22, 43],
    [14, 6, 22, 61, 26, 69, 21, 49, 72, 53],
    [84, 2, 52, 95, 48, 72, 47, 65, 6, 25],
    [46, 37, 61, 13, 32, 21, 32, 89, 30, 55],
    [31, 86, 46, 74, 32, 88, 19, 48, 36, 79],
    [76, 69, 76, 51, 85, 11, 40, 89, 26, 74],
    [85, 13, 61, 7, 64, 76, 47, 52, 90, 45],
]
HORIZON = sum(map(sum, DURATIONS))

POSTED_VARIABLES = 1000
_dice = random.Random(1)
# Five kinds of constraint are posted on each, which makes 100,000.
TRIPLES = [_dice.sample(range(POSTED_VARIABLES - 10), 3) for _ in range(20_000)]
