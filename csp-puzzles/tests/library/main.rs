//! The library, as its users see it.

mod boards;
mod checkers;
mod editing;
mod formats;
mod genres;
mod hints;
mod pictures;
mod setting;
mod sudoku;
