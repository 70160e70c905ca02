//! `solve` for many classic sudokus.

use std::sync::Arc;
use std::thread;

use anyhow::{Result, ensure};
use csp_command::run::{Session, Status, file};
use csp_core::{IncrementalSolver, IntVar, Uniqueness};
use csp_puzzles::Puzzle;
use serde_json::json;

use crate::args::Question;

/// Each thread answers so many before they are all printed, in order.
const BATCH: usize = 1 << 11;

pub fn solve(all: &[[u8; 81]], Question { subject, effort, watch }: &Question) -> Result<Status> {
    let is_watched = watch.stats || watch.profile || watch.trace.path().is_some();
    ensure!(
        subject.svg.is_none() && !is_watched,
        "found {} sudokus; --svg, --stats, --profile and --trace take one",
        all.len()
    );
    let session = Session::limited(effort, watch)?;
    let model = Puzzle::sudoku(&[0; 81]).model()?;
    let (cells, problem) = (
        Vec::from_iter(model.cells().iter().copied().flatten()),
        Arc::new(model.model().compile()?),
    );
    let mut solvers = Vec::from_iter(
        (0..session.threads().min(all.len())).map(|_| IncrementalSolver::new(Arc::clone(&problem))),
    );

    let (mut status, mut done) = (Status::Answered, 0);
    for batch in all.chunks(BATCH * solvers.len()) {
        if let Some(stop) = session.limit_reached() {
            return Ok(
                stop.report(format_args!("{done} of the {} sudokus are answered", all.len()))
            );
        }
        let parts = batch.chunks(batch.len().div_ceil(solvers.len())).zip(&mut solvers);
        let answers = thread::scope(|scope| {
            let threads = parts.map(|(part, solver)| {
                scope.spawn(|| {
                    part.iter()
                        .map(|it| answer(it, solver, &cells, subject.json))
                        .collect::<Result<Vec<_>>>()
                })
            });
            Vec::from_iter(threads)
                .into_iter()
                .map(|it| it.join().expect("no panic"))
                .collect::<Result<Vec<_>>>()
        })?;
        if answers.iter().flatten().any(|it| !it.1) {
            status = Status::NoSolution;
        }
        file::print(String::from_iter(answers.iter().flatten().map(|it| &it.0[..])))?;
        done += batch.len();
    }
    Ok(status)
}

/// Its line, and whether it has a solution.
fn answer(
    digits: &[u8; 81],
    solver: &mut IncrementalSolver,
    cells: &[IntVar],
    is_json: bool,
) -> Result<(String, bool)> {
    let givens =
        cells.iter().zip(digits).filter(|it| *it.1 > 0).map(|(&cell, &digit)| (cell, digit.into()));
    let (verdict, solution) = match solver.solver().given(givens)?.uniqueness().value {
        Uniqueness::Unique(only) => ("unique", Some(only)),
        Uniqueness::Several(one, _) => ("several", Some(one)),
        Uniqueness::None => ("none", None),
        Uniqueness::Unknown(found) => ("unknown", found),
    };
    let grid = solution
        .map(|it| String::from_iter(cells.iter().map(|&cell| char::from(b'0' + it[cell] as u8))));
    let line = match (is_json, &grid) {
        (true, _) => format!("{}\n", json!({"verdict": verdict, "solution": grid})),
        (false, Some(grid)) => format!("{grid} {verdict}\n"),
        (false, None) => format!("{verdict}\n"),
    };
    Ok((line, grid.is_some()))
}
