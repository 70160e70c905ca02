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
    let is_file = argument.exists()
        || argument.extension().is_some_and(|it| {
            ["txt", "json", "csv", "sdk", "url"].iter().any(|known| it == *known)
        });
    argument.to_str().filter(is_puzzle).filter(|it| !is_file || it.contains("://"))
}

/// Fails if one of the `outputs` would be written over it, or over another.
pub fn read(argument: &Path, outputs: &[&Path]) -> Result<Input> {
    overlap::refuse(&[argument], outputs)?;
    let parse = |text: &str| match Puzzle::open(text) {
        Ok(puzzle) => Ok(Input::One(puzzle.into())),
        Err(error) => match read_sudokus(text) {
            Ok(all) if all.len() > 1 => Ok(Input::Sudokus(all)),
            _ => Err(error),
        },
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
