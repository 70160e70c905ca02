//! The ranges in which to search integers without bounds, and what a search of them proves.
//!
//! The core infers what bounds it can. For the rest, ever wider ranges are assumed, until one is
//! known to be wide enough.

use csp_core::{Bounds, Domain};

use crate::error::Result;
use crate::floats::Floats;
use crate::program::{Goal, Program, Term, bounds_of, is_bounded};
use crate::translate::{Settings, state};

/// The magnitudes that are assumed in turn. Most unknowns of a puzzle lie within the first.
const STEPS: [i64; 3] = [1000, i32::MAX as i64, Domain::MAX];

/// What a complete search of the ranges says of the model as written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    Unbounded,
    /// There may be more solutions, or better ones.
    Open,
}

pub struct Ranges {
    /// By variable: for one declared without bounds, those that follow from the constraints.
    inferred: Vec<Option<Domain>>,
    /// The variables that still lack a bound.
    pub open: Vec<usize>,
    /// Those of them whose values matter: the objective, or else the ones that are printed.
    pub watched: Vec<usize>,
    bounds: Option<Bounds>,
    step: usize,
    /// The magnitude that is assumed now.
    pub assumed: i64,
}

impl Ranges {
    /// Unless the search `may_widen`, it starts with the widest range.
    pub fn new(program: &Program, floats: &Floats, may_widen: bool) -> Result<Self> {
        Self::infer(program, floats, None, if may_widen { 0 } else { STEPS.len() - 1 }, 0)
    }

    /// The ranges of the solutions that are as good as `optimum`.
    pub fn of_optimum(program: &Program, floats: &Floats, optimum: i64) -> Result<Self> {
        let worse = if let Goal::Minimize(_) = program.goal { optimum + 1 } else { optimum - 1 };
        Self::infer(program, floats, Some(worse), 0, 0)
    }

    fn infer(
        program: &Program,
        floats: &Floats,
        to_beat: Option<i64>,
        step: usize,
        largest: u64,
    ) -> Result<Self> {
        let (inferred, open, watched) = Default::default();
        let mut ranges = Self { inferred, open, watched, bounds: None, step, assumed: STEPS[step] };
        if program.variables.iter().all(|variable| is_bounded(&variable.domain)) {
            return Ok(ranges);
        }
        let (model, variables, _) = state(program, Settings { to_beat, ..Settings::default() })?;
        let bounds = model.bounds();
        for (index, variable) in program.variables.iter().enumerate() {
            let inferred = variables
                .get(index)
                .and_then(|it| bounds.get(it))
                .filter(|_| !is_bounded(&variable.domain));
            ranges.open.extend(inferred.is_some_and(|it| !is_bounded(it)).then_some(index));
            ranges.inferred.push(inferred.cloned());
        }
        let terms: Vec<_> = match program.goal {
            Goal::Minimize(term) | Goal::Maximize(term) => vec![term],
            Goal::Satisfy => {
                let outputs = program.outputs.iter().flat_map(|it| it.terms.to_vec());
                outputs.chain(floats.integers().map(Term::Variable)).collect()
            }
        };
        let shown = terms.into_iter().filter_map(|term| term.variable());
        ranges.watched = shown.filter(|index| ranges.open.binary_search(index).is_ok()).collect();

        // A value beyond the reach shows that solutions go on for ever, and so no range is enough.
        let ends = |&reach: &i64| program.goal != Goal::Satisfy || largest <= reach as u64;
        let enough = bounds.reach(0).filter(ends).and_then(|reach| {
            if ranges.watched.is_empty() { Some(reach) } else { bounds.reach(reach as u64) }
        });
        ranges.assumed = ranges.assumed.min(enough.unwrap_or(Domain::MAX));
        Ok(Self { bounds: Some(bounds), ..ranges })
    }

    /// The magnitude to which the [domains](Self::domains) are loosened for a person to read.
    pub fn slack(&self) -> i64 {
        if self.open.is_empty() { STEPS[1] } else { self.assumed }
    }

    /// The domains to search. With a `slack` they ignore what was inferred within that magnitude,
    /// which adds no solution: the constraints then do that work again, where an explanation or a
    /// trace can see it.
    pub fn domains(&self, program: &Program, slack: Option<i64>) -> Vec<Option<Domain>> {
        let domain = |inferred: &Domain, is_defined: bool| {
            // A function of other variables may take whatever value follows from theirs.
            let room = if is_defined { Domain::MAX } else { self.assumed };
            let beyond = |bound: i64| bound.max(0).saturating_add(room).min(Domain::MAX);
            let (min, max) = bounds_of(inferred).unwrap_or((1, 0));
            let (min, max) = (
                if min == i64::MIN { -beyond(-max) } else { min },
                if max == i64::MAX { beyond(min) } else { max },
            );
            Domain::from(slack.map_or(min..=max, |slack| min.min(-slack)..=max.max(slack)))
        };
        let pairs = self.inferred.iter().zip(&program.variables);
        pairs
            .map(|(inferred, variable)| Some(domain(inferred.as_ref()?, variable.defined)))
            .collect()
    }

    /// Whether the objective lacks a bound on its better side.
    pub fn is_unlimited(&self, goal: Goal) -> bool {
        let inferred = self.watched.first().and_then(|&index| self.inferred[index].as_ref());
        match goal {
            Goal::Minimize(_) => inferred.and_then(Domain::min) == Some(i64::MIN),
            Goal::Maximize(_) => inferred.and_then(Domain::max) == Some(i64::MAX),
            Goal::Satisfy => false,
        }
    }

    /// `largest` is the greatest magnitude of a [watched](Self::watched) variable in the solutions
    /// that count.
    pub fn verdict(&self, goal: Goal, best: Option<i64>, largest: u64) -> Verdict {
        let Some(bounds) = self.bounds.as_ref().filter(|_| !self.open.is_empty()) else {
            return Verdict::Proved;
        };
        let gain = best.map(|best| if let Goal::Minimize(_) = goal { -best } else { best });
        if !self.watched.is_empty() && bounds.reach(0).is_some_and(|reach| gain > Some(reach)) {
            Verdict::Unbounded
        } else if bounds.reach(largest).is_some_and(|reach| reach <= self.assumed) {
            Verdict::Proved
        } else {
            Verdict::Open
        }
    }

    /// Whether some range may yet be known to hold all solutions, given one as large as `largest`.
    pub fn may_hold_all(&self, largest: u64) -> bool {
        self.bounds.as_ref().is_some_and(|bounds| {
            bounds.reach(0).is_some_and(|reach| largest <= reach as u64)
                && bounds.reach(largest).is_some()
        })
    }

    /// The ranges for the next search, if there is one to make. To have to beat the `best`
    /// objective often bounds everything.
    pub fn widen(
        &self,
        program: &Program,
        floats: &Floats,
        best: Option<i64>,
        largest: u64,
    ) -> Result<Option<Self>> {
        let step = self.step + 1;
        let next = Self::infer(program, floats, best, step.min(STEPS.len() - 1), largest)?;
        Ok((step < STEPS.len() || next.open.is_empty()).then_some(next))
    }
}
