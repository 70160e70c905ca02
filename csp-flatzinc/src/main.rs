//! `fzn-csp`: a FlatZinc solver, so that MiniZinc models run on `csp-core`.
//!
//! ```text
//! text ──syntax──► program ──bounds, translate──► instance ──solve──► format, printer
//! ```

mod bounds;
mod debug;
mod error;
mod format;
mod limits;
mod load;
mod names;
mod options;
mod printer;
mod program;
mod register;
mod solve;
mod statistics;
mod syntax;
mod translate;
mod watchdog;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;

use options::Options;
use watchdog::Watchdog;

fn main() -> ExitCode {
    let options = Options::parse();
    let level = if options.verbose { "info" } else { "off" };
    env_logger::init_from_env(env_logger::Env::default().default_filter_or(level));

    let result = match &options.model {
        Some(path) => run(path, &options),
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

fn run(path: &Path, options: &Options) -> Result<()> {
    let started = Instant::now();
    let limit = options.time_limit.filter(|&limit| limit > 0).map(Duration::from_millis);
    let watchdog = Watchdog::start(limit.and_then(|limit| started.checked_add(limit)))?;
    let loaded = load::load(path, options);
    let cancel = watchdog.hand_over();
    let (instance, size) = loaded.with_context(|| path.display().to_string())?;
    let loading = started.elapsed();

    let mut observers = debug::Observers::new(&instance, options)?;
    let summary = solve::solve(&instance, options, &cancel, &mut observers)?;
    printer::flush();
    observers.finish()?;
    if options.explain && summary.is_complete && summary.statistics.solutions == 0 {
        debug::explain(&instance, &cancel)?;
    }
    if options.statistics {
        statistics::print(size, loading, &summary);
    }
    // The process is about to end, and freeing a large model piece by piece takes a while.
    std::mem::forget(instance);
    Ok(())
}

fn warn(message: impl Display) {
    tell(format_args!("fzn-csp: warning: {message}"));
}

/// Writes a line to standard error. If that is closed or full, there is no one to tell.
fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
