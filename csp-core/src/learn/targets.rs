//! The values that free decisions lean to: hints at first, and then those of the best solution.

use crate::kernel::{Store, Var, View};

#[derive(Default)]
pub(super) struct Targets {
    /// By variable.
    values: Vec<Option<i64>>,
}

impl Targets {
    pub fn new(hints: &[(View, i64)], store: &Store) -> Self {
        let mut values = Vec::new();
        for &(view, value) in hints {
            values.resize(store.var_count(), None);
            values[view.var.index()] = Some(view.inner(value));
        }
        Self { values }
    }

    pub fn of(&self, var: Var) -> Option<i64> {
        self.values.get(var.index()).copied().flatten()
    }

    /// The first so many, which a solution has given.
    pub fn solution(&self, vars: usize) -> Vec<i64> {
        self.values[..vars].iter().map(|it| it.expect("a solution")).collect()
    }

    /// Takes the solution in the store, which also has the variables that only this search knows.
    pub fn take_from(&mut self, store: &Store) {
        self.values.clear();
        self.take_fixed(store);
    }

    /// Takes the value of each variable that is fixed, and keeps those of the others.
    pub fn take_fixed(&mut self, store: &Store) {
        self.values.resize(store.var_count(), None);
        (0..)
            .zip(&mut self.values)
            .for_each(|(var, known)| *known = store.value(Var(var)).or(*known));
    }

    pub fn take(&mut self, values: &[i64]) {
        self.values.clear();
        self.values.extend(values.iter().copied().map(Some));
    }
}
