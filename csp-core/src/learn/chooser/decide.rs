//! The next decision of a run.

use super::{Aims, Chooser, Witness};
use crate::ValueChoice;
use crate::branching::decide;
use crate::kernel::{Comparison, Decision, Store, Var, View};
use crate::learn::advisor::{Advisor, Branching};
use crate::learn::deducer::Deducer;
use crate::learn::guide::Following;
use crate::learn::styles::Style;
use crate::terms::Rng;

impl Chooser {
    /// The next decision after so many, unless every variable is fixed.
    pub fn choose(
        &mut self,
        deducer: &mut Deducer,
        mut advisor: Option<&mut (dyn Advisor + '_)>,
        depth: u32,
    ) -> Option<Decision> {
        self.guide.iter_mut().for_each(|guide| guide.arrive(depth));
        let decision = (self.pursue_aim(deducer.store()))
            .or_else(|| self.follow(deducer, depth))
            .or_else(|| self.keep(&mut deducer.network.store));
        let passed = deducer.store().cell(self.cursors.neighbourhood) as usize;
        self.is_keeping =
            decision.is_some() && self.neighbourhood.as_ref().is_some_and(|it| passed < it.kept);
        decision
            .or_else(|| self.round(advisor.as_deref_mut()?, &mut deducer.network.store))
            .or_else(|| self.choose_freely(deducer, advisor.as_deref()))
    }

    /// By activity, or else in the order of the variables.
    fn choose_freely(
        &mut self,
        deducer: &mut Deducer,
        advisor: Option<&dyn Advisor>,
    ) -> Option<Decision> {
        // The value that this run prefers to the target.
        let leaning = |var| match self.styles.current() {
            Style::Fullest if !self.has_solution => self.fullest.targets.of(var),
            _ => advisor?.value(var),
        };
        if let Some(atom) = deducer.activity.best(&deducer.atoms) {
            let literal = deducer.atoms.literal(atom);
            let target = leaning(literal.var).or_else(|| self.targets.of(literal.var));
            let is_wanted = target.is_none_or(|value| literal.allows(value));
            return Some(if is_wanted { literal } else { !literal }.into());
        }
        let store = &mut deducer.network.store;
        let view = self.first_open(store)?;
        let is_objective = self.objective.as_ref().is_some_and(|it| it.0 == view);
        let mut targets = leaning(view.var).into_iter().chain(self.targets.of(view.var));
        match targets.find(|&it| !is_objective && store.contains(view.var, it)) {
            Some(value) => Some(Decision::new(view.var, Comparison::Equal, value)),
            None => Some(least(view, store, &mut self.rng)),
        }
    }

    /// A step away from a fractional value of the relaxation.
    fn round(&self, advisor: &mut dyn Advisor, store: &mut Store) -> Option<Decision> {
        let branching = match self.styles.current() {
            Style::Activity => return None,
            Style::Dive => Branching::Dive,
            _ => Branching::Pseudocosts,
        };
        advisor.choose(branching, &|var| self.targets.of(var), store).map(Into::into)
    }

    fn pursue_aim(&self, store: &Store) -> Option<Decision> {
        let &(objective, _) = self.objective.as_ref().filter(|_| self.aims != Aims::default())?;
        let (min, max) = store.bounds(objective);
        let aim = [self.aims.to_beat_witness, self.aims.to_gain_more]
            .into_iter()
            .flatten()
            .find(|aim| (min..max).contains(aim))?;
        Some(Decision::new(objective, Comparison::AtMost, aim))
    }

    pub(super) fn following(&self) -> Following {
        match (self.styles.current(), self.witness) {
            (Style::Given, _) => Following::All,
            (_, Witness::Final) => Following::AlongWitness,
            _ => Following::None,
        }
    }

    fn follow(&mut self, deducer: &mut Deducer, depth: u32) -> Option<Decision> {
        let place = (depth, self.following());
        self.guide.as_mut()?.choose(&mut deducer.network, place, |var| self.targets.of(var))
    }

    /// The next of the hints, or of the neighbourhood's wishes, that is still open.
    fn keep(&mut self, store: &mut Store) -> Option<Decision> {
        let kept = match self.styles.current() {
            Style::Neighbourhood => &self.neighbourhood.as_ref()?.wishes,
            Style::Hint if !self.has_solution => &self.hints,
            _ => return None,
        };
        let cursor = self.cursors.neighbourhood;
        let passed = store.cell(cursor) as usize;
        let more = kept.get(passed..)?.iter().take_while(|&&it| store.truth(it).is_some()).count();
        if more > 0 {
            store.set_cell(cursor, (passed + more) as i64);
        }
        kept.get(passed + more).map(|&literal| literal.into())
    }

    /// For when no conflict has a say: the first open variable, with the objective last.
    fn first_open(&self, store: &mut Store) -> Option<View> {
        let (cursor, objective) = (self.cursors.any, self.objective.as_ref().map(|it| it.0));
        let is_open = |&var: &Var| !store.is_fixed(var) && objective.is_none_or(|it| it.var != var);
        let passed = store.cell(cursor) as usize;
        let Some(more) = self.vars[passed..].iter().position(is_open) else {
            return objective.filter(|&it| !store.is_fixed(it));
        };
        store.set_cell(cursor, (passed + more) as i64);
        Some(self.vars[passed + more].into())
    }
}

/// A step towards the view's least value. A bound makes more general nogoods than a value.
fn least(view: View, store: &Store, rng: &mut Rng) -> Decision {
    let decision = decide(ValueChoice::Auto, view, store, rng);
    let is_least = decision.comparison == Comparison::Equal && decision.value == store.min(view);
    if is_least { Decision { comparison: Comparison::AtMost, ..decision } } else { decision }
}
