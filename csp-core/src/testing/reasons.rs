//! Every reason held when it was given, and no solution has its facts without its claim.

use super::instance::Instance;
use crate::Problem;
use crate::kernel::{Cause, Fact, Literal, Network, Position, Sense};

/// How many reasons have been checked, and how many of those the propagators gave themselves.
#[derive(Default)]
pub(super) struct Tally {
    pub all: u64,
    pub own: u64,
}

pub(super) struct Judge {
    /// The instance's solutions, with a value for each `Var`.
    solutions: Vec<Vec<i64>>,
}

/// A solution of the model, with a value for each `Var`.
pub(crate) fn completed(problem: &Problem, solution: &[i64]) -> Vec<i64> {
    let mut values = vec![0; problem.own_vars().len() + 1];
    for (view, &value) in problem.views.iter().zip(solution) {
        values[view.var.index()] = view.inner(value);
    }
    let hidden = problem.hidden.iter().map(|&slot| problem.expr_in(slot));
    values.extend(hidden.map(|it| it.evaluate(|var| solution[var.index()]).unwrap() as i64));
    values
}

impl Judge {
    pub fn new(instance: &Instance) -> Self {
        let complete = |solution: &Vec<i64>| completed(&instance.problem, solution);
        Self { solutions: instance.solutions.iter().map(complete).collect() }
    }

    /// Judges the entries of the log from `start` on, and the failure that ended them if one did.
    pub fn check(&self, network: &mut Network, start: Position, tally: &mut Tally) {
        for position in start..network.store.log.len() {
            let entry = *network.store.log.entry(position);
            let mut claims = vec![entry.literal];
            if matches!(entry.literal.sense, Sense::AtLeast | Sense::AtMost) {
                // Search may need less than all of a bound.
                let step = if entry.literal.value > entry.other { 1 } else { -1 };
                claims.push(Literal { value: entry.other + step, ..entry.literal });
                claims.push(Literal::different(entry.literal.var, entry.literal.value - step));
            }
            for claim in claims {
                let is_here = network.store.truth(claim) == Some(true);
                let fact = is_here.then(|| network.store.fact(claim)).flatten();
                if let Some(fact) = fact.filter(|fact| fact.position == position) {
                    self.check_one(network, entry.cause, Some(fact), tally);
                }
            }
        }
        if let Some(id) = network.culprit.take() {
            self.check_one(network, Cause::Filter(id), None, tally);
        }
    }

    fn check_one(
        &self,
        network: &mut Network,
        cause: Cause,
        claim: Option<Fact>,
        tally: &mut Tally,
    ) {
        let mut facts = Vec::new();
        match cause {
            Cause::Choice => return,
            Cause::Filter(id) => {
                tally.own += u64::from(network.explain(id, claim, &mut facts));
                tally.all += 1;
            }
            _ => network.store.explain_entailed(claim.unwrap(), &mut facts),
        }
        let log = &network.store.log;
        for fact in &facts {
            let is_earlier = fact.position < claim.map_or(log.len(), |claim| claim.position);
            let entry = log.entry(fact.position).literal;
            assert!(
                is_earlier && entry.implies(fact.literal),
                "{fact:?} did not hold for {claim:?}"
            );
        }
        let holds = |fact: &Fact, values: &[i64]| {
            let (entry, value) = (log.entry(fact.position), values[fact.literal.var.index()]);
            let is_in_gap = entry.is_gap() && (entry.literal.value..=entry.other).contains(&value);
            fact.literal.allows(value) && !is_in_gap
        };
        for values in &self.solutions {
            let is_sound = claim.is_some_and(|claim| holds(&claim, values))
                || !facts.iter().all(|fact| holds(fact, values));
            assert!(is_sound, "a false reason: {facts:?} for {claim:?}, in spite of {values:?}");
        }
    }
}
