//! Warnings and other lines for standard error.

use std::fmt::Display;
use std::io::{self, Write};

pub fn warn(message: impl Display) {
    tell(format_args!("fzn-csp: warning: {message}"));
}

/// Writes a line to standard error in one piece, as other processes may share it. If it is closed
/// or full, there is no one to tell.
pub fn tell(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
