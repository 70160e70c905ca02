//! Prints an answer as text or JSON, and draws it.

use std::path::Path;

use anyhow::Result;
use csp_command::run::file;
use csp_puzzles::{Picture, Puzzle};
use serde_json::Value;

use crate::args::Subject;

impl Subject {
    /// Standard output, and the picture's file.
    pub fn outputs(&self) -> Vec<&Path> {
        [Path::new("-")].into_iter().chain(self.svg.as_deref().filter(|&it| it != "-")).collect()
    }

    pub fn prints_picture(&self) -> bool {
        self.svg.as_deref() == Some(Path::new("-"))
    }

    /// Only the form that was asked for is made.
    pub fn report(
        &self,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> Value,
        picture: impl FnOnce() -> Picture,
    ) -> Result<()> {
        if !self.prints_picture() {
            file::print(if self.json { json().to_string() } else { text() } + "\n")?;
        }
        self.draw(picture)
    }

    pub fn draw(&self, picture: impl FnOnce() -> Picture) -> Result<()> {
        self.svg.as_ref().map_or(Ok(()), |path| file::write(path, picture().svg().as_bytes()))
    }
}

/// What follows a verdict that may not be the whole truth.
pub fn proviso(puzzle: &Puzzle) -> String {
    puzzle.unread().map_or(String::new(), |unread| {
        format!(", under the rules listed here only: the puzzle also has {unread} that we cannot read\n{}", listed(&puzzle.rules()))
    })
}

pub fn listed(items: &[String]) -> String {
    Vec::from_iter(items.iter().map(|it| format!("  {it}"))).join("\n")
}
