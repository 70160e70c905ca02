//! Squares as text, CSV or JSON.

use std::io::{self, Write};

use magic_model::{Cell, Puzzle};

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

/// A short text in a block of fixed size, which one instruction copies.
#[derive(Clone, Copy)]
struct Snippet {
    bytes: [u8; Self::ROOM],
    len: usize,
}

impl Snippet {
    /// Enough for any value or mark.
    const ROOM: usize = 16;

    fn new(text: &str) -> Self {
        let mut bytes = [0; Self::ROOM];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, len: text.len() }
    }
}

/// Writes squares one after another.
pub struct SquareWriter<W> {
    out: W,
    format: Format,
    marks: Punctuation,
    /// By rank.
    numerals: Vec<Snippet>,
    /// By cell: the mark that follows it.
    followers: Vec<Snippet>,
    /// Where a square is put together.
    scratch: Vec<u8>,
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
        let order = puzzle.order();
        let follower = |cell: Cell| match (cell.row == order, cell.column == order) {
            (_, false) => marks.between_cells,
            (false, true) => marks.between_rows,
            (true, true) => marks.after_square,
        };
        let followers = Cell::all(order).map(follower).map(Snippet::new).collect();
        let numerals = puzzle
            .values()
            .as_slice()
            .iter()
            .map(|value| Snippet::new(&value.to_string()))
            .collect();
        let scratch = vec![0; order * order * 2 * Snippet::ROOM];
        Ok(Self { out, format, marks, numerals, followers, scratch, count: 0 })
    }

    pub fn write(&mut self, square: &[Rank]) -> io::Result<()> {
        if self.count > 0 {
            self.out.write_all(self.marks.between_squares.as_bytes())?;
        }
        self.count += 1;
        self.out.write_all(self.marks.before_square.as_bytes())?;
        let (scratch, numerals, mut end) = (&mut self.scratch[..], &self.numerals[..], 0);
        let mut append = |snippet: &Snippet| {
            scratch[end..end + Snippet::ROOM].copy_from_slice(&snippet.bytes);
            end += snippet.len;
        };
        for (&rank, follower) in square.iter().zip(&self.followers) {
            append(&numerals[usize::from(rank)]);
            append(follower);
        }
        self.out.write_all(&scratch[..end])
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

/// A few solutions of `puzzle` in the text format.
pub fn as_text<'a>(
    puzzle: &Puzzle,
    squares: impl IntoIterator<Item = &'a [i64]>,
) -> io::Result<String> {
    let mut writer = SquareWriter::new(Vec::new(), Format::Text, puzzle)?;
    for numbers in squares {
        writer.write(&ranks(puzzle, numbers).collect::<Vec<_>>())?;
    }
    String::from_utf8(writer.finish(true)?).map_err(io::Error::other)
}
