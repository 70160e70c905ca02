//! Pencil puzzles and variant sudokus, from a link to a picture.
//!
//! ```
//! use csp_puzzles::{Puzzle, Verdict};
//!
//! let puzzle = Puzzle::open("https://puzz.link/p?slither/2/1/33")?;
//! let Verdict::Unique(answer) = puzzle.model()?.solve()? else { panic!("one loop fits") };
//! println!("{}", puzzle.picture_of(&answer));
//! # Ok::<(), csp_puzzles::Error>(())
//! ```
//!
//! There is no search here. A [`Genre`] only states rules, and `csp-core` does the rest.

mod board;
mod deadline;
mod difficulty;
mod editing;
mod error;
mod formats;
mod genre;
mod genres;
mod model;
mod picture;
mod puzzle;
mod rules;
mod setting;
mod sketch;
mod tutor;

pub use board::{Board, Clue, Direction, Marks, Place};
pub use difficulty::Difficulty;
pub use editing::{Input, Key, Switch, Tool};
pub use error::Error;
pub use formats::{Format, read_sudokus};
pub use genre::{CellAnswer, EdgeAnswer, Genre, Layer, Look};
pub use genres::GENRES;
pub use model::{PuzzleModel, Verdict};
pub use picture::{Emphasis, Picture};
pub use puzzle::Puzzle;
pub use rules::{Lines, Rules};
pub use setting::{Booklet, Generated, Generator, Review};
pub use sketch::{Move, Recipe, Shape, Sketch, Spare, Symmetry};
pub use tutor::Tutor;

/// Runs the programs in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/puzzles.md")]
struct Manual;
