//! `magic`: solve, count, check and explain magic squares.

mod args;
mod commands;
mod input;
mod output;
mod receipt;
mod search;
mod text;

use std::env;
use std::process::ExitCode;

use csp_command::run;

use crate::args::{DEFAULT_INPUT, DEFAULT_OUTPUT, WatchArgs};

fn main() -> ExitCode {
    run::main("magic", || {
        // Building the flag parser would take a good part of the whole run's time.
        if env::args_os().len() <= 1 {
            let (input, output) = (DEFAULT_INPUT.as_ref(), DEFAULT_OUTPUT.as_ref());
            return commands::plain::run(input, output, &WatchArgs::default());
        }
        run::with_flags(commands::run)
    })
}
