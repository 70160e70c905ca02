//! `puzzle`: solve, count and draw pencil puzzles and variant sudokus from their links.

mod args;
mod input;
mod questions;
mod report;
mod showing;
mod sudokus;

use std::process::ExitCode;

use csp_command::run::{self, Status, file};

use crate::args::Command;

fn main() -> ExitCode {
    run::main("puzzle", || {
        run::with_flags(|command| match command {
            Command::Solve(question) => questions::solve(&question),
            Command::Count(question) => questions::count(&question),
            Command::Candidates(question) => questions::candidates(&question),
            Command::Show(subject) => showing::show(&subject),
            Command::Convert { puzzle, to, output } => showing::convert(&puzzle, to, &output),
            Command::Genres { json } => showing::genres(json),
            Command::Completions { shell } => {
                file::print_completions::<Command>(shell).map(|()| Status::Answered)
            }
        })
    })
}
