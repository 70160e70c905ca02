"""New puzzles from a layout: a row of lamps in rooms, each of which says how many are lit."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Any, Self

import pytest

import csp_core as csp
from csp_core.setting import Impasse, Layout, design

LAMPS = 8


@dataclass(frozen=True)
class Lamps(Layout):
    """No two neighbours are lit. A set of lamps is the bits of a number."""

    lit: int
    rooms: frozenset[int]

    def rules(self) -> tuple[csp.Model, dict[Any, int]]:
        model = csp.Model()
        lamps = model.bool_vars(LAMPS)
        model.add(csp.predicate(pair, lambda a, b: not (a and b)) for pair in pairwise(lamps))
        for room in sorted(self.rooms):
            own = [lamp for place, lamp in enumerate(lamps) if room >> place & 1]
            model.add(sum(own) == (room & self.lit).bit_count())
        return model, {lamp: self.lit >> place & 1 for place, lamp in enumerate(lamps)}

    def changed(self, place: int, dice: Random) -> Self | None:
        return replace(self, rooms=self.rooms | {dice.getrandbits(LAMPS) | 1 << place})

    def loose_clues(self, dice: Random) -> list[int]:
        return dice.sample(sorted(self.rooms), len(self.rooms))

    def without(self, clue: int) -> Self:
        return replace(self, rooms=self.rooms - {clue})

    def solutions(self) -> list[int]:
        def counts(lit: int) -> list[int]:
            return [(room & lit).bit_count() for room in self.rooms]

        apart = (lit for lit in range(1 << LAMPS) if not lit & lit >> 1)
        return [lit for lit in apart if counts(lit) == counts(self.lit)]


def sketch(dice: Random) -> Lamps | None:
    lit, rooms = dice.getrandbits(LAMPS), frozenset(dice.sample(range(1, 1 << LAMPS), 8))
    return None if lit & lit >> 1 else Lamps(lit, rooms)


def test_a_design_has_just_its_own_solution_and_follows_the_seed() -> None:
    made = [design(sketch, seed=seed).layout for seed in range(10)]
    assert all(it.solutions() == [it.lit] and len(it.rooms) < 8 for it in made)
    assert len(set(made)) == len(made)
    assert design(sketch, seed=4).layout == made[4]


def test_clues_stay_for_the_sake_of_the_difficulty() -> None:
    made = design(sketch, seed=1, difficulty=lambda it: 7 - len(it.rooms))
    assert (len(made.layout.rooms), made.miss) == (7, 0)


def test_it_says_why_there_is_no_puzzle() -> None:
    with pytest.raises(Impasse, match="no sketch was made"):
        design(lambda _: None)
    with pytest.raises(csp.LimitReached):
        design(sketch, time_limit=0)
    with pytest.raises(ZeroDivisionError):
        design(sketch, difficulty=lambda _: 1 / 0)
