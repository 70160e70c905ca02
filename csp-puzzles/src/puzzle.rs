//! A puzzle, as a link or a file holds it.

use serde_json::{Map, Value};

use crate::board::{Board, Marks};
use crate::error::{Error, Result};
use crate::genre::{Genre, Layer};

/// A board of some genre, with what else its link or file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its kind.
    pub genre: &'static Genre,
    /// Its clues.
    pub board: Board,
    /// What a player has entered. Only hints take account of it.
    pub marks: Marks,
    /// Like the next two, it may be empty.
    pub title: String,
    /// Who set it.
    pub author: String,
    /// Its rules in prose, or a comment.
    pub notes: String,
    /// The entries of an f-puzzles file that state no rule, as they came: drawings, fog and the like.
    pub(crate) extras: Map<String, Value>,
    /// The same by cell, or empty.
    pub(crate) cell_extras: Vec<Map<String, Value>>,
    pub(crate) has_drawings: bool,
}

impl Puzzle {
    /// A puzzle with no marks and no title.
    pub fn new(genre: &'static Genre, board: Board) -> Self {
        let (title, author, notes, extras, cell_extras, has_drawings) = Default::default();
        Self {
            genre,
            marks: genre.blank_marks(&board),
            board,
            title,
            author,
            notes,
            extras,
            cell_extras,
            has_drawings,
        }
    }

    /// One with so many rows and columns, and no clues. A sudoku has its usual boxes, and a maze
    /// its start and goal.
    ///
    /// # Errors
    ///
    /// If the board would be too large, or a sudoku cannot have that size.
    pub fn blank(genre: &'static Genre, height: usize, width: usize) -> Result<Self> {
        let mut blank = Self::bare(genre, height, width)?;
        genre.complete(&mut blank.board);
        Ok(blank)
    }

    /// The same without the ends of a maze, which a setter has yet to place.
    pub(crate) fn bare(genre: &'static Genre, height: usize, width: usize) -> Result<Self> {
        let mut board = Board::new(height, width)?;
        if genre.has(Layer::Boxes) {
            let high = board.usual_box_height();
            if height != width {
                return Err(Error::Unsettable(format!("a new {} must be square", genre.title)));
            } else if high == 1 {
                return Err(Error::Unsettable(format!(
                    "a side of {width} cannot be divided into boxes"
                )));
            }
            board.set_regions(board.boxes(high, width / high));
        }
        Ok(Self::new(genre, board))
    }

    /// The rules that a verdict is about: those of its genre, and then each further one.
    pub fn rules(&self) -> Vec<String> {
        let Self { genre, board, .. } = self;
        let option = genre.option.filter(|_| board.has_option).map(|it| it.1.to_owned());
        let variants =
            board.variants.iter().map(|it| it.name(|cell| board.place(cell).to_string()));
        [genre.summary.to_owned()].into_iter().chain(option).chain(variants).collect()
    }

    /// The same as a player needs them: a sentence for each kind of further rule.
    pub fn summaries(&self) -> Vec<&'static str> {
        let Self { genre, board, .. } = self;
        let mut all = vec![genre.summary];
        all.extend(genre.option.filter(|_| board.has_option).map(|it| it.1));
        for summary in board.variants.iter().map(|it| it.summary()) {
            all.extend(Some(summary).filter(|it| !all.contains(it)));
        }
        all
    }

    /// What it has that may state further rules, and that we cannot read.
    pub fn unread(&self) -> Option<&'static str> {
        match (!self.notes.trim().is_empty(), self.has_drawings) {
            (true, true) => Some("prose and drawings"),
            (true, false) => Some("prose"),
            (false, true) => Some("drawings"),
            (false, false) => None,
        }
    }
}
