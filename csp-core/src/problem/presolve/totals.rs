//! Joins an all-different with a sum over the same variables. Together they rule out far more than
//! each alone: three different digits that add up to 7 are 1, 2 and 4.

use std::sync::Arc;

use smallvec::SmallVec;

use super::implied::is_plain_sum;
use super::lower::compiled;
use crate::Domain;
use crate::constraints::all_different::total::{DistinctTotal, MOST_VALUES};
use crate::constraints::linear::Linear;
use crate::constraints::{Form, Scope};
use crate::kernel::Var;
use crate::problem::Compiled;
use crate::terms::{Map, Sorting};

type Vars = SmallVec<[Var; MOST_VALUES]>;

pub(crate) fn joined(constraints: &[Compiled], domains: &[Domain]) -> Vec<Compiled> {
    let mut groups = Map::<Vars, _>::default();
    for constraint in constraints {
        if let Form::AllDifferent(views) = &constraint.form
            && views.len() < MOST_VALUES
        {
            let mut open: Scope = views.iter().copied().filter(|it| it.var != Var::ZERO).collect();
            open.order();
            groups.insert(open.iter().map(|view| view.var).collect(), (open, constraint));
        }
    }
    if groups.is_empty() {
        return Vec::new();
    }
    let join = |sum: &Compiled| {
        let Form::Linear(linear) = &sum.form else { return None };
        let vars: Vars = is_plain_sum(linear).then(|| linear.vars().collect())?;
        let (views, group) = groups.get(&vars)?;
        let form = Form::Global(Arc::new(rule(linear, views, domains)?), views.clone());
        let origins = sum.origins.iter().chain(&group.origins).copied();
        Some(Compiled { is_implied: true, ..compiled(form, origins) })
    };
    constraints.iter().filter_map(join).collect()
}

/// If the equation gives the total of the views, and those have few values but some to spare.
fn rule(linear: &Linear, views: &Scope, domains: &[Domain]) -> Option<DistinctTotal> {
    let mut signs = views.iter().zip(&linear.terms).map(|(view, it)| view.negated != (it.0 < 0));
    let is_negated = signs.next()?;
    signs.all(|it| it == is_negated).then_some(())?;
    let offsets: i128 = views.iter().map(|view| i128::from(view.offset)).sum();
    let total = offsets + if is_negated { -linear.rhs } else { linear.rhs };

    let domains = views.iter().map(|view| view.outer_domain(&domains[view.var.index()]));
    let domains: SmallVec<[_; MOST_VALUES]> = domains.collect();
    let base = domains.iter().filter_map(|domain| domain.min()).min()?;
    let mut values = 0u64;
    for value in domains.iter().flat_map(|domain| domain.iter()) {
        values |= 1u64.checked_shl(value.abs_diff(base).try_into().ok()?)?;
    }
    let is_worthwhile = (views.len() + 1..=MOST_VALUES).contains(&(values.count_ones() as usize));
    is_worthwhile.then(|| DistinctTotal::new(base, values, views.len(), total))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::{Constraint, Domain, IntVar, Model, all_different, sum};

    #[test]
    fn a_run_keeps_only_the_digits_of_its_total() {
        let mut model = Model::new();
        let [a, b, partner, d] = model.int_vars(1..=9);
        // This makes `d` a negated view.
        model.post((partner + d).equals(10));
        [(a, b), (a, d), (b, d)].into_iter().for_each(|(x, y)| _ = model.post(x.differs_from(y)));
        model.post((a + b + d).equals(7));
        let domains = model.compile().unwrap().solver().propagate().value;
        assert_eq!([&domains[a], &domains[d]], [&Domain::from([1, 2, 4]); 2]);
    }

    #[test]
    fn no_solution_is_lost() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            let mut model = Model::new();
            let vars: [_; 4] = model.int_vars(-2..=2);
            let views = vars.map(|var| [1, -1][rng.usize(..2)] * var + rng.i64(-1..=1));
            let mut constraints: Vec<Constraint> = match rng.bool() {
                true => vec![all_different(&views)],
                false => (0..4)
                    .flat_map(|a| (0..a).map(move |b| (a, b)))
                    .map(|(a, b)| views[a].clone().differs_from(&views[b]).into())
                    .collect(),
            };
            let total = if rng.u32(..4) == 0 { sum(vars) } else { sum(&views) };
            constraints.push(total.equals(rng.i64(-4..=4)).into());
            constraints.iter().for_each(|constraint| _ = model.post(constraint.clone()));
            let holds = |code: &i64| {
                let value = |var: IntVar| code / 5i64.pow(var.index() as u32) % 5 - 2;
                constraints.iter().all(|constraint| constraint.is_satisfied(value))
            };
            let problem = model.compile().unwrap();
            let found = problem.solver().engine(crate::Engine::Event).unwrap().count().value;
            assert_eq!(found, (0..625).filter(holds).count() as u64, "{constraints:?}");
        }
    }
}
