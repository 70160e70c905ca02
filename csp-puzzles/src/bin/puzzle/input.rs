//! Reads the puzzle that an argument is or names.

use std::path::Path;

use anyhow::{Context, Result, bail};
use csp_command::run::{input, overlap};
use csp_puzzles::{Puzzle, read_sudokus};

/// Some three million sudokus.
const MAX_MEBIBYTES: usize = 256;

pub enum Input {
    One(Box<Puzzle>),
    Sudokus(Vec<[u8; 81]>),
}

/// A link or a sudoku is not the name of a file, and it is too long for a typing slip in one.
fn as_text(argument: &Path) -> Option<&str> {
    let is_puzzle = |text: &&str| {
        text.contains(['?', '{', '\n', '%'])
            || text.contains("://")
            || text.len() > 60
            || text.split('/').any(|it| it.parse::<u32>().is_ok())
    };
    argument.to_str().filter(is_puzzle).filter(|_| !argument.exists())
}

/// Fails if one of the `outputs` would be written over it, or over another.
pub fn read(argument: &Path, outputs: &[&Path]) -> Result<Input> {
    overlap::refuse(&[argument], outputs)?;
    let parse = |text: &str| match Puzzle::open(text) {
        Ok(puzzle) => Ok(Input::One(puzzle.into())),
        Err(error) => {
            read_sudokus(text).ok().filter(|it| it.len() > 1).map(Input::Sudokus).ok_or(error)
        }
    };
    match as_text(argument) {
        Some(text) => Ok(parse(text)?),
        None => parse(&input::read(argument, MAX_MEBIBYTES, "a puzzle")?)
            .with_context(|| input::name(argument)),
    }
}

impl Input {
    pub fn one(self) -> Result<Puzzle> {
        match self {
            Self::One(puzzle) => Ok(*puzzle),
            Self::Sudokus(all) => bail!("found {} sudokus; only `solve` takes several", all.len()),
        }
    }
}
