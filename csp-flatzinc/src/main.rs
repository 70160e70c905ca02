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
mod locals;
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
mod stderr;
mod steps;
mod syntax;
mod translate;
mod watchdog;

use std::process::ExitCode;

use clap::Parser;

use crate::stderr::tell;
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
