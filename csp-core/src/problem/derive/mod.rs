//! What follows from several constraints together, and only speeds up search. It is worked out when
//! a method first asks for it, with a budget that is about linear.

mod combinations;
mod equation;
mod houses;
mod insights;
mod lattice;
mod overlaps;
mod parities;
mod sums;

#[cfg(test)]
mod tests;

use self::houses::Houses;
pub(crate) use self::insights::insights;
pub(crate) use self::overlaps::Overlap;
pub(crate) use self::sums::{Run, SumOfRuns};
use super::Compiled;
use super::presolve::elimination;
use crate::Domain;
use crate::constraints::Form;
use crate::constraints::clause::system::Matrix;

/// Systems of parities and of equations, each as one constraint.
pub(crate) struct Solved(Vec<Compiled>);

impl Solved {
    pub(super) fn new(constraints: &[Compiled], domains: &[Domain]) -> Self {
        let mut all = parities::derive(constraints, domains);
        all.extend(lattice::derive(constraints, domains));
        Self(all)
    }

    /// Those that leave few solutions, and so repay a method that cannot skip them while they are idle.
    pub fn tight(&self) -> impl Iterator<Item = &Compiled> + Clone {
        let is_loose = |it: &Compiled| matches!(&it.form, Form::Global(rule, _) if rule.downcast().is_some_and(Matrix::is_loose));
        self.0.iter().filter(move |it| !is_loose(it))
    }
}

/// What all-differents imply with sums and with each other. Each method makes its own use of it.
#[derive(Default)]
pub(crate) struct Derived {
    pub sums: Vec<SumOfRuns>,
    pub overlaps: Vec<Overlap>,
}

impl Derived {
    pub(super) fn new(constraints: &[Compiled], domains: &[Domain]) -> Self {
        let mut houses = Houses::new(constraints, domains);
        if houses.houses.is_empty() {
            return Self::default();
        }
        let sums = sums::derive(constraints, domains, &mut houses);
        Self { sums, overlaps: overlaps::derive(&houses) }
    }

    /// All that is derived, for the methods that run propagators.
    pub(super) fn constraints(&self, given: &[Compiled], solved: &Solved) -> Vec<Compiled> {
        let implied = |form, sources: &[u32]| {
            Compiled::implied(form, sources.iter().map(|&it| &given[it as usize]))
        };
        let mut all = elimination::equations(given);
        all.extend(solved.0.iter().cloned());
        for sum in &self.sums {
            all.extend(sum.linear.clone().map(|it| implied(Form::Linear(it), &sum.sources)));
            all.extend(sum.forms().into_iter().map(|form| implied(form, &sum.all_sources)));
        }
        all.extend(self.overlaps.iter().map(|it| implied(it.form(), &it.sources)));
        all
    }
}
