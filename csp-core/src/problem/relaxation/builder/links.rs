//! Ties the tests of a variable to each other and to its value.

use super::{Builder, Choice};
use crate::constraints::{Affine, Relaxer};
use crate::kernel::{Literal, Sense, Var, View};
use crate::terms::{Map, Set, ascending};

/// Once one in so many of a variable's values has a test, all get one.
const MAX_VALUES_PER_TEST: u64 = 4;

impl Builder<'_> {
    pub(super) fn link_tests(&mut self) {
        let mut encoded = Set::default();
        for tests in ascending(self.tests.keys().copied()).chunk_by(|a, b| a.var == b.var) {
            let (var, split) = (tests[0].var, tests.partition_point(|it| it.sense == Sense::Equal));
            let (equal, at_least) = tests.split_at(split);
            let domain = self.domain(var);
            self.constraint = self.tests[&tests[0]].1;
            if domain.len() <= MAX_VALUES_PER_TEST * equal.len() as u64 {
                encode(var, &Vec::from_iter(domain.iter()), at_least, self);
                encoded.insert(var);
            } else {
                link_values(var, equal, self);
                link_bounds(var, at_least, self);
            }
        }
        for Choice { view, cases, constraint } in std::mem::take(&mut self.choices) {
            if encoded.contains(&view.var) {
                let mut by_value = Map::<i64, Affine>::default();
                cases.iter().for_each(|it| by_value.entry(it.1).or_default().terms.push((1, it.0)));
                self.constraint = constraint;
                for (value, cases) in by_value {
                    (self as &mut dyn Relaxer).equal(cases, Literal::equal(view, value));
                }
            }
        }
    }
}

/// The variable has just one of these values.
fn encode(var: Var, values: &[i64], at_least: &[Literal], relaxer: &mut dyn Relaxer) {
    let is = |&value: &i64| Literal::equal(var, value);
    relaxer.equal(Affine::total(values.iter().map(is)), Affine::number(1));
    let rise = |sum: Affine, value: &i64| sum.plus(value.abs_diff(values[0]), is(value));
    relaxer.equal(values.iter().fold(Affine::number(values[0]), rise), View::from(var));
    let (mut above, mut rest) = (Affine::default(), values);
    for &test in at_least.iter().rev() {
        let (below, between) = rest.split_at(rest.partition_point(|&it| it < test.value));
        relaxer.equal(Affine::total(between.iter().map(is)).plus(1, above), test);
        (above, rest) = (test.into(), below);
    }
}

/// The variable has at most one of these values.
fn link_values(var: Var, tests: &[Literal], relaxer: &mut dyn Relaxer) {
    let (min, max) = relaxer.bounds(var.into());
    let from = |end: i64| {
        let step =
            |sum: Affine, &it: &Literal| sum.plus(i128::from(it.value) - i128::from(end), it);
        tests.iter().fold(Affine::number(end), step)
    };
    if !tests.is_empty() {
        relaxer.at_most(Affine::total(tests.iter().copied()), Affine::number(1));
        relaxer.at_most(from(min), View::from(var));
        relaxer.at_most(View::from(var), from(max));
    }
}

/// Each of these lower bounds implies those before it.
fn link_bounds(var: Var, tests: &[Literal], relaxer: &mut dyn Relaxer) {
    let (Some(first), (min, max)) = (tests.first(), relaxer.bounds(var.into())) else { return };
    let (mut least, mut greatest) = (Affine::number(min), Affine::number(first.value - 1));
    for (place, &test) in tests.iter().enumerate() {
        let (before, after) = (place.checked_sub(1).map(|it| tests[it]), tests.get(place + 1));
        least = least.plus(test.value.abs_diff(before.map_or(min, |it| it.value)), test);
        greatest = greatest.plus(test.value.abs_diff(after.map_or(max + 1, |it| it.value)), test);
        before.inspect(|&before| relaxer.at_most(test, before));
    }
    relaxer.at_most(least, View::from(var));
    relaxer.at_most(View::from(var), greatest);
}
