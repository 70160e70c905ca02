//! Finds the constraints behind the failures of a search, by walking back from each failure
//! through the prunings of the variables concerned.

use std::collections::HashMap;
use std::sync::Arc;

use crate::trace::{Cause, Event, Observer, Step};
use crate::{ConstraintId, IntVar, Model};

/// On a longer branch it gives up, so that memory stays bounded.
const MAX_ENTRIES: usize = 1 << 21;

/// Constraints that act as one, and their variables.
pub(super) struct Rule {
    pub constraints: Vec<ConstraintId>,
    pub scope: Vec<IntVar>,
}

/// A rule narrows a variable, or fails.
#[derive(Clone)]
pub(super) struct Inference {
    pub rule: Arc<Rule>,
    pub var: Option<IntVar>,
}

/// Whether a rule is derived, and its number.
type Key = (bool, usize);

struct Entry {
    inference: Inference,
    key: Key,
    depth: usize,
    is_blamed: bool,
}

/// A variable's places on the branch.
#[derive(Clone, Default)]
struct History {
    places: Vec<usize>,
    /// So many of them, from the first, are blamed already.
    blamed: usize,
}

#[derive(Default)]
pub(super) struct Blame {
    /// The prunings and failures of the current branch.
    branch: Vec<Entry>,
    histories: Vec<History>,
    rules: HashMap<Key, Arc<Rule>>,
    blamed: HashMap<Key, Arc<Rule>>,
}

impl Blame {
    /// Constraints that are enough for every failure seen, with repeats, unless it gave up.
    pub fn constraints(&self) -> Option<impl Iterator<Item = ConstraintId>> {
        let rules = self.blamed.values();
        (!self.is_done()).then(|| rules.flat_map(|rule| rule.constraints.iter().copied()))
    }

    /// After a failure without search: the inferences that led to it, and then the failure.
    pub fn inferences(self) -> Vec<Inference> {
        self.branch.into_iter().filter(|it| it.is_blamed).map(|it| it.inference).collect()
    }

    fn push(&mut self, step: &Step<'_>, cause: Cause<'_>, var: Option<IntVar>) {
        let key = match cause {
            Cause::Constraint(id) => (false, id.index()),
            Cause::Derived { id, .. } => (true, id),
            _ => return,
        };
        let rule = self
            .rules
            .entry(key)
            .or_insert_with(|| Rule::new(step.model, cause.constraints()).into());
        if let Some(var) = var {
            self.histories[var.index()].places.push(self.branch.len());
        }
        let inference = Inference { rule: Arc::clone(rule), var };
        self.branch.push(Entry { inference, key, depth: step.depth, is_blamed: false });
        if var.is_none() {
            self.blame(self.branch.len() - 1);
        }
    }

    fn blame(&mut self, failure: usize) {
        let mut pending = vec![failure];
        while let Some(place) = pending.pop() {
            let entry = &mut self.branch[place];
            entry.is_blamed = true;
            self.blamed.entry(entry.key).or_insert_with(|| Arc::clone(&entry.inference.rule));
            for var in &entry.inference.rule.scope {
                let History { places, blamed } = &mut self.histories[var.index()];
                while let Some(&earlier) = places.get(*blamed).filter(|&&it| it < place) {
                    pending.push(earlier);
                    *blamed += 1;
                }
            }
        }
    }

    fn undo_below(&mut self, depth: usize) {
        while let Some(entry) = self.branch.pop_if(|entry| entry.depth > depth) {
            if let Some(var) = entry.inference.var {
                let history = &mut self.histories[var.index()];
                history.places.pop();
                history.blamed = history.blamed.min(history.places.len());
            }
        }
    }
}

impl Rule {
    pub fn new(model: &Model, constraints: &[ConstraintId]) -> Self {
        Self { constraints: constraints.to_vec(), scope: model.scope_of(constraints) }
    }
}

impl Observer for Blame {
    fn observe(&mut self, step: &Step<'_>) {
        match step.event {
            Event::Start => self.histories = vec![History::default(); step.domains.len()],
            Event::Pruning { var, cause, .. } => self.push(step, cause, Some(var)),
            Event::Failure { cause } => self.push(step, cause, None),
            Event::Backtrack => self.undo_below(step.depth),
            _ => {}
        }
    }

    fn is_done(&self) -> bool {
        self.branch.len() >= MAX_ENTRIES
    }
}
