"""Puzzles from links."""

import json
import pickle
from pathlib import Path

import pytest

import csp_core as csp
from csp_core import puzzles
from csp_core.setting import Ambiguous, Mistakes, Setter


@pytest.mark.parametrize("genre", puzzles.genres(), ids=lambda genre: genre.name)
def test_each_example_has_one_solution_however_it_is_asked(genre: puzzles.Genre) -> None:
    puzzle = puzzles.open(genre.example)
    verdict, shared = puzzle.solve(), puzzle.candidates()
    assert (verdict.word, puzzle.count(), puzzle.model.count()) == ("unique", 1, 1)
    assert shared is not None
    only = verdict.solutions[0]
    assert (shared.cells, shared.across, shared.down) == (only.cells, only.across, only.down)
    assert puzzle.board(puzzle.model.solve()) == only
    assert puzzle.convert() == genre.example
    assert puzzle._repr_svg_().startswith("<svg") and only.svg in verdict._repr_html_()


def test_a_rule_of_the_users_holds_and_is_named_among_the_clashes() -> None:
    puzzle = puzzles.open("sudoku/4/4/1u")
    assert puzzle.count() == 72
    spare = puzzle.model.int_var(range(9))
    puzzle.model.add(puzzle.cells[0, 1] == 2, spare > 3)
    assert puzzle.count() == 24
    shared = puzzle.candidates()
    assert shared is not None and shared.pencil[0] == [[], [], [3, 4], [3, 4]]
    puzzle.model.add(puzzle.cells[0, 0] > puzzle.cells[3, 3], name="corners")
    assert puzzle.solve().clashes == ["the 1 in r1c1", "corners"]
    assert puzzle.candidates() is None
    assert puzzle.model.conflict().constraints["corners"][0] is puzzle.cells[0, 0]


def test_edges_are_conditions() -> None:
    puzzle = puzzles.open("slither/2/1/")
    assert (puzzle.across.shape, puzzle.down.shape, puzzle.count()) == ((2, 2), (1, 3), 3)
    puzzle.model.add(puzzle.down[0, 0] & puzzle.across[0, 0])
    verdict = puzzle.solve()
    assert (verdict.word, verdict.differences[0]) == ("several", "the top of r1c2")
    puzzle.model.add(~puzzle.down[0, 1])
    assert puzzle.solve().solutions[0].down == [[1, 0, 1]]


def test_a_setter_takes_the_model_though_it_has_hidden_variables() -> None:
    puzzle = puzzles.open("slither/2/1/33")
    answer = [*puzzle.across.flat, *puzzle.down.flat]
    steps = Setter(puzzle.model, answer).walkthrough({}).steps
    assert sum(value for step in steps for value in step.fixes.values()) == 6


def test_it_is_pickled_with_added_rules() -> None:
    puzzle = puzzles.open("hashi/3/3/.g.i.g.")
    puzzle.model.add(puzzle.across[0, 0] == 2)
    copy = pickle.loads(pickle.dumps(puzzle))
    assert copy.across[0, 0] is copy.across[0, 1]
    assert copy.count() == puzzle.count() < puzzles.open(puzzle.convert()).count()


def test_a_file_is_read_as_it_was_saved(tmp_path: Path) -> None:
    (path := tmp_path / "loop.txt").write_text("slither/2/1/33\r\n", encoding="utf-16")
    assert puzzles.open(path).solve().word == "unique"


def test_errors_and_limits() -> None:
    with pytest.raises(puzzles.PuzzleError, match="cut short"):
        puzzles.open("slither/2/1/3")
    with pytest.raises(puzzles.PuzzleError):
        puzzles.open("slither/2/1/33").convert("digits")
    with pytest.raises(csp.LimitReached):
        puzzles.open("slither/30/30/").count(time_limit=0)


def test_prose_qualifies_every_answer_and_is_not_lost_in_silence() -> None:
    grid: list[list[dict[str, int]]] = [[{}] * 4] * 4
    puzzle = puzzles.open(json.dumps({"size": 4, "grid": grid, "ruleset": "Knights differ."}))
    assert "listed rules only" in repr(puzzle.solve())
    with pytest.warns(match="listed rules only"):
        assert puzzle.count() == 288
    assert puzzles.open(puzzle.convert()).notes == "Knights differ."
    with pytest.warns(match="leaves out the prose"):
        puzzle.convert("puzz.link")


def test_hints_lead_from_board_to_board_and_name_a_mistake() -> None:
    puzzle = puzzles.open("slither/2/1/33")
    board, texts = puzzle.board(), []
    while step := puzzle.hint(board):
        board = step.board
        texts.append(step.text)
        assert "<svg" in step._repr_html_()
    assert (board.across, board.down[0][::2]) == ([[1, 1], [1, 1]], [1, 1])
    assert texts[0] == puzzle.steps()[0].text
    assert puzzle.steps()[-1].board.down == [[1, 0, 1]]

    board.down[0][1] = 1
    with pytest.raises(Mistakes, match="the left of r1c2 is wrong") as caught:
        puzzle.hint(board)
    assert [it is puzzle.down[0, 1] for it in caught.value.vars] == [True]
    with pytest.raises(ValueError, match="size"):
        puzzles.open("slither/3/1/33g").hint(board)


def test_a_grade_takes_account_of_added_rules() -> None:
    puzzle = puzzles.open("slither/2/1/")
    with pytest.raises(Ambiguous):
        puzzle.grade()
    puzzle.model.add(puzzle.down[0, 1] == 0, name="no line down the middle")
    assert puzzle.grade().value > 0
    assert puzzle.steps()[0].rules == ["no line down the middle"]


def test_an_expert_setter_adds_rules_up() -> None:
    model = csp.Model()
    a, b, c, d, e = cells = model.int_vars(5, range(1, 6))
    model.add(csp.all_different(cells), a + b == 6, c + d == 6)
    step = Setter(model, [e], expert=cells).hint({})
    assert step is not None
    assert (step.technique, list(step.fixes.values())) == ("totals", [3])


def test_new_puzzles_have_one_solution_and_go_in_a_booklet() -> None:
    made = puzzles.generate("slither", 2, size=(4, 5), seed=1, symmetry="mirror", threads=2)
    again = puzzles.generate("slither", 2, size=(4, 5), seed=1, symmetry="mirror")
    assert [it.convert() for it in made] == [it.convert() for it in again]
    assert [(it.count(), it.cells.shape) for it in made] == [(1, (4, 5))] * 2
    assert puzzles.booklet(made).count("<svg") == 4
    with pytest.raises(puzzles.PuzzleError, match="only a new sudoku"):
        puzzles.generate("slither", rules=["killer"])
    with pytest.raises(csp.LimitReached) as reached:
        puzzles.generate("slither", time_limit=0)
    assert reached.value.partial == []


def test_a_draft_is_reviewed_and_finished() -> None:
    draft = puzzles.open("slither/2/1/3g")
    review = puzzles.review(draft)
    assert (review.is_unique, review.spare) == (True, [])
    draft = puzzles.open("sudoku/4/4/12t")
    assert not puzzles.review(draft).is_unique
    [finished] = puzzles.generate(draft, seed=0)
    assert finished.solve().solutions[0].cells[0][:2] == [1, 2]
    assert puzzles.review(finished).is_unique
