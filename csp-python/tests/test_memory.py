"""The collector frees a model with its callbacks, and never a callback that is still needed."""

import gc
import threading
import time
import weakref
from collections.abc import Callable

import pytest

import csp_core as csp
from csp_core.setting import Setter


class Game:
    """Its model refers back to it."""

    def __init__(self) -> None:
        self.model = csp.Model()
        self.digits = self.model.int_vars(2, range(4))
        self.model.add(csp.predicate(self.digits, self.fits))
        self.kept: object = None

    def fits(self, first: int, second: int) -> bool:
        return first + second == 3

    def hear(self, news: object) -> None:
        self.kept = news


def is_freed(reference: Callable[[], object]) -> bool:
    """The engine's thread may be in the middle of a call, so this tries for a while."""
    for _ in range(500):
        gc.collect()
        if reference() is None:
            return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize(
    "kept",
    [
        "None",
        "model.solve(), model.count(progress=game.hear)",
        "model.maximize(digits[0], game.hear)",
        "model.copy(), model.copy().solve()",
        "model.add(model.bool_var().implies(csp.predicate(digits * digits, game.fits)))",
        "model.conflict(assume=digits[0] == digits[1])",
        "(solutions := model.solutions()), next(solutions)",
        "(setter := Setter(model, digits)), setter.walkthrough(setter.generate().clues)",
    ],
)
def test_an_object_whose_method_is_a_predicate_is_freed(kept: str) -> None:
    game = Game()
    names = {"game": game, "model": game.model, "digits": game.digits}
    game.kept = eval(kept, names | {"csp": csp, "Setter": Setter})
    reference = weakref.ref(game)
    del game, names
    assert is_freed(reference)


def test_so_is_one_with_an_exception_that_nobody_has_read() -> None:
    has_raised = threading.Event()

    class Faulty(Game):
        def fits(self, first: int, second: int) -> bool:
            has_raised.set()
            raise KeyError(first)

    game = Faulty()
    game.kept = game.model.solutions()
    assert has_raised.wait(60)
    reference = weakref.ref(game)
    del game
    assert is_freed(reference)


def test_a_predicate_lasts_as_long_as_anything_may_call_it() -> None:
    copy, solutions = Game().model.copy(), Game().model.solutions()
    game = Game()
    setter, clues = Setter(game.model, game.digits), {game.digits[0]: 1}
    del game
    gc.collect()
    assert copy.count() == len(list(solutions)) == 4
    assert (step := setter.hint(clues)) and list(step.fixes.values()) == [2]


def test_a_finalizer_can_still_ask() -> None:
    counts = []

    class Counted(Game):
        def __del__(self) -> None:
            counts.append(self.model.count())

    reference = weakref.ref(Counted())
    assert is_freed(reference) and counts == [4]
