//! Reading and writing puzzles.

mod address;
mod fpuzzles {
    mod keys;
    pub mod read;
    pub mod write;
}
mod json;
mod lz;
mod pzpr {
    mod codec;
    pub mod file;
    mod layers;
    pub mod link;
    mod words;
}
mod sudokumaker;
mod typed;

use serde_json::Value;

use self::address::Address;
pub use self::typed::read_sudokus;
use crate::error::{Error, Result, unreadable};
use crate::genre::Genre;
use crate::genres::GENRES;
use crate::puzzle::Puzzle;

/// A 200×200 board with all its marks takes a tenth of this.
const MAX_BYTES: usize = 1 << 23;

/// A way to write a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A link to puzz.link. It holds only the clues.
    PuzzLink,
    /// A file for puzz.link, which also holds marks and a title.
    Pzprv3,
    /// A link to f-puzzles, for a sudoku.
    FPuzzles,
    /// What such a link unpacks to.
    FPuzzlesJson,
    /// The same link for SudokuPad.
    SudokuPad,
    /// The 81 characters of a classic sudoku.
    Digits,
    /// JSON of our own, for scripts. It is not read.
    Json,
    /// A picture. It is not read either.
    Svg,
}

impl Format {
    /// Each with its name in the command and in Python.
    pub const NAMES: [(&str, Self); 8] = [
        ("puzz.link", Self::PuzzLink),
        ("pzprv3", Self::Pzprv3),
        ("f-puzzles", Self::FPuzzles),
        ("f-puzzles-json", Self::FPuzzlesJson),
        ("sudokupad", Self::SudokuPad),
        ("digits", Self::Digits),
        ("json", Self::Json),
        ("svg", Self::Svg),
    ];
}

impl Puzzle {
    /// Reads a link, or the text of a file, in any format that we know.
    ///
    /// # Errors
    ///
    /// If it is damaged, too large, several puzzles, or has a rule that we do not know.
    pub fn open(text: &str) -> Result<Self> {
        Self::open_among(text, GENRES)
    }

    /// The same, with these genres for puzz.link's formats.
    pub fn open_among(text: &str, genres: &[&'static Genre]) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::TooLarge(format!(
                "a puzzle may take at most {} MiB",
                MAX_BYTES >> 20
            )));
        }
        let text = text.trim_matches(|it: char| {
            it.is_whitespace() || matches!(it, '\u{feff}' | '\u{1a}' | '\u{200b}')
        });
        if text.starts_with('{') {
            return from_json(text);
        } else if text.starts_with("pzprv3") || text.starts_with("v:") {
            return pzpr::file::read(text, genres);
        }
        match address::read(text)? {
            Some(Address::Pzpr(query)) => pzpr::link::read(&query, genres),
            Some(Address::PzprFile(file)) => pzpr::file::read(&file, genres),
            Some(Address::Packed(packed)) => from_json(&lz::unpack(&packed, MAX_BYTES)?),
            None => match &read_sudokus(text)?[..] {
                [digits] => Ok(Self::sudoku(digits)),
                all => {
                    unreadable(format!("found {} sudokus, where one puzzle is needed", all.len()))
                }
            },
        }
    }

    /// The kind of link that suits it: f-puzzles for a sudoku that puzz.link cannot hold.
    pub fn link_format(&self) -> Format {
        let is_variant =
            self.write(Format::PuzzLink).is_err() && self.write(Format::FPuzzlesJson).is_ok();
        if is_variant { Format::FPuzzles } else { Format::PuzzLink }
    }

    /// Writes it.
    ///
    /// # Errors
    ///
    /// If the format cannot hold all its clues.
    pub fn write(&self, format: Format) -> Result<String> {
        let packed = |site| {
            Ok(format!(
                "{site}{}",
                lz_str::compress_to_base64(&fpuzzles::write::write(self)?.to_string())
            ))
        };
        let text = match format {
            Format::PuzzLink => pzpr::link::write(self),
            Format::Pzprv3 => pzpr::file::write(self),
            Format::Digits => typed::write(self),
            Format::FPuzzles => return packed("https://www.f-puzzles.com/?load="),
            Format::SudokuPad => return packed("https://sudokupad.app/fpuzzles"),
            Format::FPuzzlesJson => return Ok(fpuzzles::write::write(self)?.to_string()),
            Format::Json => return Ok(self.json().to_string()),
            Format::Svg => return Ok(self.picture().svg()),
        };
        // Whatever is lost on the way would make it another puzzle.
        let is_same = |copy: Self| std::ptr::eq(copy.genre, self.genre) && copy.board == self.board;
        match Self::open_among(&text, &[self.genre]).is_ok_and(is_same) {
            true => Ok(text),
            false => Err(Error::Unwritable(
                "that format cannot hold all the rules and clues of this puzzle".into(),
            )),
        }
    }
}

fn from_json(text: &str) -> Result<Puzzle> {
    let json: Value = serde_json::from_str(text)
        .or_else(|error| unreadable(format!("the JSON is damaged: {error}")))?;
    match &json["puzzle"] {
        Value::Null if json["grid"].is_array() => fpuzzles::read::read(&json),
        Value::Object(_) => sudokumaker::read(&json["puzzle"]),
        _ if json["cells"].is_array() => address::only_drawings("SudokuPad's own format"),
        _ => unreadable(
            "this JSON is neither f-puzzles' nor SudokuMaker's: it has no `grid` and no `puzzle`",
        ),
    }
}
