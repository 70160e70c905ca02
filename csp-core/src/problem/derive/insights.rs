//! What a person can see in a few rules together. Search wants only what prunes early. A person wants
//! whatever is short, as the right total may be the only way on.

use super::combinations::Search;
use super::equation::{Equation, minimal};
use super::houses::Houses;
use super::overlaps;
use super::sums::{MAX_COMBINED, equations, in_runs};
use crate::constraints::Form;
use crate::problem::Compiled;
use crate::terms::Sorting;
use crate::{ConstraintId, Domain};

/// A count of Booleans is taken in by its outline on the board, and so may be longer than a sum.
const LONGEST_COUNT: usize = 32;
/// Nobody adds up more rules than this.
const MOST_SOURCES: usize = 16;

/// Constraints that follow from the `origins` alone. An equation comes first.
pub(crate) struct Insight {
    pub forms: Vec<Form>,
    /// The most telling come first. There may be repeats.
    pub origins: Vec<ConstraintId>,
}

/// For a problem whose domains presolve has not narrowed.
pub(crate) fn insights(constraints: &[Compiled], domains: &[Domain]) -> Vec<Insight> {
    let insight = |forms, sources: &[u32]| {
        let origins = sources.iter().flat_map(|&it| &constraints[it as usize].origins);
        Insight { forms, origins: origins.copied().collect() }
    };
    let mut houses = Houses::new(constraints, domains);
    let [sums, counts] = [false, true].map(|it| equations(constraints, domains, &mut houses, it));
    let permutations = houses.houses.iter().filter(|it| it.is_permutation());
    let totals = Vec::from_iter(permutations.map(Equation::of_permutation));
    let mut combined = Search::new(&[], &counts, houses.cell_count(), LONGEST_COUNT).run();
    if !sums.is_empty() {
        combined.extend(Search::new(&sums, &totals, houses.cell_count(), MAX_COMBINED).run());
    }
    combined.retain(|it| it.sources.len() <= MOST_SOURCES);
    combined.order_by_key(|it| it.terms.len() + it.sources.len());

    let overlaps = overlaps::derive(&houses);
    let mut all = Vec::from_iter(overlaps.iter().map(|it| insight(vec![it.form()], &it.sources)));
    for equation in &sums {
        let sum = in_runs(equation, None, &houses);
        all.extend(Some(insight(sum.forms(), &sum.all_sources)).filter(|it| !it.forms.is_empty()));
    }
    for equation in minimal(combined.into_iter(), usize::MAX, |_| true) {
        let sum = in_runs(&equation, None, &houses);
        let forms = [vec![Form::Linear(equation.linear(&houses))], sum.forms()].concat();
        all.push(insight(forms, &sum.all_sources));
    }
    all
}
