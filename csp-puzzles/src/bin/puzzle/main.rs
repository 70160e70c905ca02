//! `puzzle`: solve, count, explain, set and draw pencil puzzles and variant sudokus from their links.

mod args;
mod hints;
mod input;
mod questions;
mod report;
mod setting;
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
            Command::Hint(lesson) => hints::hint(&lesson),
            Command::Steps { lesson, step, trace } => hints::steps(&lesson, step, trace.as_deref()),
            Command::Grade(lesson) => hints::grade(&lesson),
            Command::Generate(order) => setting::generate(&order),
            Command::Review(lesson) => setting::review(&lesson),
            Command::Show(subject) => showing::show(&subject),
            Command::Convert { puzzle, to, output } => showing::convert(&puzzle, to, &output),
            Command::Genres { json } => showing::genres(json),
            Command::Completions { shell } => {
                file::print_completions::<Command>(shell).map(|()| Status::Answered)
            }
        })
    })
}
