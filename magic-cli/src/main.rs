//! `magic`: solve, count, check and explain magic squares.

mod args;
mod commands;
mod input;
mod output;
mod receipt;
mod search;
mod status;
mod text;

use std::process::ExitCode;
use std::{env, io};

use anyhow::Result;
use clap::Parser;

use crate::args::{Cli, DEFAULT_INPUT, DEFAULT_OUTPUT, WatchArgs};
use crate::status::{Status, tell};

fn main() -> ExitCode {
    if env::var_os("RUST_LOG").is_some() {
        env_logger::init();
    }
    let status = run().unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Answered;
        }
        tell(format_args!("{error:#}"));
        Status::Failed
    });
    status.into()
}

fn run() -> Result<Status> {
    // Building the flag parser would take a good part of the whole run's time.
    if env::args_os().len() <= 1 {
        return commands::plain::run(
            DEFAULT_INPUT.as_ref(),
            DEFAULT_OUTPUT.as_ref(),
            &WatchArgs::default(),
        );
    }
    match Cli::try_parse() {
        Ok(cli) => commands::run(cli),
        // Left to itself, clap exits with 2, which here means that there is no solution.
        Err(mistake) if mistake.use_stderr() => {
            let _ = mistake.print();
            Ok(Status::Failed)
        }
        Err(help) => {
            help.print()?;
            Ok(Status::Answered)
        }
    }
}
