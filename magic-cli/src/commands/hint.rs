//! `magic hint`.

use anyhow::{Context, Result, anyhow, ensure};
use csp_core::setting::{Impasse, Setter, Step};
use csp_core::trace::TraceOptions;
use magic_model::{Puzzle, SquareModel};

use super::explain::marked_grid;
use super::unsolvable::no_solution;
use crate::args::{HintArgs, WatchArgs};
use crate::input::puzzle::Draft;
use crate::search::{Session, laid_out};
use csp_command::run::Status;
use csp_command::run::file::print;

const AMBIGUOUS: &str = "No cell can be filled in: the solutions differ in every blank.\n";

pub fn run(args: &HintArgs) -> Result<Status> {
    let draft = Draft::read(&args.puzzle)?;
    let square = draft.blank.model();
    let puzzle = draft.into_puzzle()?;
    let mut entries = Vec::new();
    for &(cell, value) in &args.entry {
        puzzle.admits(cell, value).context("--entry")?;
        match entries.iter().find(|&&(other, _)| other == cell) {
            Some(&(_, earlier)) => ensure!(
                earlier == value,
                "--entry: found both {earlier} and {value} for {},{}; expected one number in a cell",
                cell.row,
                cell.column
            ),
            None => entries.push((cell, value)),
        }
    }
    if puzzle.obstacle().is_some() {
        return Ok(no_solution(&puzzle));
    }
    let unwatched = WatchArgs::default();
    let session = Session::limited(&args.effort, &unwatched)?;
    let mut setter = Setter::new(square.model(), square.cells().entries())?.noun("cell");
    let fact = |(cell, value)| (square.cells()[cell], value);
    let position = setter.puzzle(puzzle.givens().map(fact))?.cancel_on(&session.signal());
    let mut position = position.entries(entries.into_iter().map(fact))?;
    if let Some(left) = session.time_left() {
        position = position.time_limit(left);
    }

    let text = if args.all {
        let walkthrough = position.walkthrough();
        if let (Ok(walkthrough), Some(path)) = (&walkthrough, &args.trace) {
            // As an `io::Error`, a closed pipe would pass for the reader having its answer.
            let written =
                walkthrough.write_trace(path, &laid_out(TraceOptions::default(), &square));
            written.map_err(|error| anyhow!("{error}"))?;
        }
        walkthrough.map(|walkthrough| format!("{walkthrough}\n"))
    } else {
        let show = |step| illustrated(&step, puzzle.clone(), &square, args);
        position.hint().map(|step| step.map_or("The square is complete.\n".into(), show))
    };
    match text {
        Ok(text) => print(text).map(|()| Status::Answered),
        Err(Impasse::Ambiguous) => print(AMBIGUOUS).map(|()| Status::Answered),
        Err(Impasse::NoSolution) => Ok(no_solution(&puzzle)),
        Err(mistakes @ Impasse::Mistakes { .. }) => {
            print(format!("{mistakes}.\n")).map(|()| Status::NoSolution)
        }
        Err(_) => Ok(session.limit_reached().map_or(Status::Limit, |it| it.report("no step yet"))),
    }
}

fn illustrated(step: &Step, mut puzzle: Puzzle, square: &SquareModel, args: &HintArgs) -> String {
    for &(cell, value) in &args.entry {
        puzzle.give(cell, value).expect("entries that have a solution");
    }
    format!("{}{step}\n", marked_grid(&puzzle, square, &step.vars()))
}
