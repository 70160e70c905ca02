//! Finding cores, and giving them their variables.

use super::{Learner, Specialist, State};
use crate::constraints::linear::{self, Linear};
use crate::kernel::{Literal, NoHook, Store, Var, View};
use crate::learn::cores::{Core, Cores};
use crate::method::Question;
use crate::problem::Costs;
use crate::terms::{Relation, Stopped};

/// With a penalty or an objective of greater magnitude, the totals of cores could overflow.
const MAX_MAGNITUDE: u64 = 1 << 48;

struct Seeking {
    cores: Cores,
    objective: View,
    /// Whether no other method is there to find a first solution.
    is_alone: bool,
}

impl Learner {
    /// Takes the objective apart, at the root. It fails if that is no sum of penalties.
    pub fn add_cores(&mut self, question: &Question, objective: View) -> Result<(), Stopped> {
        let (problem, is_alone) = (question.problem, question.forced.is_some());
        self.meter().reserve(Costs::bytes(problem))?;
        let store = &mut self.deducer.network.store;
        let costs = problem.costs(objective, &|var| store.bounds(var));
        let views = costs.terms.iter().map(|it| it.1.into()).chain([objective]);
        let mut ends = views.flat_map(|view: View| <[i64; 2]>::from(store.bounds(view)));
        let fits = costs.terms.len() > 2 && ends.all(|it| it.unsigned_abs() < MAX_MAGNITUDE);
        let cores = fits.then(|| Cores::new(&costs, store)).ok_or(Stopped)?;
        self.specialist = Some(Box::new(Seeking { cores, objective, is_alone }));
        Ok(())
    }
}

impl Specialist for Seeking {
    /// It leaves the step to the learner only if every assumption holds, and there are no more to make.
    fn step(&mut self, learner: &mut Learner) -> Result<bool, Stopped> {
        if learner.decisions.is_empty() && self.harden(learner)? {
            return Ok(true);
        }
        let (store, depth) = (&mut learner.deducer.network.store, learner.decisions.len());
        let has_solution = learner.task.objective.as_ref().is_some_and(|it| it.1.cost().is_some());
        match self.cores.next(depth, store) {
            None if self.cores.should_complete(self.is_alone && !has_solution) => return Ok(false),
            None => self.note_none(learner),
            Some(assumption) if store.truth(assumption).is_none() => {
                learner.branch(assumption.into(), &mut NoHook)
            }
            Some(broken) => self.note_core(broken, learner),
        }
        .map(|()| true)
    }

    fn bound(&self, store: &Store) -> Option<f64> {
        Some(self.cores.bound(store) as f64)
    }

    /// Under a raised bound on the objective, all penalties together would make a core.
    fn shunned(&self) -> Option<Var> {
        Some(self.objective.var)
    }
}

impl Seeking {
    /// At the root, limits each penalty to what the bound leaves room for. Tells whether that did anything.
    fn harden(&self, learner: &mut Learner) -> Result<bool, Stopped> {
        let (bound, most) =
            (self.cores.bound(learner.store()), learner.store().max(self.objective));
        if bound > most.into() {
            learner.state = State::Exhausted;
            return Ok(true);
        }
        learner.raise_floor(bound.max(i64::MIN.into()) as i64);
        let limits = self.cores.limits(i128::from(most) - bound, learner.store());
        if limits.is_empty() {
            return Ok(false);
        }
        let result = limits.into_iter().try_for_each(|it| learner.deducer.choose(it));
        learner.settle(result, &mut NoHook).map(|()| true)
    }

    fn note_core(&mut self, broken: Literal, learner: &mut Learner) -> Result<(), Stopped> {
        let Learner { deducer, analysis, .. } = learner;
        deducer.conflict = Vec::from_iter(deducer.store().fact(!broken));
        analysis.reserve(&mut deducer.network.store).map_err(|_| Stopped)?;
        let choices = analysis.choices(deducer);
        let depths =
            Vec::from_iter(choices.into_iter().map(|it| deducer.level_of(it) as usize - 1));
        // An argument that a limit cut short has shown nothing.
        learner.meter().check()?;
        learner.backtrack(0, &mut NoHook);
        self.cores.note_core(&depths, &mut learner.deducer.network.store);
        Ok(())
    }

    fn note_none(&mut self, learner: &mut Learner) -> Result<(), Stopped> {
        learner.backtrack(0, &mut NoHook);
        let network = &mut learner.deducer.network;
        if !self.cores.note_none(&mut network.store) {
            return Ok(());
        }
        let room = i128::from(network.store.max(self.objective)) - self.cores.bound(&network.store);
        let mut excesses = Vec::new();
        network.extend(|installer| {
            for Core { weight, views, least } in &self.cores.gathered {
                let greatest: i128 =
                    views.iter().map(|&it| i128::from(installer.store.max(it))).sum();
                let most =
                    (greatest - least).min(room / weight).clamp(0, crate::Domain::MAX.into());
                let excess = View::from(installer.store.new_var(most as i64));
                let terms = views.iter().map(|&it| (1, it)).chain([(-1, excess)]);
                let terms = Linear::of_views(terms, Relation::AtMost).terms;
                linear::install(&Linear::new(terms, Relation::Equal, *least), installer);
                excesses.push(excess);
            }
        });
        self.cores.add_penalties(excesses, &mut network.store);
        learner.deducer.atoms.extend(&learner.deducer.network.store);
        let work = learner.deducer.network.size();
        learner.meter().spend(work)?;
        learner.settle(Ok(()), &mut NoHook)
    }
}
