//! Solves dense systems of equations in integers. Bounds say almost nothing of those until nearly
//! all variables are fixed, though their solutions are few and lie far apart.

mod basis;
mod points;

use self::basis::Lattice;
use crate::Domain;
use crate::constraints::linear::Linear;
use crate::constraints::{Form, table};
use crate::kernel::Var;
use crate::problem::Compiled;
use crate::problem::systems::{System, connected};
use crate::terms::{Map, Relation};

/// Beyond this, reducing the basis alone would spend the effort.
const MAX_VARS: usize = 48;
/// Within this, floating point holds every value with digits to spare.
const MAX_VALUE: i64 = 1 << 30;
/// A system is dense if its equations have at least one in so many of its variables, on average.
const SPARSEST: usize = 2;
/// With more solutions than this, search finds them easily enough.
const MAX_SOLUTIONS: usize = 1 << 10;
/// Multiplications, for all systems together: some 10 ms.
const EFFORT: usize = 1 << 23;

/// For each system that it can solve, a table of the solutions.
pub(super) fn derive(constraints: &[Compiled], domains: &[Domain]) -> Vec<Compiled> {
    let equations = constraints.iter().filter_map(|constraint| match &constraint.form {
        Form::Linear(it) if it.relation == Relation::Equal && it.terms.len() > 2 => {
            Some((it, constraint))
        }
        _ => None,
    });
    let is_small = |var: Var| {
        let (min, max) = domains[var.index()].bounds();
        -MAX_VALUE <= min && max <= MAX_VALUE
    };
    let weighted = equations.filter(|it| !it.0.is_unit() && it.0.vars().all(is_small));
    let mut weighted = Vec::from_iter(weighted);
    let mut uses = Map::<Var, u32>::default();
    weighted.iter().flat_map(|it| it.0.vars()).for_each(|var| *uses.entry(var).or_default() += 1);
    // One with two variables to itself says little of the others, and multiplies the solutions.
    weighted.retain(|it| it.0.vars().filter(|var| uses[var] == 1).count() < 2);

    let (mut tables, mut effort_left) = (Vec::new(), EFFORT);
    for system in connected(weighted, |it| it.0.vars().collect()).iter().filter(|it| is_dense(it)) {
        let domains = Vec::from_iter(system.vars.iter().map(|var| &domains[var.index()]));
        let bounds = Vec::from_iter(domains.iter().map(|it| it.bounds()));
        // So that a hard system leaves something for the next.
        let allowed = effort_left / 2;
        let mut lattice = Lattice::new(&bounds, allowed);
        tables.extend(solve(system, &domains, &mut lattice));
        effort_left -= allowed - lattice.effort_left;
    }
    tables
}

type Equations<'a> = System<(&'a Linear, &'a Compiled)>;

fn is_dense(System { items, vars }: &Equations) -> bool {
    let terms: usize = items.iter().map(|it| it.0.terms.len()).sum();
    items.len() > 1 && vars.len() <= MAX_VARS && SPARSEST * terms >= items.len() * vars.len()
}

fn solve(
    System { items, vars }: &Equations,
    domains: &[&Domain],
    lattice: &mut Lattice,
) -> Option<Compiled> {
    let mut is_solvable = true;
    for (linear, _) in items {
        let mut coefficients = vec![0; vars.len()];
        for &(coefficient, var) in &linear.terms {
            coefficients[vars.get_index_of(&var)?] = coefficient.into();
        }
        is_solvable = is_solvable && lattice.restrict(&coefficients, linear.rhs)?;
    }
    let rows =
        if is_solvable { points::within(lattice, domains, MAX_SOLUTIONS)? } else { Vec::new() };
    let form = Form::Global(
        table::of_rows(vars.len(), rows),
        vars.iter().map(|&var| var.into()).collect(),
    );
    Some(Compiled::implied(form, items.iter().map(|it| it.1)))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::testing::seeds;
    use crate::{Expr, IntVar, Model, sum};

    #[test]
    fn the_table_has_just_the_solutions() {
        let (mut listed, mut solvable) = (0, 0);
        for mut rng in seeds(150).map(Rng::with_seed) {
            let mut model = Model::new();
            let vars = [(); 5].map(|()| model.int_var(-rng.i64(0..=2)..=rng.i64(1..=3)));
            let size = [3, 30, 100_000][rng.usize(..3)];
            for _ in 0..rng.u32(2..=5) {
                let weights = vars.map(|_| rng.i64(2..=size) * if rng.bool() { 1 } else { -1 });
                let total = weights[0] + weights[2] + rng.i64(0..12) / 11;
                model.post(
                    sum(vars.iter().zip(weights).map(|(&var, weight)| weight * var)).equals(total),
                );
            }
            let problem = model.compile_with(&[], None).unwrap();
            let [table] = &super::derive(&problem.constraints, &problem.domains)[..] else {
                continue;
            };
            listed += 1;
            for code in 0..6_i64.pow(5) {
                let values = Vec::from_iter(
                    [0].into_iter().chain((0..5).map(|at| code / 6_i64.pow(at) % 6 - 2)),
                );
                if problem
                    .domains
                    .iter()
                    .zip(&values)
                    .all(|(domain, &value)| domain.contains(value))
                {
                    let mut sources = problem
                        .constraints
                        .iter()
                        .filter(|it| table.origins.contains(&it.origins[0]));
                    let holds = sources.all(|it| it.form.is_satisfied(&values));
                    assert_eq!(table.form.is_satisfied(&values), holds, "{values:?} in {model}");
                    solvable += u32::from(holds);
                }
            }
        }
        assert!(listed > 100 && solvable > 50, "{listed} tables with {solvable} rows");
    }

    #[test]
    fn a_wide_system_with_a_few_free_variables_needs_no_search() {
        for mut rng in seeds(10).map(Rng::with_seed) {
            let mut model = Model::new();
            let vars: [IntVar; 16] = model.int_vars(0..=1000);
            let values = vars.map(|_| rng.i64(0..=1000));
            // Neither a system with many solutions nor a cost is in the way.
            let [a, b, c, d, e, cost, extra] = model.int_vars(0..=9000);
            model.post((2 * a + 3 * b + 5 * c + 7 * d + e).equals(9000));
            model.post((3 * a + 2 * b + 4 * c + 5 * d + 2 * e).equals(9000));
            model.post(cost.equals(2 * extra + 7 * vars[0]));
            for _ in 0..12 {
                let total: Expr = vars.iter().map(|&var| rng.i64(-20..=20) * var).sum();
                model.post(
                    total.clone().equals(total.evaluate(|var| values[var.index()]).unwrap() as i64),
                );
            }
            let domains = model.compile().unwrap().solver().propagate().value;
            assert_eq!(vars.map(|var| domains[var].value()), values.map(Some));
        }
    }
}
