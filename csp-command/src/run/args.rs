//! The flags of every question.

use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::TraceFlags;

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub struct EffortArgs {
    /// How many threads may search [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    pub threads: Option<NonZeroUsize>,
    /// Give up after so many seconds, or a time such as 500ms, 10m or 2h
    #[arg(short, long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Watching the search")]
pub struct WatchArgs {
    /// Print the engine used, nodes, failures and time to standard error
    #[arg(long)]
    pub stats: bool,
    /// Print each constraint's runs, values removed, failures and time to standard error
    #[arg(long)]
    pub profile: bool,
    #[command(flatten)]
    pub trace: TraceFlags,
}

/// One of the `NonZero` integers.
pub fn positive<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T> {
    match text.parse::<T>() {
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            bail!("expected 1 or more, as a whole number")
        }
        parsed => Ok(parsed?),
    }
}

/// Seconds, or a time with units.
pub fn duration(text: &str) -> Result<Duration> {
    let parsed = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed
        .context("expected seconds, such as 2.5, or a time with its unit, such as 500ms, 10m or 2h")
}
