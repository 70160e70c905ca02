//! Saying that a puzzle has no solution.

use magic_model::Puzzle;

use csp_command::run::{Status, tell};

/// `no solution`, with the reason if it is a matter of arithmetic.
pub(super) fn no_solution_text(puzzle: &Puzzle) -> String {
    puzzle.obstacle().map_or("no solution".into(), |obstacle| format!("no solution: {obstacle}"))
}

pub(super) fn no_solution(puzzle: &Puzzle) -> Status {
    tell(no_solution_text(puzzle));
    Status::NoSolution
}
