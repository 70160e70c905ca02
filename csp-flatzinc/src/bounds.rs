//! Finds bounds for integers that were declared without any.
//!
//! This reasons with true infinities. The engine's propagation would have to start from some huge
//! range, and could not tell a bound of the model from a trace of that range.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use csp_core::Domain;

use crate::limits;
use crate::program::{Comparison, Operator, Program, Relation, Term, Variable, bounds_of};

/// The magnitude assumed where nothing can be inferred.
const ASSUMED: i64 = i32::MAX as i64;

/// How often a finite bound may improve. The engine does the rest.
const IMPROVEMENTS: u8 = 8;

/// The variables that lack a bound.
pub fn unbounded(program: &Program) -> Vec<usize> {
    (0..program.variables.len()).filter(|&index| !program.variables[index].is_bounded()).collect()
}

/// Widens inferred domains to the assumed range at least, which adds no solution. The constraints
/// behind the bounds then do that work again, where an explanation or a trace can see it.
pub fn loosen(program: &mut Program, inferred: &[usize]) {
    for &index in inferred {
        let domain = &mut program.variables[index].domain;
        let (min, max) = bounds_of(domain).unwrap_or_default();
        *domain = (min.min(-ASSUMED)..=max.max(ASSUMED)).into();
    }
}

/// Bounds the [`unbounded`] variables. Returns those for which a bound had to be assumed.
pub fn infer(program: &mut Program, mut open: Vec<usize>) -> Vec<usize> {
    let Program { variables, constraints, .. } = program;
    if open.is_empty() {
        return open;
    }

    let mut inference = Inference {
        improvements: vec![0; variables.len()],
        watchers: vec![Vec::new(); variables.len()],
        pending: BTreeSet::new(),
        variables,
    };
    for (index, constraint) in constraints.iter().enumerate() {
        if constraint.guard.term().is_none_or(|guard| guard == Term::Constant(1)) {
            inference.watch(index, &constraint.relation);
        }
    }

    // Assume bounds for free variables first and a few at a time: the others may follow from them.
    open.sort_by_key(|&index| Reverse((inference.variables[index].defined, index)));
    let mut assumed = Vec::new();
    loop {
        while let Some((_, index)) = inference.pending.pop_first() {
            inference.apply(&constraints[index].relation);
        }
        let batch_end = assumed.len() + 1 + assumed.len() / 16;
        while assumed.len() < batch_end {
            let Some(index) = open.pop() else { return assumed };
            if !inference.variables[index].is_bounded() {
                inference.assume(index);
                assumed.push(index);
            }
        }
    }
}

/// Saturating arithmetic keeps this, and its negation, infinite.
const INFINITY: i128 = i128::MAX;

#[derive(Clone, Copy)]
struct Interval {
    min: i128,
    max: i128,
}

impl Interval {
    fn new(min: impl Into<i128>, max: impl Into<i128>) -> Self {
        Self { min: min.into().max(-INFINITY), max: max.into().max(-INFINITY) }
    }

    fn within(magnitude: i128) -> Self {
        Self::new(-magnitude, magnitude)
    }

    fn indices(first: i64, count: usize) -> Self {
        Self::new(first, i128::from(first) + count as i128 - 1)
    }

    fn magnitude(self) -> i128 {
        self.min.abs().max(self.max.abs())
    }

    fn excludes_zero(self) -> bool {
        self.min > 0 || self.max < 0
    }

    fn times(self, other: Self) -> Self {
        let corner = |a: i128, b| Self::new(a.saturating_mul(b), a.saturating_mul(b));
        let side = |a| corner(a, other.min).hull(corner(a, other.max));
        side(self.min).hull(side(self.max))
    }

    fn hull(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }
}

struct Inference<'p, 'a> {
    variables: &'p mut [Variable<'a>],
    improvements: Vec<u8>,
    /// For each variable that began unbounded, its constraints as entries for `pending`.
    watchers: Vec<Vec<(usize, usize)>>,
    /// The size and index of constraints to apply. Short ones go first, so long ones run seldom.
    pending: BTreeSet<(usize, usize)>,
}

impl Inference<'_, '_> {
    fn watch(&mut self, constraint: usize, relation: &Relation) {
        let mut size = 0;
        relation.for_each_term(|_| size += 1);
        relation.for_each_term(|term| {
            if let Some(index) = term.variable()
                && !self.variables[index].is_bounded()
            {
                self.watchers[index].push((size, constraint));
                self.pending.insert((size, constraint));
            }
        });
    }

    fn assume(&mut self, index: usize) {
        let known = self.interval(Term::Variable(index));
        let (reach, limit) = (i128::from(ASSUMED), i128::from(limits::INTEGER));
        // A known bound beyond the usual range must not leave the domain empty.
        let beyond = |bound: i128| if bound < reach { reach } else { (bound + reach).min(limit) };
        let min = if known.min == -INFINITY { -beyond(-known.max) } else { known.min };
        let max = if known.max == INFINITY { beyond(known.min) } else { known.max };
        self.narrow(Term::Variable(index), Interval::new(min, max));
    }

    fn interval(&self, term: Term) -> Interval {
        match term {
            Term::Constant(value) => Interval::new(value, value),
            Term::Not(_) => Interval::new(0, 1),
            // An empty domain leaves no solution, so any answer is as good as another.
            Term::Variable(index) => {
                let (min, max) = bounds_of(&self.variables[index].domain).unwrap_or((0, 0));
                let min = if min == i64::MIN { -INFINITY } else { min.into() };
                Interval::new(min, if max == i64::MAX { INFINITY } else { max.into() })
            }
        }
    }

    fn hull<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Interval {
        let intervals = terms.into_iter().map(|&term| self.interval(term));
        intervals.reduce(Interval::hull).unwrap_or(Interval::new(0, 0))
    }

    fn narrow(&mut self, term: Term, to: Interval) {
        let Term::Variable(index) = term else { return };
        let domain = &mut self.variables[index].domain;
        let Some((old_min, old_max)) = bounds_of(domain) else { return };
        let usable = |bound: i128| (bound.abs() <= limits::INTEGER.into()).then_some(bound as i64);
        let min = usable(to.min).map_or(old_min, |min| min.max(old_min));
        let max = usable(to.max).map_or(old_max, |max| max.min(old_max));

        let first_bound =
            (old_min == i64::MIN && min != old_min) || (old_max == i64::MAX && max != old_max);
        let improves = (min, max) != (old_min, old_max)
            && !self.watchers[index].is_empty()
            && self.improvements[index] < IMPROVEMENTS;
        if first_bound || improves {
            *domain = domain.intersection(&Domain::from(min..=max));
            self.improvements[index] += 1;
            self.pending.extend(&self.watchers[index]);
        }
    }

    fn narrow_all(&mut self, terms: &[Term], to: Interval) {
        terms.iter().for_each(|&term| self.narrow(term, to));
    }

    fn apply(&mut self, relation: &Relation) {
        match relation {
            &Relation::Compare(left, comparison, right) => {
                self.linear(&[(1, left), (-1, right)], comparison);
            }
            Relation::Linear { weights, terms, comparison, total } => {
                let weights = weights.iter().filter_map(|weight| weight.constant());
                let sum = weights.zip(terms.iter().copied()).chain([(-1, *total)]);
                self.linear(&sum.collect::<Vec<_>>(), *comparison);
            }
            Relation::Member(term, set) => {
                let (min, max) = bounds_of(set).unwrap_or((0, 0));
                self.narrow(*term, Interval::new(min, max));
            }
            Relation::Coerce { integer, .. } => self.narrow(*integer, Interval::new(0, 1)),
            &Relation::Abs { operand, result } => {
                self.narrow(result, Interval::new(0, self.interval(operand).magnitude()));
                self.narrow(operand, Interval::within(self.interval(result).max));
            }
            &Relation::Arithmetic { left, operator, right, result } => {
                self.arithmetic(left, operator, right, result);
            }
            Relation::Minimum { result, terms } => {
                let max = terms.iter().map(|&term| self.interval(term).max).min().unwrap_or(0);
                self.narrow(*result, Interval::new(self.hull(&**terms).min, max));
                self.narrow_all(terms, Interval::new(self.interval(*result).min, INFINITY));
            }
            Relation::Maximum { result, terms } => {
                let min = terms.iter().map(|&term| self.interval(term).min).max().unwrap_or(0);
                self.narrow(*result, Interval::new(min, self.hull(&**terms).max));
                self.narrow_all(terms, Interval::new(-INFINITY, self.interval(*result).max));
            }
            Relation::Element { index, array, result } => {
                self.narrow(*index, Interval::indices(1, array.len()));
                self.narrow(*result, self.hull(&**array));
            }
            Relation::AnyOf(_) | Relation::AllOf(_) | Relation::Odd(_) | Relation::Global(..) => {}
        }
    }

    /// Compares a weighted sum with zero.
    fn linear(&mut self, sum: &[(i64, Term)], comparison: Comparison) {
        match comparison {
            Comparison::Ne => {}
            Comparison::Le => self.at_most(sum, 1, 0),
            Comparison::Lt => self.at_most(sum, 1, -1),
            Comparison::Eq => [1, -1].into_iter().for_each(|sign| self.at_most(sum, sign, 0)),
        }
    }

    /// Applies `sign * sum <= limit`.
    fn at_most(&mut self, sum: &[(i64, Term)], sign: i64, limit: i128) {
        let least = |&(weight, term): &(i64, Term)| {
            let weight = Interval::new(sign * weight, sign * weight);
            Some(self.interval(term).times(weight).min).filter(|&least| least != -INFINITY)
        };
        let leasts: Vec<_> = sum.iter().map(least).collect();
        let infinite = leasts.iter().filter(|least| least.is_none()).count();
        let slack = leasts.iter().flatten().try_fold(limit, |rest, &least| rest.checked_sub(least));
        for (&(weight, term), least) in sum.iter().zip(leasts) {
            let others_finite = infinite == usize::from(least.is_none());
            let room = slack.and_then(|slack| slack.checked_add(least.unwrap_or(0)));
            let Some(room) = room.filter(|_| others_finite && weight != 0) else { continue };
            let bound = room.div_euclid(weight.abs().into());
            if sign * weight > 0 {
                self.narrow(term, Interval::new(-INFINITY, bound));
            } else {
                self.narrow(term, Interval::new(bound.saturating_neg(), INFINITY));
            }
        }
    }

    fn arithmetic(&mut self, left: Term, operator: Operator, right: Term, result: Term) {
        let [a, b, c] = [left, right, result].map(|term| self.interval(term));
        let mut limit = |applies: bool, term, magnitude| {
            if applies {
                self.narrow(term, Interval::within(magnitude));
            }
        };
        match operator {
            Operator::Times => {
                limit(c.excludes_zero() || b.excludes_zero() || left == right, left, c.magnitude());
                limit(c.excludes_zero() || a.excludes_zero(), right, c.magnitude());
                self.narrow(result, a.times(b));
            }
            Operator::Div => {
                limit(true, result, a.magnitude());
                limit(true, left, c.magnitude().saturating_add(1).saturating_mul(b.magnitude()));
                limit(c.excludes_zero(), right, a.magnitude());
            }
            Operator::Mod => limit(true, result, a.magnitude().min(b.magnitude())),
            Operator::Pow => {
                let exponent = b.max.clamp(0, 128) as u32;
                limit(true, result, a.magnitude().max(1).saturating_pow(exponent));
                limit(b.min > 0, left, c.magnitude());
                limit((a.min > 1 || a.max < -1) && c.excludes_zero(), right, 62);
            }
        }
    }
}
