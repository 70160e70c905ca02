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
use crate::board::Marks;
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
        let held = address::in_workbench(text);
        let text = held.as_deref().unwrap_or(text);
        let bare = text.trim_matches(|it: char| {
            it.is_whitespace() || matches!(it, '\u{feff}' | '\u{1a}' | '\u{200b}')
        });
        // Markdown's fence, with the name of a language after it.
        let fenced =
            bare.strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
        let bare = fenced.map_or(bare, |it| it.1.trim());
        if bare.starts_with('{') {
            return from_json(bare);
        } else if bare.starts_with("pzprv3") || bare.starts_with("v:") {
            return pzpr::file::read(bare, genres);
        } else if bare.starts_with("<svg") {
            return unreadable("this is a picture, from which no puzzle can be read");
        }
        let (before, link) = address::isolate(bare);
        // A comment in a file of sudokus may name where they are from.
        let is_comment = before
            .lines()
            .next_back()
            .is_some_and(|it| it.starts_with('#') && !before.ends_with('\n'));
        if !is_comment && read_sudokus(before).is_ok() {
            return unreadable("found a link among sudokus, where one puzzle is needed");
        }
        let mut puzzle = match address::read(link).map(|it| it.filter(|_| !is_comment)) {
            Ok(Some(Address::Pzpr(query))) => {
                // A full stop is a clue, or else the end of a sentence.
                let read = |query| pzpr::link::read(query, genres);
                read(&query).or_else(|error| read(query.trim_end_matches('.')).or(Err(error)))?
            }
            Ok(Some(Address::PzprFile(file))) => pzpr::file::read(&file, genres)?,
            Ok(Some(Address::Packed(packed))) => from_json(&lz::unpack(&packed, MAX_BYTES)?)?,
            Err(error) if !is_comment => return Err(error),
            _ => return Self::typed(text),
        };
        before.lines().filter(|it| !it.starts_with('#')).for_each(|it| puzzle.note(it));
        Ok(puzzle)
    }

    fn typed(text: &str) -> Result<Self> {
        let (sudokus, titles) = typed::read_with_titles(text)?;
        match &sudokus[..] {
            [digits] => {
                let mut puzzle = Self::sudoku(digits);
                titles.iter().for_each(|it| puzzle.note(it));
                Ok(puzzle)
            }
            all => unreadable(format!("found {} sudokus, where one puzzle is needed", all.len())),
        }
    }

    /// Keeps words that stood beside the puzzle, if they are enough to state a rule.
    fn note(&mut self, line: &str) {
        const LONGEST_LABEL: usize = 3;
        if line.split_whitespace().count() > LONGEST_LABEL {
            self.notes = format!("{}\n{line}", self.notes).trim().to_owned();
        }
    }

    /// The kind of link that suits it: f-puzzles for a sudoku of which puzz.link would lose anything.
    pub fn link_format(&self) -> Format {
        self.suited(Format::PuzzLink, Format::FPuzzles)
    }

    /// The kind of file that suits it, in the same way.
    pub fn file_format(&self) -> Format {
        self.suited(Format::Pzprv3, Format::FPuzzlesJson)
    }

    fn suited(&self, usual: Format, sudokus: Format) -> Format {
        let is_whole = || self.write(usual).is_ok() && self.left_out(usual).is_empty();
        if self.write(sudokus).is_ok() && !is_whole() { sudokus } else { usual }
    }

    /// Only f-puzzles has room for any number of them.
    pub(crate) fn keeps_pencil_marks(&self) -> bool {
        self.write(Format::FPuzzlesJson).is_ok()
    }

    /// What it has besides its clues that a format would leave out.
    pub fn left_out(&self, format: Format) -> Vec<&'static str> {
        let Ok(copy) = self.write(format).and_then(|it| Self::open_among(&it, &[self.genre]))
        else {
            return Vec::new();
        };
        let parts = [
            (
                "marks",
                copy.marks != Marks { is_solution: copy.marks.is_solution, ..self.marks.clone() },
            ),
            ("title and author", (&copy.title, &copy.author) != (&self.title, &self.author)),
            ("prose or drawings", copy.unread() != self.unread()),
            (
                "fog, colours or other extras",
                (&copy.extras, &copy.cell_extras) != (&self.extras, &self.cell_extras),
            ),
        ];
        parts.into_iter().filter(|it| it.1).map(|it| it.0).collect()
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
        if Self::open_among(&text, &[self.genre]).is_ok_and(is_same) {
            return Ok(text);
        }
        let name = Format::NAMES.iter().find(|it| it.1 == format).map_or("", |it| it.0);
        let lost = match self.board.variants.first() {
            Some(rule) => {
                format!("the rule \"{}\"", rule.name(|it| self.board.place(it).to_string()))
            }
            None => format!("all that this {} has", self.genre.title),
        };
        Err(Error::Unwritable(format!("the format {name} cannot hold {lost}")))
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
