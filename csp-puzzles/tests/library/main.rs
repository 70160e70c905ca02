//! The library, as its users see it.

mod boards;
mod checkers;
mod formats;
mod genres;
mod hints;
mod pictures;
mod setting;
mod sudoku;
