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
mod unsolvable;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::args::{CandidatesArgs, Cli, Command, CountArgs, ExplainArgs, SolveArgs};
use csp_command::run::Status;
use csp_command::run::file::print_completions;
use csp_command::run::overlap;

pub fn run(cli: Cli) -> Result<Status> {
    cli.command.iter().try_for_each(check_files)?;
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
            print_completions::<Cli>(shell).map(|()| Status::Answered)
        }
    }
}

/// Fails if the command would write over its input, or write one file twice.
fn check_files(command: &Command) -> Result<()> {
    let stdout = Path::new("-");
    let check = |grid: &Option<PathBuf>, outputs: Vec<&Path>| {
        overlap::refuse(grid.as_deref().as_slice(), &outputs)
    };
    let printed_and = |trace| [stdout].into_iter().chain(trace).collect();
    match command {
        Command::Solve(SolveArgs { question, .. })
        | Command::Count(CountArgs { question, .. })
        | Command::Check(question)
        | Command::Candidates(CandidatesArgs { question, .. })
        | Command::Explain(ExplainArgs { question, .. }) => {
            check(&question.puzzle.grid, printed_and(question.watch.trace.path()))
        }
        Command::Hint(args) => check(&args.puzzle.grid, printed_and(args.trace.as_deref())),
        Command::Generate(args) => {
            check(&args.puzzle.grid, generate::outputs(args).iter().map(AsRef::as_ref).collect())
        }
        Command::Total { files } => {
            overlap::refuse(&Vec::from_iter(files.iter().map(AsRef::as_ref)), &[stdout])
        }
        Command::Completions { .. } => Ok(()),
    }
}
