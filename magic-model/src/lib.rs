//! Magic squares as constraint models. A [`Puzzle`] states the rules; `csp-core` does all the search.
//!
//! ```
//! use magic_model::{Cell, Puzzle, Rule};
//!
//! let mut puzzle = Puzzle::new(4)?;
//! puzzle.add_rule(Rule::Blocks)?;
//! puzzle.give(Cell::new(2, 3), 1)?;
//!
//! let square = puzzle.model();
//! let problem = square.model().compile()?;
//! let grids: Vec<_> = problem.solutions().map(|found| square.cells().map(|&var| found[var])).collect();
//! assert_eq!(grids.len(), 216);
//! assert!(grids.iter().all(|grid| puzzle.faults(grid).is_empty()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod construction;
mod error;
mod fault;
mod grid;
mod limits;
mod model;
mod obstacle;
mod puzzle;
mod rules;
mod symmetry;
mod values;

pub use error::PuzzleError;
pub use fault::Fault;
pub use grid::{Cell, Grid};
pub use limits::MAX_ORDER;
pub use model::SquareModel;
pub use obstacle::Obstacle;
pub use puzzle::Puzzle;
pub use rules::{Group, Rule};
pub use symmetry::{Part, Squares};
pub use values::Values;
