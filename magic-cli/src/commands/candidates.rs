//! `magic candidates`.

use anyhow::Result;
use csp_core::Domain;
use magic_model::{Puzzle, SquareModel};

use super::unsolvable::no_solution;
use crate::args::CandidatesArgs;
use crate::input::puzzle::Draft;
use crate::output::picture;
use crate::search::{Session, for_one_square};
use csp_command::run::Status;
use csp_command::run::file::print;

/// With more values than this, a cell lists its runs instead of keeping a place for every value.
const MOST_PENCIL_MARKS: usize = 25;

pub fn run(CandidatesArgs { frequencies, question }: &CandidatesArgs) -> Result<Status> {
    let puzzle = Draft::read(&question.puzzle)?.into_puzzle()?;
    if puzzle.obstacle().is_some() {
        return Ok(no_solution(&puzzle));
    }
    let square = puzzle.model();
    let mut session = Session::new(question)?;
    if *frequencies {
        return show_frequencies(&puzzle, &square, session);
    }
    let domains = session.ask(&square, |solver| Ok(for_one_square(solver, None).candidates()))?;
    let stop = session.finish()?;

    let candidates = square.cells().map(|&var| &domains[var]);
    if candidates.entries().iter().all(|domain| domain.is_empty()) {
        return Ok(stop
            .map_or_else(|| no_solution(&puzzle), |stop| stop.report("no solution found so far")));
    }
    let write =
        if puzzle.values().as_slice().len() <= MOST_PENCIL_MARKS { pencil_marks } else { runs };
    print(picture::draw(&candidates.map(|domain| write(&puzzle, domain))))?;
    Ok(stop.map_or(Status::Answered, |stop| stop.report("the cells may take other values too")))
}

fn show_frequencies(puzzle: &Puzzle, square: &SquareModel, mut session: Session) -> Result<Status> {
    session.expect_progress(0.0..1.0);
    let frequencies = session.ask(square, |solver| Ok(solver.frequencies()))?;
    let total = frequencies.total();
    if let Some(stop) = session.finish()? {
        // The squares met first are no fair sample, so their frequencies would mislead.
        return Ok(stop.report(format_args!("the count is at least {total}")));
    } else if total.bits() == 0 {
        return Ok(no_solution(puzzle));
    }
    let value_width = widest(puzzle.values().as_slice());
    let counts = square.cells().map(|&var| frequencies.values(var));
    let count_width = widest(counts.entries().iter().flatten().map(|it| it.1));
    let line = |(value, count): &(i64, _)| format!("{value:value_width$}: {count:count_width$}\n");
    print(picture::draw(&counts.map(|cell| cell.iter().map(line).collect())))?;
    Ok(Status::Answered)
}

fn widest(numbers: impl IntoIterator<Item = impl ToString>) -> usize {
    numbers.into_iter().map(|number| number.to_string().len()).max().unwrap_or(0)
}

/// Each value in its own place, as a solver pencils them in.
fn pencil_marks(puzzle: &Puzzle, domain: &Domain) -> String {
    let values = puzzle.values().as_slice();
    let width = widest(values);
    let mark = |&value: &i64| {
        if domain.contains(value) { format!("{value:width$}") } else { " ".repeat(width) }
    };
    // A short last line is padded, or it would be centred.
    let full = puzzle.order() * (width + 1) - 1;
    let line = |line: &[i64]| line.iter().map(mark).collect::<Vec<_>>().join(" ");
    values.chunks(puzzle.order()).map(|values| format!("{:full$}\n", line(values))).collect()
}

/// Such as `1..7` and `9`, one to a line.
fn runs(_: &Puzzle, domain: &Domain) -> String {
    let run =
        |(low, high)| if low == high { format!("{low}\n") } else { format!("{low}..{high}\n") };
    domain.ranges().map(|range| run(range.into_inner())).collect()
}
