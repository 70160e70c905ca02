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

mod answers;
mod draft;
mod fewest;
mod generator;
mod grade;
mod oracle;
#[cfg(feature = "trace-files")]
mod page;
mod puzzle;
mod reasoning;
mod review;
mod sieve;
mod telling;
mod thinning;
mod wishes;

use std::fmt;

pub use self::answers::{Deduction, Impasse, Step, Walkthrough};
pub use self::generator::{Generated, Generator};
pub use self::grade::{Grade, Technique};
use self::oracle::Oracle;
pub use self::puzzle::Puzzle;
use self::reasoning::Reasoner;
pub use self::review::Review;
use crate::model::Words;
use crate::terms::assignment;
use crate::{Domain, Error, IntVar, Model, Variable};

/// A variable, and the values that are left to it.
type Fact = (IntVar, Domain);

/// The rules of a genre, compiled once for any number of its puzzles.
///
/// Constraints that share a [name](crate::Posted::named) count as one rule. Steps and grades are
/// in terms of these rules, so name the things that a player looks at one at a time.
pub struct Setter {
    model: Model,
    noun: String,
    oracle: Oracle,
    reasoner: Reasoner,
}

impl Setter {
    /// Takes the rules, and the variables that a player fills in. Solutions that agree on these
    /// count as one.
    ///
    /// # Errors
    ///
    /// If the model does not [compile](Model::compile), or a variable is not one of its own.
    pub fn new(
        model: &Model,
        answer: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Self, Error> {
        let problem = model.compile()?;
        let mut answer = own_vars(model, answer, "the answer")?;
        answer.sort_unstable_by_key(|var| var.index());
        answer.dedup();
        Ok(Self {
            model: model.share(),
            noun: Words::new(model).noun.to_owned(),
            reasoner: Reasoner::new(&problem, &answer)?,
            oracle: Oracle::new(problem, answer),
        })
    }

    /// What to call a variable in sentences such as "the last cell would have to be 28".
    #[must_use]
    pub fn noun(self, noun: impl Into<String>) -> Self {
        Self { noun: noun.into(), ..self }
    }

    /// The puzzle with these clues, to ask a question about.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn puzzle<V: Variable>(
        &mut self,
        clues: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Puzzle<'_>, Error> {
        let clues = own_facts(&self.model, clues, "a clue")?;
        Ok(Puzzle::new(self, clues))
    }

    /// Prepares to make puzzles that show the values of some of these variables.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn generator(
        &mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Generator<'_>, Error> {
        let clues = own_vars(&self.model, clues, "a clue")?;
        Ok(Generator::new(self, clues))
    }
}

impl fmt::Debug for Setter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Setter").field(&self.model).finish()
    }
}

fn own(model: &Model, var: IntVar, role: &str) -> Result<IntVar, Error> {
    model.owns(var).then_some(var).ok_or_else(|| Error::ForeignVariable { used_in: role.into() })
}

fn own_vars(
    model: &Model,
    vars: impl IntoIterator<Item = impl Variable>,
    role: &str,
) -> Result<Vec<IntVar>, Error> {
    vars.into_iter().map(|var| own(model, var.parts().0, role)).collect()
}

fn own_facts<V: Variable>(
    model: &Model,
    values: impl IntoIterator<Item = (V, V::Value)>,
    role: &str,
) -> Result<Vec<Fact>, Error> {
    let fact = |(var, value): (IntVar, i64)| Ok((own(model, var, role)?, [value].into()));
    values.into_iter().map(assignment).map(fact).collect()
}
