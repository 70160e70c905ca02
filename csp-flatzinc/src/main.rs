//! `fzn-csp`: a FlatZinc solver, so that MiniZinc models run on `csp-core`.
//!
//! ```text
//! text ──syntax──► program ──floats, ranges, translate──► instance ──search──► format, printer
//! ```

mod assumptions;
mod counting;
mod debug;
mod declarations;
mod error;
mod explain;
mod floats;
mod format;
mod limits;
mod names;
mod options;
mod printer;
mod program;
mod ranges;
mod register;
mod search;
mod shown;
mod solve;
mod statistics;
mod steps;
mod syntax;
mod translate;
mod watchdog;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use options::Options;

fn main() -> ExitCode {
    let options = Options::parse();
    let level = if options.verbose { "info" } else { "off" };
    env_logger::init_from_env(env_logger::Env::default().default_filter_or(level));

    let result = match &options.model {
        Some(path) => {
            debug::check_outputs(path, &options).and_then(|()| solve::solve(path, &options))
        }
        None => register::register(options.register.flatten().as_deref()),
    };
    printer::flush();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("fzn-csp: error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn warn(message: impl Display) {
    tell(format_args!("fzn-csp: warning: {message}"));
}

/// Writes a line to standard error in one piece, as other processes may share it. If it is closed
/// or full, there is no one to tell.
fn tell(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
