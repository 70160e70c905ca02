//! `magic.in`: the row and column of the cell that holds 1.

use anyhow::{Result, bail};
use magic_model::Cell;

use super::{integer, quoted, words};
use crate::text::counted;

/// What `magic.in` should hold, for messages.
pub const EXPECTED: &str =
    "expected two whole numbers from 1 to 4, the row and column of the 1, such as \"2 3\"";

pub fn parse(text: &str) -> Result<Cell> {
    match words(text).collect::<Vec<_>>()[..] {
        [row, column] => Ok(Cell::new(coordinate(row, "row")?, coordinate(column, "column")?)),
        [] => bail!("found no numbers; {EXPECTED}"),
        ref all => {
            bail!("found {}, {}; {EXPECTED}", counted(all.len(), "item"), quoted(text.trim()))
        }
    }
}

fn coordinate(word: &str, role: &str) -> Result<usize> {
    match integer(word) {
        Some(number @ 1..=4) => Ok(number as usize),
        _ => bail!("found {} for the {role}; {EXPECTED}", quoted(word)),
    }
}
