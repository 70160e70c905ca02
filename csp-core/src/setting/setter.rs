//! A genre, compiled for both search and reasoning.

use std::fmt;

use super::facts::own_vars;
use super::oracle::Oracle;
use super::reasoning::Reasoner;
use crate::terms::Sorting;
use crate::{Error, Model, Variable};

/// The rules of a genre, compiled once for any number of its puzzles.
///
/// Constraints that share a [name](crate::Posted::named) count as one rule. Steps and grades are
/// in terms of these rules, so name the things that a player looks at one at a time.
pub struct Setter {
    pub(super) model: Model,
    pub(super) noun: Option<String>,
    pub(super) oracle: Oracle,
    pub(super) reasoner: Reasoner,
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
        answer.order_by_key(|var| var.index());
        answer.dedup();
        Ok(Self {
            model: model.share(),
            noun: None,
            reasoner: Reasoner::new(&problem, &answer)?,
            oracle: Oracle::new(problem, answer),
        })
    }

    /// Reasons as an expert does, who makes pencil marks: on the answer, and on the `noted` variables.
    ///
    /// An expert also uses [`Technique::Totals`] and [`Technique::Cases`], and may suppose a value
    /// of a noted variable. A walk-through then splits a long argument into steps that each leave a
    /// mark, and so need not fix anything.
    ///
    /// [`Technique::Totals`]: super::Technique::Totals
    /// [`Technique::Cases`]: super::Technique::Cases
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn expert(mut self, noted: impl IntoIterator<Item = impl Variable>) -> Result<Self, Error> {
        self.reasoner.make_expert(&self.model, &own_vars(&self.model, noted, "a pencil mark")?);
        Ok(self)
    }

    /// What to call a variable in sentences such as "the last cell would have to be 28".
    #[must_use]
    pub fn noun(self, noun: impl Into<String>) -> Self {
        Self { noun: Some(noun.into()), ..self }
    }
}

impl fmt::Debug for Setter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Setter").field(&self.model).finish()
    }
}
