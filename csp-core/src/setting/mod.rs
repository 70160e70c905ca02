//! Hints, grades and new puzzles, for any genre that can be stated as a [`Model`].
//!
//! The model holds the rules, and some of its variables are the answer. A clue is the value of a
//! variable: of a cell, or of a number that a rule reads from the answer, such as a cage's sum.
//!
//! | Question | Use |
//! |---|---|
//! | What is the easiest next step, or which entry is wrong? | [`Puzzle::hint`] |
//! | How is it solved? | [`Puzzle::walkthrough`] |
//! | How hard is it? | [`Puzzle::grade`] |
//! | Has it a clue too many, or too few? | [`Puzzle::review`] |
//! | A new puzzle | [`Generator::generate`] |
//! | The same, with new rooms or cages | [`Designer::generate`] |
//!
//! ```
//! use csp_core::setting::Setter;
//! use csp_core::{Model, all_different};
//!
//! let mut model = Model::new();
//! let cells: [_; 16] = model.int_vars(1..=4);
//! for line in 0..4 {
//!     model.post(all_different(&cells[4 * line..][..4])).named(format!("row {}", line + 1));
//!     let column = cells.iter().skip(line).step_by(4);
//!     model.post(all_different(column)).named(format!("column {}", line + 1));
//! }
//! let mut setter = Setter::new(&model, cells)?;
//! let made = setter.generator(cells)?.seed(7).generate()?;
//! let walkthrough = setter.puzzle(made.clues.clone())?.walkthrough()?;
//! println!("{walkthrough}");
//! let filled = walkthrough.steps.iter().flat_map(|step| &step.fixes);
//! assert_eq!(made.clues.len() + filled.count(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Model`]: crate::Model

mod answers;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's crates fill it in")]
pub mod booklet;
mod draft;
mod facts;
mod fewest;
mod generator;
mod grade;
mod layouts;
mod next_steps;
mod oracle;
#[cfg(feature = "trace-files")]
mod page;
mod puzzle;
mod reasoning;
mod review;
mod setter;
mod sieve;
mod telling;
mod thinning;
mod wishes;

pub use self::answers::{Deduction, Impasse, Step, Walkthrough};
pub use self::generator::{Generated, Generator};
pub use self::grade::{Grade, Technique};
#[doc(hidden)]
pub use self::layouts::descend;
pub use self::layouts::{Designed, Designer, Dice, Layout, Separate};
pub use self::puzzle::Puzzle;
pub use self::review::Review;
pub use self::setter::Setter;
