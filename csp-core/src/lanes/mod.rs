//! The lane engine: enumeration and counting for models with small domains.
//!
//! On puzzle-sized models an event engine loses its time to mispredicted branches. This one has
//! none: it holds many search nodes at once, one in each vector lane, and sweeps every constraint
//! over all of them.

mod candidates;
mod choice;
mod compile;
mod cover;
mod opening;
mod plan;
mod probe;
mod program;
mod projection;
mod search;
mod stack;
mod step;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;
mod vector;

use std::sync::{Arc, OnceLock};

use compile::Unfit;
pub(crate) use plan::Plan;
use program::{Home, Program};
pub(crate) use search::{Found, LaneSearch, new_search};

use crate::Problem;
use crate::kernel::Var;
use crate::problem::Query;
use crate::terms::Limits;

/// Beyond this many vector instructions a sweep, running only what a change wakes is faster.
const MAX_WORTHWHILE_COST: u64 = 40_000;

type Cache = OnceLock<Result<Arc<Program>, Unfit>>;

/// A problem's programs, each compiled when it is first needed.
#[derive(Default)]
struct Programs {
    fused: Cache,
    /// For questions about a variable that the fused program has no row for.
    plain: Cache,
}

impl Problem {
    pub(crate) fn lane_program(
        &self,
        query: &Query,
        limits: &Limits,
    ) -> Result<&Arc<Program>, Unfit> {
        let programs: &Programs = self.cache.get();
        let fused = self.cached(&programs.fused, true, limits)?;
        if fused.can_answer(query) {
            return Ok(fused);
        }
        let plain = self.cached(&programs.plain, false, limits)?;
        plain.can_answer(query).then_some(plain).ok_or("a variable with over 64 values is given")
    }

    fn cached<'a>(
        &self,
        cache: &'a Cache,
        fuses: bool,
        limits: &Limits,
    ) -> Result<&'a Arc<Program>, Unfit> {
        let program = match cache.get() {
            Some(program) => program,
            None => {
                let program = compile::compile(self, fuses, limits);
                // What a limit cut short says nothing about the problem.
                limits.check().map_err(|_| "a limit was reached")?;
                cache.get_or_init(|| program.map(Arc::new))
            }
        };
        program.as_ref().map_err(|&unfit| unfit)
    }
}

impl Program {
    /// Whether the lanes are likely to beat the event engine.
    pub(crate) fn is_worthwhile(&self) -> bool {
        self.cover.is_some() || self.cost() <= MAX_WORTHWHILE_COST
    }

    /// Whether a decision on the variable can be put to this program.
    fn can_decide(&self, var: Var) -> bool {
        !matches!(self.homes.get(var.index()), Some(Home::Span(_) | Home::Difference))
    }

    fn can_answer(&self, query: &Query) -> bool {
        query.projection.as_ref().is_none_or(|chosen| self.can_project(chosen))
            && query.givens.iter().all(|given| self.can_decide(given.view.var))
    }
}
