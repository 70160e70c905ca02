//! `magic solve`.

use std::io::{self, BufWriter, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use magic_model::Puzzle;

use super::unsolvable::no_solution;
use crate::args::SolveArgs;
use crate::input::puzzle::Draft;
use crate::output::sorter::Sorter;
use crate::output::squares::{SquareWriter, ranks};
use crate::search::{Session, Visit, Wanted};
use crate::text::counted;
use csp_command::run::file::STDOUT_FAILED;
use csp_command::run::stdout::Stdout;
use csp_command::run::{Status, tell};

pub fn run(args: &SolveArgs) -> Result<Status> {
    let puzzle = Draft::read(&args.question.puzzle)?.into_puzzle()?;
    let mut session = Session::new(&args.question)?;
    let mut writer =
        SquareWriter::new(BufWriter::with_capacity(1 << 16, Stdout), args.format, &puzzle)?;

    if args.unsorted {
        if io::stdout().is_terminal() {
            session.hide_progress();
        }
        let (mut square, mut written) = (Vec::new(), Ok(()));
        search(&mut session, &puzzle, args, &mut |values| {
            square.clear();
            square.extend(ranks(&puzzle, values));
            written = writer.write(&square);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.context(STDOUT_FAILED)?;
    } else {
        let mut sorter = Sorter::new(puzzle.order());
        let is_full = |sorter: &Sorter| sorter.bytes() > u64::from(args.sort_memory) << 20;
        search(&mut session, &puzzle, args, &mut |values| {
            sorter.push(ranks(&puzzle, values));
            if is_full(&sorter) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if is_full(&sorter) {
            writer.finish(false).context(STDOUT_FAILED)?;
            session.finish()?;
            tell(format_args!(
                "sorting the solutions would take more than {} MiB; \
                 pass --unsorted to print them as they are found, or raise --sort-memory",
                args.sort_memory
            ));
            return Ok(Status::Limit);
        }
        sorter.write_to(&mut writer).context(STDOUT_FAILED)?;
    }

    let found = writer.count();
    writer.finish(!session.is_cut_short()).context(STDOUT_FAILED)?;
    Ok(match session.finish()? {
        Some(stop) => stop.report(format_args!("{} found so far", counted(found, "solution"))),
        None if found == 0 => no_solution(&puzzle),
        None => Status::Answered,
    })
}

fn search(session: &mut Session, puzzle: &Puzzle, args: &SolveArgs, visit: Visit) -> Result<()> {
    let squares = args.distinct.squares();
    if args.all && args.limit.is_none() {
        session.every_square(puzzle, squares, visit)
    } else {
        let count = args.limit.map_or(1, u64::from);
        session.some_squares(puzzle, Wanted { count, squares, seed: args.seed }, visit)
    }
}
