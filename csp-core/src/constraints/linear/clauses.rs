//! Linear constraints that are a few clauses, which a search that learns runs far faster.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::form::Linear;
use crate::constraints::clause::{Cnf, MAX_TABULATED};
use crate::kernel::{Literal, Store, Var, View};
use crate::terms::{Relation, Sorting};

/// An inequality over Booleans becomes clauses if those have at most so many literals, and
/// [`LITERALS_PER_TERM`] more for each term. That takes in "at most one of 12" and "two of 7".
const SPARE_LITERALS: usize = 96;
const LITERALS_PER_TERM: usize = 4;

/// `x = y` becomes clauses, three for each value, if neither has more values than this.
const MAX_MATCHED_VALUES: u64 = 8;

/// Clauses that say just what the constraint says, and propagate as much, if a few do.
pub(super) fn of(linear: &Linear, store: &Store) -> Option<Cnf> {
    let mut rhs = linear.rhs;
    let mut open = SmallVec::<[(i64, Var); 8]>::new();
    for &(coefficient, var) in &linear.terms {
        match store.value(var) {
            Some(value) => rhs -= i128::from(coefficient) * i128::from(value),
            None => open.push((coefficient, var)),
        }
    }
    if let [(coefficient, var)] = open[..] {
        return Some(of_one(coefficient, var, linear.relation, rhs));
    }
    if open.iter().any(|term| store.size(term.1) > 2) {
        return None;
    }
    // Each term is its least value, and a positive weight more where a literal holds.
    let mut weights = SmallVec::<[(i128, Literal); 8]>::new();
    for (coefficient, var) in open {
        let view = View::signed(var, coefficient < 0);
        let (size, (min, max)) = (i128::from(coefficient).abs(), store.bounds(view));
        rhs -= size * i128::from(min);
        weights.push((size * i128::from(max.abs_diff(min)), Literal::at_least(view, max)));
    }
    if linear.relation != Relation::AtMost && weights.len() <= MAX_TABULATED {
        let literals: SmallVec<[_; 8]> = weights.iter().map(|it| it.1).collect();
        return Some(Cnf::tabulated(&literals, |row| {
            let chosen = weights.iter().enumerate().filter(|(place, _)| row >> place & 1 == 1);
            linear.relation.holds(chosen.map(|(_, it)| it.0).sum(), rhs)
        }));
    }
    weights.order_by_key(|it| Reverse(it.0));
    let mut cnf = Cnf::default();
    match linear.relation {
        Relation::Different => return None,
        Relation::AtMost => forbid_excess(&weights, rhs, &mut cnf)?,
        Relation::Equal => {
            forbid_excess(&weights, rhs, &mut cnf)?;
            weights.iter_mut().for_each(|it| it.1 = !it.1);
            forbid_excess(&weights, weights.iter().map(|it| it.0).sum::<i128>() - rhs, &mut cnf)?;
        }
    }
    Some(cnf)
}

fn of_one(coefficient: i64, var: Var, relation: Relation, rhs: i128) -> Cnf {
    let (view, size) = (View::signed(var, coefficient < 0), coefficient.abs().into());
    let value = rhs.div_euclid(size).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let mut cnf = Cnf::default();
    match (relation, rhs % size == 0) {
        (Relation::AtMost, _) => cnf.add([Literal::at_most(view, value)]),
        (Relation::Equal, true) => cnf.add([Literal::equal(view, value)]),
        (Relation::Different, true) => cnf.add([Literal::different(view, value)]),
        (Relation::Equal, false) => cnf.add([]),
        (Relation::Different, false) => {}
    }
    cnf
}

/// Forbids each least set of literals that weighs more than `room`, unless there are too many.
/// The weights must descend.
fn forbid_excess(weights: &[(i128, Literal)], room: i128, cnf: &mut Cnf) -> Option<()> {
    let mut budget = SPARE_LITERALS + LITERALS_PER_TERM * weights.len();
    // With each chosen place goes the weight of all that come after it.
    let mut chosen = SmallVec::<[(usize, i128); 8]>::new();
    let (mut next, mut total, mut rest) = (0, 0, weights.iter().map(|it| it.0).sum::<i128>());
    loop {
        if total > room {
            budget = budget.checked_sub(chosen.len())?;
            cnf.add(chosen.iter().map(|&(place, _)| !weights[place].1));
        } else if total + rest > room {
            (total, rest) = (total + weights[next].0, rest - weights[next].0);
            chosen.push((next, rest));
            next += 1;
            continue;
        }
        let Some((last, after)) = chosen.pop() else { return Some(()) };
        (next, total, rest) = (last + 1, total - weights[last].0, after);
    }
}

/// The clauses of `x ≠ y` and those of `x = y`, if the domains are small.
pub(super) fn of_equality(x: View, y: View, store: &Store) -> Option<[Cnf; 2]> {
    if store.size(x).max(store.size(y)) > MAX_MATCHED_VALUES {
        return None;
    }
    let (mut different, mut equal) = (Cnf::default(), Cnf::default());
    for value in store.values(x).filter(|&value| store.contains(y, value)) {
        different.add([Literal::different(x, value), Literal::different(y, value)]);
    }
    for (one, other) in [(x, y), (y, x)] {
        for value in store.values(one) {
            equal.add([Literal::different(one, value), Literal::equal(other, value)]);
        }
    }
    Some([different, equal])
}
