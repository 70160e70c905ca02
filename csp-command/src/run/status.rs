//! How a run ends.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::Result;
use clap::Parser;

static NAME: OnceLock<&str> = OnceLock::new();

/// The exit codes.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Answered = 0,
    Failed = 1,
    NoSolution = 2,
    Limit = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Runs the command of this name, and reports its error.
pub fn main(name: &'static str, run: impl FnOnce() -> Result<Status>) -> ExitCode {
    NAME.get_or_init(|| name);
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

/// Hands the flags to `run`, unless they are wrong or ask for help.
pub fn with_flags<T: Parser>(run: impl FnOnce(T) -> Result<Status>) -> Result<Status> {
    match T::try_parse() {
        Ok(flags) => run(flags),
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

/// Tells the user something on standard error.
pub fn tell(message: impl Display) {
    print_aside(format_args!("{}: {message}", NAME.get().unwrap_or(&"")));
}

/// Writes a line to standard error in one piece, as other processes may share it. If it is closed
/// or full, there is no one to tell.
pub fn print_aside(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
