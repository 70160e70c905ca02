//! The values of flags that have a syntax of their own.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use magic_model::{Cell, MAX_ORDER, Values};

use super::{integer, plain, quoted, words};

/// `ROW,COL=VALUE`.
pub fn placement(text: &str) -> Result<(Cell, i64)> {
    let text = plain(text);
    let parsed = text.split_once('=').and_then(|(place, value)| {
        let [row, column] = words(place).collect::<Vec<_>>()[..] else { return None };
        Some((Cell::new(row.parse().ok()?, column.parse().ok()?), integer(value.trim())?))
    });
    parsed.context("expected ROW,COL=VALUE, such as 2,3=16")
}

/// A list of numbers and ranges `LOW..HIGH`, both ends included.
pub fn values(text: &str) -> Result<Values> {
    const MOST: usize = MAX_ORDER * MAX_ORDER;
    let mut values = Vec::new();
    for word in words(&plain(text)) {
        let (low, high) = word.split_once("..=").or(word.split_once("..")).unwrap_or((word, word));
        let (Some(low), Some(high)) = (integer(low), integer(high)) else {
            bail!("found {}; expected a whole number, or a range such as 0..15", quoted(word));
        };
        ensure!(low <= high, "the range {word} runs backwards");
        values.extend((low..=high).take(MOST + 1));
        ensure!(
            values.len() <= MOST,
            "found more than {MOST} values, which is what order {MAX_ORDER} needs"
        );
    }
    Ok(Values::new(values)?)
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
