//! The next steps from a position. A trial of few rounds can be long to tell, and another is then sought.

use super::facts::Fact;
use super::oracle::Clock;
use super::reasoning::{Aim, Ending, on_board};
use super::telling::Teller;
use super::{Impasse, Setter, Step, Technique, answers};
use crate::model::Words;
use crate::{IntVar, Solution};

/// A step of more lines does not fit on a screen.
const LONG: usize = 30;
/// So many arguments are worked out at most. Each costs as much as the first.
const ATTEMPTS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// A longer argument is split into steps that end with pencil marks.
    pub lines: usize,
    /// At most.
    pub steps: usize,
}

pub(super) struct Told {
    pub steps: Vec<Step>,
    /// All that could be filled in next.
    pub filled: Vec<(IntVar, i64)>,
}

impl Told {
    /// Whether it needs a search, and the lines of its longest step.
    fn burden(&self) -> (bool, usize) {
        let has_search = self.steps.iter().any(|it| it.technique == Technique::Search);
        (has_search, self.steps.iter().map(|it| answers::length(&it.deductions)).max().unwrap_or(0))
    }
}

impl Setter {
    /// There are none if all is filled in that the solutions share.
    pub(super) fn next_steps(
        &mut self,
        facts: &[Fact],
        solution: &Solution,
        wanted: Wanted,
        clock: &Clock,
    ) -> Result<Option<Told>, Impasse> {
        let Self { reasoner, oracle, model, noun } = self;
        let (mut attempts, mut shunned) = (Vec::new(), Vec::new());
        while attempts.len() < ATTEMPTS
            && let Ending::Filled(filled) =
                reasoner.resume(facts, solution, Aim::Step { shunned: &shunned }, oracle, clock)?
        {
            let words = Words { model, noun: noun.as_deref() };
            let mut steps =
                Teller::new(reasoner, words, facts, wanted.lines).steps(&filled, clock)?;
            steps.truncate(wanted.steps);
            let long =
                steps.iter().flat_map(|it| &it.deductions).filter(|it| it.lines().len() > LONG);
            let guesses = Vec::from_iter(long.filter_map(|it| it.supposition));
            let told = Told { steps, filled };
            let is_last = guesses.is_empty() || told.burden().0;
            attempts.push(told);
            if is_last {
                break;
            }
            shunned.extend(guesses.into_iter().map(|(var, value)| (on_board(var), value)));
        }
        Ok(attempts.into_iter().min_by_key(Told::burden))
    }
}
