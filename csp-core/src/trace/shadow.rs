//! The domains of the model's own variables, kept beside the engine's.

use crate::{Domain, IntVar};

pub(super) struct Shadow {
    pub domains: Vec<Domain>,
    /// By variable: the level at which it was last saved. Once a level is enough.
    saved_at: Vec<usize>,
    trail: Vec<(IntVar, Domain, usize)>,
    /// The length of the trail when each level was opened. From the first decision on there is one
    /// more than the depth, which a new start undoes.
    levels: Vec<usize>,
    has_started: bool,
}

impl Shadow {
    pub fn new(domains: &[Domain]) -> Self {
        let saved_at = vec![0; domains.len()];
        Self {
            domains: domains.to_vec(),
            saved_at,
            trail: Vec::new(),
            levels: Vec::new(),
            has_started: false,
        }
    }

    /// Undoes everything from the first decision on, and tells whether this is the first start.
    pub fn start(&mut self) -> bool {
        self.set_levels(0);
        !std::mem::replace(&mut self.has_started, true)
    }

    pub fn depth(&self) -> usize {
        self.levels.len().saturating_sub(1)
    }

    pub fn set_depth(&mut self, depth: usize) {
        self.set_levels(depth + 1);
    }

    /// Keeps only the `allowed` values of a variable, and gives the others.
    pub fn narrow(&mut self, var: IntVar, allowed: &Domain) -> Domain {
        let domain = &mut self.domains[var.index()];
        let removed = domain.difference(allowed);
        if !removed.is_empty() {
            let before = std::mem::replace(domain, domain.intersection(allowed));
            let saved_at = std::mem::replace(&mut self.saved_at[var.index()], self.levels.len());
            if saved_at != self.levels.len() {
                self.trail.push((var, before, saved_at));
            }
        }
        removed
    }

    /// Opens levels, or undoes and closes them, until there are `count`.
    fn set_levels(&mut self, count: usize) {
        if let Some(&length) = self.levels.get(count) {
            for (var, domain, saved_at) in self.trail.drain(length..).rev() {
                (self.domains[var.index()], self.saved_at[var.index()]) = (domain, saved_at);
            }
        }
        self.levels.resize(count, self.trail.len());
    }
}
