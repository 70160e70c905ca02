//! `magic check`.

use anyhow::Result;
use magic_model::{Grid, Puzzle};

use super::no_solution_text;
use crate::args::Question;
use crate::input::puzzle::Draft;
use crate::output::file::print;
use crate::output::squares::as_text;
use crate::search::Session;
use crate::status::Status;

pub fn run(question: &Question) -> Result<Status> {
    let draft = Draft::read(&question.puzzle)?;
    if let Some(square) = draft.full_grid() {
        return mark(&draft.blank, &square);
    }
    let puzzle = draft.into_puzzle()?;
    let mut session = Session::new(question)?;
    let Some(first) = session.one_square(&puzzle, None)? else {
        return match session.finish()? {
            Some(stop) => Ok(stop.report("no solution found so far")),
            None => print(no_solution_text(&puzzle) + "\n").map(|()| Status::NoSolution),
        };
    };
    let second = session.another_square(&puzzle, &first)?;
    let stop = session.finish()?.filter(|_| second.is_none());

    let verdict = match (&second, stop) {
        (Some(_), _) => "several solutions; here are two",
        (None, Some(_)) => "at least one solution",
        (None, None) => "one solution",
    };
    let squares = [first.entries()].into_iter().chain(second.as_deref());
    print(format!("{verdict}\n\n{}", as_text(&puzzle, squares)?))?;
    Ok(stop.map_or(Status::Answered, |stop| stop.report("there may be a second solution")))
}

fn mark(puzzle: &Puzzle, square: &Grid<i64>) -> Result<Status> {
    let faults = puzzle.faults(square);
    if faults.is_empty() {
        return print("one solution: the grid is full, and obeys every rule\n")
            .map(|()| Status::Answered);
    }
    let lines: String = faults.iter().map(|fault| format!("  {fault}\n")).collect();
    print(format!("no solution: the grid is full, and breaks these rules\n{lines}"))
        .map(|()| Status::NoSolution)
}
