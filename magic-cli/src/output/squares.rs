//! Squares as text, CSV or JSON.

use std::io::{self, Write};

use magic_model::Puzzle;

/// The place of a number among the puzzle's values, from 0. Squares of ranks are small, and sort
/// as their numbers do.
pub type Rank = u16;

/// The ranks of the numbers in a solution of `puzzle`.
pub fn ranks(puzzle: &Puzzle, numbers: &[i64]) -> impl Iterator<Item = Rank> {
    numbers.iter().map(|&number| {
        puzzle.values().rank(number).expect("a solution holds the puzzle's values") as Rank
    })
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Numbers with single spaces, and a blank line between squares
    Text,
    /// The same with commas
    Csv,
    /// {"solutions": [square, ...], "complete": true}, a square being a list of rows
    Json,
}

/// What stands between the numbers.
struct Punctuation {
    before_all: &'static str,
    before_square: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    after_square: &'static str,
    between_squares: &'static str,
}

const TEXT: Punctuation = Punctuation {
    before_all: "",
    before_square: "",
    between_cells: " ",
    between_rows: "\n",
    after_square: "\n",
    between_squares: "\n",
};
const CSV: Punctuation = Punctuation { between_cells: ",", ..TEXT };
const JSON: Punctuation = Punctuation {
    before_all: "{\"solutions\":[",
    before_square: "\n[[",
    between_cells: ",",
    between_rows: "],[",
    after_square: "]]",
    between_squares: ",",
};

/// Writes squares one after another.
pub struct SquareWriter<W> {
    out: W,
    format: Format,
    marks: Punctuation,
    order: usize,
    /// For each rank, its numeral followed by the mark between cells.
    numerals: Vec<String>,
    count: usize,
}

impl<W: Write> SquareWriter<W> {
    pub fn new(mut out: W, format: Format, puzzle: &Puzzle) -> io::Result<Self> {
        let marks = match format {
            Format::Text => TEXT,
            Format::Csv => CSV,
            Format::Json => JSON,
        };
        out.write_all(marks.before_all.as_bytes())?;
        let numerals = puzzle
            .values()
            .as_slice()
            .iter()
            .map(|value| format!("{value}{}", marks.between_cells))
            .collect();
        Ok(Self { out, format, marks, order: puzzle.order(), numerals, count: 0 })
    }

    pub fn write(&mut self, square: &[Rank]) -> io::Result<()> {
        self.count += 1;
        if self.count > 1 {
            self.out.write_all(self.marks.between_squares.as_bytes())?;
        }
        let mut before_row = self.marks.before_square;
        for row in square.chunks(self.order) {
            self.out.write_all(
                std::mem::replace(&mut before_row, self.marks.between_rows).as_bytes(),
            )?;
            for (column, &rank) in (1..).zip(row) {
                let numeral = self.numerals[usize::from(rank)].as_bytes();
                let surplus = if column == self.order { self.marks.between_cells.len() } else { 0 };
                self.out.write_all(&numeral[..numeral.len() - surplus])?;
            }
        }
        self.out.write_all(self.marks.after_square.as_bytes())
    }

    /// How many squares have been written.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Ends the list, which is `complete` unless the search was cut short.
    pub fn finish(mut self, complete: bool) -> io::Result<W> {
        if self.format == Format::Json {
            writeln!(self.out, "\n],\"complete\":{complete}}}")?;
        }
        self.out.flush()?;
        Ok(self.out)
    }
}
