//! The linear relaxation of an instance, and the methods that only optimise, beside brute force.

use fastrand::Rng;

use super::completed;
use super::instance::Instance;
use crate::constraints::Column;
use crate::kernel::{Var, View};
use crate::problem::relaxation::{Knowledge, Program, Solved};
use crate::{Engine, Expr, Problem, sum};

/// So many solutions of an instance are tried in its relaxation.
const SOLUTIONS: usize = 6;

/// Knows only the compiled domains.
pub(crate) struct Declared<'a>(pub &'a Problem);

impl Knowledge for Declared<'_> {
    fn bounds(&self, var: Var) -> (i64, i64) {
        self.0.domains[var.index()].bounds()
    }

    fn bounds_if(&mut self, _: View, var: Var) -> Option<(i64, i64)> {
        Some(self.bounds(var))
    }
}

/// No row, and no cut that an objective leads to, rules out one of these solutions. Tells whether
/// there was a cut.
pub(crate) fn check_relaxation<'s>(
    problem: &Problem,
    objective: View,
    solutions: impl Iterator<Item = &'s Vec<i64>>,
) -> bool {
    let Some(mut program) = Program::new(problem, objective, &mut Declared(problem), usize::MAX)
    else {
        return false;
    };
    let solve = |program: &mut Program| program.solve(f64::INFINITY, usize::MAX) == Solved::Wholly;
    let rounds = (0..5)
        .take_while(|_| {
            solve(&mut program) && (program.cut_by_graphs() || program.cut_by_rounding())
        })
        .count();
    for solution in solutions {
        let values = completed(problem, solution);
        for (place, column) in Vec::from_iter(program.columns()).into_iter().enumerate() {
            let value = match column {
                Column::Var(var) => values[var.index()],
                Column::Test(test) => test.allows(values[test.var.index()]).into(),
                Column::Extra(_) => continue,
            };
            program.set_bounds(place, (value, value));
        }
        while solve(&mut program) && program.cut_by_graphs() {}
        assert!(solve(&mut program), "the relaxation loses {solution:?} of {}", problem.model);
        let cost = objective.outer(values[objective.var.index()]);
        let (min, max) = problem.domains[objective.var.index()].bounds();
        let tolerance = 0.1 + 1e-6 * min.abs().max(max.abs()) as f64;
        assert!((program.bound() - cost as f64).abs() < tolerance, "{solution:?} is mispriced");
    }
    rounds > 0
}

impl Instance {
    pub fn check_optimising(&self, seed: u64) {
        let (mut rng, problem) = (Rng::with_seed(seed), &self.problem);
        let is_small =
            |&var: &crate::IntVar| self.solutions.iter().all(|it| it[var.index()].abs() < 1 << 40);
        let weights =
            Vec::from_iter(problem.model.vars().filter(is_small).map(|var| (rng.i64(-3..=3), var)));
        let objective = sum(weights.iter().map(|&(weight, var)| weight * Expr::from(var)));
        // A declared domain may be so wide that the objective could overflow.
        let Ok((view, derived)) = problem.with_objective(&objective, "") else { return };
        let step = self.solutions.len().div_ceil(SOLUTIONS).max(1);
        check_relaxation(
            derived.as_ref().unwrap_or(problem),
            view,
            self.solutions.iter().step_by(step),
        );

        let engine = [Engine::Relaxation, Engine::Cores][seed as usize % 2];
        let mut solver = problem.solver().engine(engine).unwrap();
        solver.settings.query.givens.clone_from(&self.givens);
        let best = solver.minimize(&objective, |_| {}).unwrap();
        let cost =
            |values: &[i64]| weights.iter().map(|it| it.0 * values[it.1.index()]).sum::<i64>();
        assert!(best.is_complete());
        assert_eq!(
            best.value.map(|it| cost(it.values())),
            self.solutions.iter().map(|it| cost(it)).min(),
            "{engine}, {weights:?}"
        );
    }
}
