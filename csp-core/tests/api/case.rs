//! A model together with its meaning, which is stated apart from the library's.

use std::ops::ControlFlow;

use csp_core::{BoolVar, Constraint, Engine, Expr, IntVar, Model, Problem, Solver, sum};

/// A value for each variable, in order of creation.
pub type Row = Vec<i64>;

type Check = Box<dyn Fn(&[i64]) -> bool>;

#[derive(Default)]
pub struct Case {
    pub model: Model,
    pub vars: Vec<IntVar>,
    pub domains: Vec<Vec<i64>>,
    /// The constraints, for the report of a failure.
    pub posted: Vec<Constraint>,
    checks: Vec<Check>,
}

impl Case {
    pub fn var(&mut self, values: impl IntoIterator<Item = i64>) -> IntVar {
        let values: Vec<_> = values.into_iter().collect();
        let var = self.model.int_var(&values[..]);
        self.vars.push(var);
        self.domains.push(values);
        var
    }

    pub fn boolean(&mut self) -> BoolVar {
        let boolean = self.model.bool_var();
        self.vars.push(boolean.var());
        self.domains.push(vec![0, 1]);
        boolean
    }

    pub fn post(
        &mut self,
        constraint: impl Into<Constraint>,
        meaning: impl Fn(&[i64]) -> bool + 'static,
    ) {
        let constraint = constraint.into();
        self.posted.push(constraint.clone());
        self.model.post(constraint);
        self.checks.push(Box::new(meaning));
    }

    pub fn compile(&self) -> Problem {
        self.model.compile().expect("a valid model")
    }

    /// The solutions in ascending order, found by trying every assignment.
    pub fn brute_force(&self) -> Vec<Row> {
        self.solutions_of(&Vec::from_iter(0..self.checks.len()), &self.domains)
    }

    /// The same for only the constraints posted at these places, within other domains.
    pub fn solutions_of(&self, constraints: &[usize], domains: &[Row]) -> Vec<Row> {
        let holds = |row: &[i64]| constraints.iter().all(|&place| self.checks[place](row));
        let mut found = Vec::new();
        extend(domains, &holds, &mut Vec::new(), &mut found);
        found.sort();
        found.dedup();
        found
    }
}

fn extend(domains: &[Row], holds: &dyn Fn(&[i64]) -> bool, row: &mut Row, found: &mut Vec<Row>) {
    let Some(values) = domains.get(row.len()) else {
        return found.extend(holds(row).then(|| row.clone()));
    };
    for &value in values {
        row.push(value);
        extend(domains, holds, row, found);
        row.pop();
    }
}

/// A linear expression that the tests can evaluate themselves.
#[derive(Clone, Debug)]
pub struct Sum {
    pub terms: Vec<(i64, IntVar)>,
    pub constant: i64,
}

impl Sum {
    pub fn new(terms: impl IntoIterator<Item = (i64, IntVar)>, constant: i64) -> Self {
        Self { terms: terms.into_iter().collect(), constant }
    }

    pub fn expr(&self) -> Expr {
        sum(self.terms.iter().map(|&(factor, var)| factor * var)) + self.constant
    }

    pub fn value(&self, row: &[i64]) -> i128 {
        let term = |&(factor, var): &(i64, IntVar)| factor as i128 * row[var.index()] as i128;
        self.terms.iter().map(term).sum::<i128>() + self.constant as i128
    }
}

/// A solver for each engine that accepts the problem.
pub fn on_each_engine(problem: &Problem) -> impl Iterator<Item = Solver<'_>> {
    [Engine::Event, Engine::Lanes, Engine::Learning]
        .into_iter()
        .filter_map(|it| problem.solver().engine(it).ok())
}

/// Everything that `for_each` shows, in ascending order and with any repeats.
pub fn enumerate(solver: Solver) -> Vec<Row> {
    let mut rows = Vec::new();
    let outcome = solver.for_each(|solution| {
        rows.push(solution.values().to_vec());
        ControlFlow::Continue(())
    });
    assert!(outcome.is_complete());
    assert_eq!(outcome.value, rows.len() as u64);
    rows.sort();
    rows
}

/// Each row cut down to `vars`, in ascending order and with any repeats.
pub fn restricted(rows: &[Row], vars: &[IntVar]) -> Vec<Row> {
    let cut = |row: &Row| vars.iter().map(|var| row[var.index()]).collect();
    let mut rows: Vec<Row> = rows.iter().map(cut).collect();
    rows.sort();
    rows
}
