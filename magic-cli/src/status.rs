//! How a run ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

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

/// Tells the user something on standard error.
pub fn tell(message: impl Display) {
    print_aside(format_args!("magic: {message}"));
}

/// Writes a line to standard error in one piece, as other processes may share it. If it is closed
/// or full, there is no one to tell.
pub fn print_aside(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
