//! The lanes: enumeration, counting and optimisation for models with small domains.
//!
//! On puzzle-sized models event search loses its time to mispredicted branches. This engine has
//! none: it holds many search nodes at once, one in each vector lane, and sweeps every constraint
//! over all of them.

mod candidates;
mod ceiling;
mod choice;
mod compile;
mod cover;
mod diver;
mod extras;
mod failures;
mod key;
mod method;
mod opening;
mod peers;
mod plan;
mod program;
mod projection;
mod resumable;
mod search;
mod stack;
mod stages;
mod step;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;
mod vector;
mod walk;

use std::sync::{Arc, OnceLock};

use compile::{Liberty, Unfit};
pub(crate) use method::{ENTRY, tuned_plan};
pub(crate) use plan::Plan;
use program::{Home, Program};

use crate::Problem;
use crate::kernel::Var;
use crate::problem::{Goal, Query};
use crate::terms::Limits;

/// Beyond this many vector instructions a sweep, running only what a change wakes is faster.
const MAX_WORTHWHILE_COST: u64 = 40_000;

type Cache = OnceLock<Result<Arc<Program>, Unfit>>;

/// A problem's programs, by their `Liberty`. Each is compiled when it is first needed.
#[derive(Default)]
struct Programs([Cache; 3]);

impl Problem {
    /// The best program that can answer the question.
    pub(crate) fn lane_program(
        &self,
        query: &Query,
        goal: Goal,
        limits: &Limits,
    ) -> Result<&Arc<Program>, Unfit> {
        let hides_some = query.projection.is_some() || goal.objective().is_some();
        let liberties = [Liberty::Tightened, Liberty::Fused, Liberty::Plain];
        for &liberty in &liberties[usize::from(!hides_some)..] {
            let program = self.cached(liberty, limits)?;
            if program.can_answer(self, query, goal) {
                return Ok(program);
            }
        }
        Err("a variable with over 64 values is given")
    }

    fn cached(&self, liberty: Liberty, limits: &Limits) -> Result<&Arc<Program>, Unfit> {
        let cache = &self.cache.get::<Programs>().0[liberty as usize];
        let program = match cache.get() {
            Some(program) => program,
            None => {
                let program = compile::compile(self, liberty, limits);
                // What a limit cut short says nothing about the problem.
                limits.check().map_err(|_| "a limit was reached")?;
                cache.get_or_init(|| program.map(Arc::new))
            }
        };
        program.as_ref().map_err(|&unfit| unfit)
    }
}

impl Program {
    /// Whether the lanes are likely to beat event search.
    pub(crate) fn is_worthwhile(&self) -> bool {
        self.cover.is_some() || self.cost() <= MAX_WORTHWHILE_COST
    }

    /// Whether the variable takes all the values that it does in the problem.
    fn is_faithful(&self, var: Var) -> bool {
        self.loose.binary_search(&var).is_err()
    }

    /// Whether a decision on the variable can be put to this program.
    fn can_decide(&self, var: Var) -> bool {
        !matches!(self.homes.get(var.index()), Some(Home::Span(_) | Home::Difference))
            && self.is_faithful(var)
    }

    fn can_answer(&self, problem: &Problem, query: &Query, goal: Goal) -> bool {
        let suits_goal = match goal {
            Goal::All => query.projection.as_ref().is_none_or(|chosen| self.can_project(chosen)),
            Goal::One => query.chosen_vars(problem).into_iter().all(|var| self.can_decide(var)),
            Goal::Minimize(cost) => self.can_limit(cost.var),
        };
        suits_goal && query.givens.iter().all(|given| self.can_decide(given.view.var))
    }
}
