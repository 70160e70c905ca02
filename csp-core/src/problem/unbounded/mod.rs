//! Bounds for variables that were declared without any.
//!
//! This reasons with true infinities. Propagation from some huge range could not tell a bound of
//! the model from a trace of that range.

mod cases;
mod elimination;
mod global;
mod inference;
mod reach;
mod span;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::constraints::Rule;
use crate::problem::graph::Statement;
use crate::terms::Lineage;
use crate::{Domain, IntVar, Model};
use cases::Cases;
use inference::Inference;
use reach::Reach;
use span::is_open;

/// How often inequalities are added up. The bounds from one round give the next better ones.
const ELIMINATIONS: usize = 3;

/// What a model's constraints tell of its variables without bounds. See [`Model::bounds`].
#[derive(Clone, Debug)]
pub struct Bounds {
    model: Lineage,
    domains: Vec<Domain>,
    reach: Reach,
}

impl Bounds {
    /// A domain that holds the variable's value in every solution. An end that still has no bound
    /// is at that of `i64`. `None` if the variable is another model's.
    pub fn get(&self, var: IntVar) -> Option<&Domain> {
        self.domains.get(var.index()).filter(|_| self.model.has(var))
    }

    /// How far from zero the variables that still lack a bound have to be searched: if the model
    /// has a solution, it has one in which they all lie within this magnitude. That stays true if
    /// you also compare some of them with numbers of magnitude up to `known`.
    ///
    /// `None` if no such magnitude is known within [`Domain::MAX`], as when two of them are
    /// multiplied.
    pub fn reach(&self, known: u64) -> Option<i64> {
        self.reach.given(known)
    }
}

impl Model {
    /// Infers bounds for the variables whose domains extend to `i64::MIN` or `i64::MAX`, which here
    /// stand for "no bound". Such a model does not compile: state it again with the result.
    ///
    /// ```
    /// use csp_core::{Domain, Model, times};
    ///
    /// let mut model = Model::new();
    /// let [side, area] = model.int_vars(i64::MIN..=i64::MAX);
    /// model.post(times(side, side, area));
    /// model.post(area.at_most(50));
    /// assert_eq!(model.bounds().get(side), Some(&Domain::from(-7..=7)));
    /// ```
    pub fn bounds(&self) -> Bounds {
        let model = self.lineage().clone();
        // Compilation will refuse a model that has no flat form.
        let Some((statements, declared)) = self.flat() else {
            return Bounds { model, domains: self.domains().to_vec(), reach: Reach::NONE };
        };
        let mut inference = Inference {
            is_empty: false,
            domains: declared.clone(),
            improvements: vec![0; declared.len()],
            watchers: vec![Vec::new(); declared.len()],
            pending: BTreeSet::new(),
        };
        let constraints = Vec::from_iter(&statements);
        // A Boolean that switches a condition on such a variable is worth fixing too.
        let mut is_watched: Vec<_> = declared.iter().map(is_open).collect();
        for constraint in constraints.iter().filter(|it| matches!(it.rule, Rule::Reified(..))) {
            if constraint.slots().any(|var| is_open(&declared[var.index()])) {
                constraint.operands[1].terms.iter().for_each(|it| is_watched[it.1.index()] = true);
            }
        }
        for (sum, _) in constraints.iter().filter_map(|it| it.comparison()) {
            if let [(_, one), (_, other)] = sum.terms[..]
                && declared[one.index()].len().max(declared[other.index()].len()) <= 2
            {
                let is_either = is_watched[one.index()] || is_watched[other.index()];
                (is_watched[one.index()], is_watched[other.index()]) = (is_either, is_either);
            }
        }
        let cases = Cases::find(&constraints, &declared);
        let scopes = constraints.iter().map(|it| Vec::from_iter(it.slots()));
        for (index, scope) in scopes.chain(cases.iter().map(|it| it.slots().collect())).enumerate()
        {
            let entry = (scope.len(), index);
            for var in scope.into_iter().filter(|var| is_watched[var.index()]) {
                inference.watchers[var.index()].push(entry);
                inference.pending.insert(entry);
            }
        }
        inference.settle(&constraints, &cases);
        for _ in 0..ELIMINATIONS {
            inference.eliminate(&constraints);
            if inference.pending.is_empty() {
                break;
            }
            inference.settle(&constraints, &cases);
        }
        let mut domains = inference.domains;
        if inference.is_empty || self.domains().iter().any(Domain::is_empty) {
            domains.fill(Domain::default());
        }
        let reach = Reach::of(&constraints, &domains);
        domains.truncate(self.domains().len());
        Bounds { model, reach, domains }
    }
}

impl Inference {
    fn settle(&mut self, constraints: &[&Statement], cases: &[Cases]) {
        while let Some((_, index)) = self.pending.pop_first() {
            match constraints.get(index) {
                Some(constraint) => self.apply(constraint),
                None => self.apply_cases(&cases[index - constraints.len()]),
            }
        }
    }
}
