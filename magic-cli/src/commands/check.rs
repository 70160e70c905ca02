//! `magic check`.

use std::ops::ControlFlow;

use anyhow::Result;
use magic_model::{Grid, Puzzle, Squares};

use super::no_solution_text;
use crate::args::Question;
use crate::input::puzzle::Draft;
use crate::output::file::print;
use crate::output::sorter::Sorter;
use crate::output::squares::{Format, SquareWriter, ranks};
use crate::search::{Session, Wanted};
use crate::status::Status;

pub fn run(question: &Question) -> Result<Status> {
    let draft = Draft::read(&question.puzzle)?;
    if let Some(square) = draft.full_grid() {
        return mark(&draft.blank, &square);
    }
    let puzzle = draft.into_puzzle()?;
    let mut session = Session::new(question)?;
    let mut sorter = Sorter::new(puzzle.order());
    session.some_squares(
        &puzzle,
        Wanted { count: 2, squares: Squares::All, seed: None },
        &mut |values| {
            sorter.push(ranks(&puzzle, values));
            ControlFlow::Continue(())
        },
    )?;
    let stop = session.finish()?;

    let verdict = match (sorter.len(), stop) {
        (0, Some(stop)) => return Ok(stop.report("no solution found so far")),
        (0, None) => return print(no_solution_text(&puzzle) + "\n").map(|()| Status::NoSolution),
        (1, Some(_)) => "at least one solution",
        (1, None) => "one solution",
        _ => "several solutions; here are two",
    };
    let mut writer =
        SquareWriter::new(format!("{verdict}\n\n").into_bytes(), Format::Text, &puzzle)?;
    sorter.write_to(&mut writer)?;
    print(writer.finish(true)?)?;
    Ok(stop
        .filter(|_| sorter.len() == 1)
        .map_or(Status::Answered, |stop| stop.report("there may be a second solution")))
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
