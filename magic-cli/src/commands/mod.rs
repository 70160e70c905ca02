//! One module for each thing that `magic` can be asked.

mod candidates;
mod check;
mod count;
mod explain;
mod generate;
mod hint;
pub mod plain;
mod solve;
mod total;

use anyhow::Result;
use clap::CommandFactory;
use magic_model::Puzzle;

use crate::args::{Cli, Command};
use crate::output::file::print;
use crate::status::{Status, tell};

pub fn run(cli: Cli) -> Result<Status> {
    match cli.command {
        None => plain::run(&cli.input, &cli.output, &cli.watch),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Count(args)) => count::run(&args),
        Some(Command::Total { files }) => total::run(&files),
        Some(Command::Check(question)) => check::run(&question),
        Some(Command::Candidates(args)) => candidates::run(&args),
        Some(Command::Explain(args)) => explain::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Hint(args)) => hint::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "magic", &mut script);
            print(script).map(|()| Status::Answered)
        }
    }
}

/// `no solution`, with the reason if it is a matter of arithmetic.
fn no_solution_text(puzzle: &Puzzle) -> String {
    puzzle.obstacle().map_or("no solution".into(), |obstacle| format!("no solution: {obstacle}"))
}

fn no_solution(puzzle: &Puzzle) -> Status {
    tell(no_solution_text(puzzle));
    Status::NoSolution
}
