//! `magic` with no command: from `magic.in` to `magic.out`.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, anyhow};
use magic_model::{Puzzle, Rule};

use crate::args::WatchArgs;
use crate::input::{self, position};
use crate::output::sorter::Sorter;
use crate::output::squares::{Format, SquareWriter, ranks};
use crate::search::Session;
use csp_command::run::Status;
use csp_command::run::{file, overlap};

pub fn run(input: &Path, output: &Path, watch: &WatchArgs) -> Result<Status> {
    overlap::refuse(&[input], &Vec::from_iter([output].into_iter().chain(watch.trace.path())))?;
    let cell = input::read(input, position::parse).map_err(|error| {
        if error.is::<std::io::Error>() {
            anyhow!("{error:#}; {}", position::EXPECTED)
        } else {
            error
        }
    })?;
    let mut puzzle = Puzzle::new(4)?;
    puzzle.add_rule(Rule::Blocks)?;
    puzzle.give(cell, 1)?;

    let square = puzzle.model();
    let mut sorter = Sorter::new(puzzle.order());
    let mut session = Session::brief(watch);
    session.ask(&square, |solver| {
        Ok(solver.for_each(|solution| {
            sorter.push(ranks(&puzzle, square.values_in(solution)));
            ControlFlow::Continue(())
        }))
    })?;
    session.finish()?;

    let mut writer = SquareWriter::new(Vec::new(), Format::Text, &puzzle)?;
    sorter.write_to(&mut writer)?;
    file::write(output, &writer.finish(true)?)?;
    Ok(Status::Answered)
}
