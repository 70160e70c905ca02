"""Hints, grades, reviews and new puzzles."""

import json
import pickle
from pathlib import Path

import pytest
from models import latin_square

import csp_core as csp
from csp_core.setting import Ambiguous, Mistakes, NoSolution, Setter


def test_a_new_puzzle_has_one_solution_and_no_clue_to_spare() -> None:
    model, grid = latin_square(4)
    setter = Setter(model, grid)
    puzzle = setter.generate(seed=3)
    assert puzzle.clues == setter.generate(seed=3).clues != setter.generate(seed=4).clues
    assert puzzle.is_minimal and model.is_unique(given=puzzle.clues)
    for var in puzzle.clues:
        fewer = {other: value for other, value in puzzle.clues.items() if other is not var}
        assert not model.is_unique(given=fewer)
    assert (puzzle.shown(grid) != ".").sum() == len(puzzle.clues)


def test_the_wishes_reach_the_generator() -> None:
    model, grid = latin_square(4)
    pairs = list(zip(grid.flat, grid[::-1, ::-1].flat, strict=True))
    puzzle = Setter(model, grid).generate(
        seed=1,
        together=pairs,
        keep=grid[0, :1],
        drawn_with=[grid[0, 0] + grid[1, 1] == 8, grid[0, 1] == 2],
        grades=(0, 100),
        techniques=("one rule", "elimination"),
    )
    assert all((a in puzzle.clues) == (b in puzzle.clues) for a, b in pairs)
    assert puzzle.clues[grid[0, 0]] == 4 and puzzle.solution[grid[1, 1], grid[0, 1]] == (4, 2)
    assert puzzle.is_in_range and puzzle.grade
    assert puzzle.grade.hardest in ("one rule", "elimination")


def test_hints_lead_to_the_solution() -> None:
    model, grid = latin_square(4)
    setter = Setter(model, grid, "square")
    puzzle = setter.generate(seed=5)
    entries: dict[csp.IntVar, int] = {}
    while step := setter.hint(puzzle.clues, entries):
        assert all(rule.startswith(("row", "column")) for rule in step.rules)
        assert all(var.name in str(step) and var in set(step.vars) for var in step.fixes)
        assert any(deduction.conclusions for deduction in step.deductions)
        entries |= step.fixes
    assert entries | puzzle.clues == {var: puzzle.solution[var] for var in grid.flat}
    walkthrough = setter.walkthrough(puzzle.clues)
    assert sum(len(step.fixes) for step in walkthrough.steps) == len(entries)
    assert walkthrough.grade and walkthrough.grade.value == setter.grade(puzzle.clues).value > 0


def test_a_walkthrough_is_written_as_a_trace(tmp_path: Path) -> None:
    model, grid = latin_square(4)
    setter = Setter(model, grid)
    walkthrough = setter.walkthrough(setter.generate(seed=5).clues)
    lines = walkthrough.write_trace(tmp_path / "steps.jsonl").path.read_text().splitlines()
    moves = [record for record in map(json.loads, lines) if record.get("event") == "move"]
    assert len(moves) == len(walkthrough.steps) > 0
    assert all(move["says"] in str(walkthrough) for move in moves)
    assert "Monday" in (walkthrough.write_trace(csp.Trace(title="Monday"))._repr_html_() or "")
    with pytest.raises(FileNotFoundError, match="missing"):
        walkthrough.write_trace(tmp_path / "missing" / "steps.html")


def test_a_review() -> None:
    model, grid = latin_square(3)
    setter, first_row = Setter(model, grid), dict(zip(grid[0], [1, 2, 3], strict=True))
    review = setter.review(first_row, [grid[1, 0]])
    assert list(review.differences[grid[1, 0]]) == [2, 3] and list(review.settling) == [grid[1, 0]]
    assert set(setter.review(first_row | {grid[1, 0]: 2}).spare) == set(grid[0])


def test_a_review_lists_every_value_that_settles(model: csp.Model) -> None:
    a, b = dice = model.int_vars(2, range(1, 7))
    total = model.define(a + b)
    settling: object = Setter(model, dice).review({total: 11}, [a]).settling
    assert settling == {a: {5, 6}}


def test_a_limit_after_ambiguous_drafts_is_still_a_limit() -> None:
    model, grid = latin_square(3)
    with pytest.raises(Ambiguous):
        Setter(model, grid).generate(grid[0])
    with pytest.raises(csp.LimitReached, match="time limit"):
        Setter(model, grid).generate(grid[0], time_limit=0.1)


@pytest.mark.parametrize("question", ["hint", "walkthrough", "grade", "review"])
def test_a_limit_is_no_verdict_on_a_puzzle(question: str) -> None:
    with pytest.raises(csp.LimitReached, match="time limit"):
        getattr(Setter(*latin_square(9)), question)({}, time_limit=0)


def test_each_impasse_is_an_exception() -> None:
    model, grid = latin_square(3)
    setter, clues = Setter(model, grid), {grid[0, 0]: 1, grid[1, 1]: 3}
    with pytest.raises(Ambiguous):
        setter.grade({})
    with pytest.raises(NoSolution):
        setter.hint(clues | {grid[0, 1]: 1})
    with pytest.raises(Mistakes) as caught:
        setter.hint(clues, {grid[0, 1]: 2}, notes={grid[2, 2]: [1, 3]})
    assert [var.name for var in caught.value.vars] == ["cell[2,2]"]
    with pytest.raises(csp.LimitReached):
        Setter(*latin_square(9)).generate(time_limit=0)
    with pytest.raises(ValueError, match="put one rule before trial"):
        setter.generate(techniques=("trial", "one rule"))
    with pytest.raises(csp.ModelError, match="alien"):
        setter.hint({csp.Model().bool_var("alien"): 1})


def test_constraints_that_are_apart_are_taken_one_at_a_time() -> None:
    def decided_at_once(apart: bool) -> int:
        model = csp.Model()
        lamps = model.bool_vars(4, "lamp")
        model.add(lamps[:-1] != lamps[1:], name="neighbours differ", apart=apart)
        hint = Setter(pickle.loads(pickle.dumps(model)), lamps).hint({lamps[0]: 1})
        assert hint
        return len(hint.fixes)

    assert (decided_at_once(apart=False), decided_at_once(apart=True)) == (3, 1)
