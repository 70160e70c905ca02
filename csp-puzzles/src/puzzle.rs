//! A puzzle, as a link or a file holds it.

use serde_json::{Map, Value};

use crate::board::{Board, Marks};
use crate::genre::Genre;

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

    /// The rules that a verdict is about: those of its genre, and then each further one.
    pub fn rules(&self) -> Vec<String> {
        let Self { genre, board, .. } = self;
        let option = genre.option.filter(|_| board.has_option).map(|it| it.1.to_owned());
        let variants =
            board.variants.iter().map(|it| it.name(|cell| board.place(cell).to_string()));
        [genre.summary.to_owned()].into_iter().chain(option).chain(variants).collect()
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
