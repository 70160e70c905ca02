//! The values of flags that have a syntax of their own.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use magic_model::{Cell, MAX_ORDER, Values};

use super::{integer, plain, quoted, words};

/// Every cell holds a copy of the pool, so its size times the cells must fit in memory.
const LARGEST_POOL: usize = 10_000;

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
    let mut values = Vec::new();
    for word in words(&plain(text)) {
        let (low, high) = word.split_once("..=").or(word.split_once("..")).unwrap_or((word, word));
        let (Some(low), Some(high)) = (integer(low), integer(high)) else {
            bail!("found {}; expected a whole number, or a range such as 0..15", quoted(word));
        };
        ensure!(low <= high, "the range {word} runs backwards");
        values.extend((low..=high).take(LARGEST_POOL + 1));
        ensure!(
            values.len() <= LARGEST_POOL,
            "found too many values; a square takes no more than {}, from a pool of at most {LARGEST_POOL}",
            MAX_ORDER * MAX_ORDER
        );
    }
    Ok(Values::new(values)?)
}

/// `LOW..HIGH`, of which either may be left out.
pub fn grades(text: &str) -> Result<RangeInclusive<f64>> {
    let text = plain(text);
    let end = |word: &str, otherwise| match word.trim() {
        "" => Some(otherwise),
        word => word.parse().ok().filter(|grade: &f64| *grade >= 0.0),
    };
    let ends = text.split_once("..=").or(text.split_once(".."));
    let range = ends.and_then(|(low, high)| Some(end(low, 0.0)?..=end(high, f64::INFINITY)?));
    let range = range.context("expected a range of grades, such as 3..5, ..2.5 or 10..")?;
    ensure!(!range.is_empty(), "the range runs backwards");
    Ok(range)
}

/// A whole number.
pub fn number(text: &str) -> Result<i64> {
    integer(plain(text).trim()).context("expected a whole number")
}
