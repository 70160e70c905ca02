//! One drawn constraint, compiled, with all its solutions found by brute force.

use std::collections::BTreeSet;
use std::fmt;

use super::{Draw, Strength};
use crate::kernel::{Comparison, Decision};
use crate::problem::presolve::Pass;
use crate::{Constraint, Domain, Engine, Error, Problem, Solver, ValueChoice, VariableChoice};

pub(super) struct Instance {
    pub problem: Problem,
    pub constraint: Constraint,
    /// They confine huge domains to the values that brute force tried.
    pub givens: Vec<Decision>,
    /// In ascending order, each with a value for every variable of the model.
    pub solutions: Vec<Vec<i64>>,
    pub strength: Strength,
    pub explored: Vec<Vec<i64>>,
}

impl Instance {
    /// There is none if compilation refuses the constraint for overflow.
    pub fn new(draw: Draw, constraint: Constraint, space: usize) -> Option<Self> {
        let Draw { mut model, mut explored, mut rng, strength, .. } = draw;
        let is_whole = |(domain, values): (&Domain, &Vec<_>)| domain.len() == values.len() as u64;
        let whole: Vec<_> = model.domains().iter().zip(&explored).map(is_whole).collect();
        while volume(explored.iter().map(|values| values.len() as u64)) > space as u64 {
            let var = rng.u32(..explored.len() as u32) as usize;
            let last = explored[var].len() as u32 - 1;
            if last > 1 || (last == 1 && rng.u32(..64) == 0) {
                explored[var].remove(if whole[var] { rng.u32(..=last) } else { last } as usize);
            }
        }
        for var in model.vars().filter(|var| whole[var.index()]) {
            model.post(var.is_in(&explored[var.index()][..]));
        }
        model.post(constraint.clone());
        let mut problem = match model.compile_with(&[Pass::Share, Pass::Narrow], None) {
            Err(Error::Overflow { .. }) => return None,
            compiled => compiled.unwrap(),
        };

        problem.thresholds = super::TINY;

        let mut givens = Vec::new();
        for var in (0..whole.len()).filter(|&var| !whole[var]) {
            let (view, values) = (problem.views[var], &explored[var]);
            givens.push(Decision::new(view, Comparison::Above, values[0] - 1));
            givens.push(Decision::new(view, Comparison::AtMost, values[values.len() - 1]));
        }
        let solutions = satisfying(&constraint, &explored);
        let distinct: BTreeSet<_> = constraint.scope().collect();
        let is_plain = problem.hidden.is_empty() && distinct.len() == constraint.scope().count();
        let strength = if is_plain { strength } else { Strength::Checking };
        Some(Self { problem, constraint, givens, solutions, strength, explored })
    }

    /// Each engine that takes the problem finds exactly the solutions, and counts them.
    pub fn check_engines(&self, seed: u64) {
        let solver = || {
            let mut solver = self.problem.solver();
            solver.settings.query.givens.clone_from(&self.givens);
            solver
        };
        let values = [ValueChoice::Random, ValueChoice::Split, ValueChoice::ExcludeMax];
        let random = solver().strategy(VariableChoice::Random, values[(seed % 7 % 3) as usize]);
        self.check_solutions(random.seed(seed).engine(Engine::Event).unwrap(), Engine::Event);
        self.check_solutions(solver().engine(Engine::Learning).unwrap(), Engine::Learning);
        if let Ok(lanes) = solver().engine(Engine::Lanes) {
            if seed % 4 == 3 {
                assert_eq!(lanes.count().value, self.solutions.len() as u64, "the lanes' count");
            } else {
                self.check_solutions(lanes.any_order(), Engine::Lanes);
            }
        }
    }

    fn check_solutions(&self, solver: Solver, engine: Engine) {
        let mut found: Vec<_> = solver.solutions().map(|it| it.values().to_vec()).collect();
        found.sort_unstable();
        assert_eq!(found, self.solutions, "the {engine} engine, and then brute force");
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.constraint)?;
        for (var, declared) in self.problem.model.domains().iter().enumerate() {
            let tried = Domain::from(&self.explored[var][..]);
            write!(f, "\n  x{var} in {tried} of {declared}")?;
        }
        Ok(())
    }
}

pub(super) fn volume(sizes: impl Iterator<Item = u64>) -> u64 {
    sizes.fold(1, u64::saturating_mul)
}

/// The assignments, in ascending order, of one of its `choices` to each variable that satisfy
/// the constraint.
pub(crate) fn satisfying(constraint: &Constraint, choices: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let mut places = vec![0; choices.len()];
    let mut found = Vec::new();
    loop {
        if constraint.is_satisfied(|var| choices[var.index()][places[var.index()]]) {
            found.push(choices.iter().zip(&places).map(|(values, &at)| values[at]).collect());
        }
        let Some(var) = (0..places.len()).rfind(|&var| places[var] + 1 < choices[var].len()) else {
            return found;
        };
        places[var] += 1;
        places[var + 1..].fill(0);
    }
}
