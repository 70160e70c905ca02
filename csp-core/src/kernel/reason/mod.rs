//! Why a propagator removed a value or failed.
//!
//! Both are one question. To explain a removal, the engine supposes its opposite, and asks why the
//! constraint could then not hold. So a propagator gives one kind of answer, and need not know
//! which of its rules acted or which of its operands a variable is.

mod standing;

pub(crate) use self::standing::Standing;
use super::store::{Fact, Position};
use super::{Literal, Sense, Store, Var, View};
use crate::terms::Peak;

/// Domains within which a constraint has no solution, and the parts of them that are to blame.
///
/// A propagator reads the domains here, since the store has moved on, and cites what its argument
/// rests on. Whatever it cites must hold here. Any `i64` is a valid argument.
pub(crate) struct Reason<'a> {
    store: &'a Store,
    at: Position,
    supposed: Supposed,
    facts: &'a mut Vec<Fact>,
    /// The meter's steps for an argument that takes longer than a look at each operand.
    pub work: usize,
    /// The scratch space that the propagator has taken on for it.
    pub(super) bytes: usize,
}

/// The variable lies within `low..=high`, and is not `skipped`. It then has these `bounds`.
struct Supposed {
    var: Var,
    low: i64,
    high: i64,
    skipped: Option<i64>,
    bounds: (i64, i64),
}

const NOBODY: Var = Var(u32::MAX);

impl<'a> Reason<'a> {
    /// For a fact that a propagator established or, without one, for its failure just now.
    pub fn new(store: &'a Store, claim: Option<Fact>, facts: &'a mut Vec<Fact>) -> Self {
        let supposed =
            Supposed { var: NOBODY, low: i64::MIN, high: i64::MAX, skipped: None, bounds: (0, 0) };
        let mut reason = Self { store, at: store.log.len(), supposed, facts, work: 0, bytes: 0 };
        if let Some(Fact { literal: Literal { var, sense, value }, position }) = claim {
            let entry = store.log.entry(position);
            let (low, high, skipped) = match sense {
                Sense::AtLeast => (i64::MIN, value - 1, None),
                Sense::AtMost => (value + 1, i64::MAX, None),
                Sense::Equal => (i64::MIN, i64::MAX, Some(value)),
                Sense::Different if entry.is_gap() => (value, entry.other, None),
                Sense::Different => (value, value, None),
            };
            reason.at = position;
            let (min, max) = reason.var_bounds(var);
            reason.supposed =
                Supposed { var, low, high, skipped, bounds: (min.max(low), max.min(high)) };
            let (min, max) = reason.supposed.bounds;
            if min < max {
                let ends = reason.step(var, min, true).zip(reason.step(var, max, false));
                reason.supposed.bounds = ends.expect("a value that the claim removed");
            }
        }
        reason
    }

    /// The variable that lost values, unless this is a failure. It is where to look first.
    #[inline]
    pub fn subject(&self) -> Option<Var> {
        Some(self.supposed.var).filter(|&var| var != NOBODY)
    }

    #[inline]
    fn var_min(&self, var: Var) -> i64 {
        if var == self.supposed.var {
            self.supposed.bounds.0
        } else {
            self.store.min_before(var, self.at)
        }
    }

    #[inline]
    fn var_max(&self, var: Var) -> i64 {
        if var == self.supposed.var {
            self.supposed.bounds.1
        } else {
            self.store.max_before(var, self.at)
        }
    }

    #[inline]
    fn var_bounds(&self, var: Var) -> (i64, i64) {
        (self.var_min(var), self.var_max(var))
    }

    #[inline]
    pub fn min(&self, view: impl Into<View>) -> i64 {
        let view = view.into();
        view.outer(if view.negated { self.var_max(view.var) } else { self.var_min(view.var) })
    }

    #[inline]
    pub fn max(&self, view: impl Into<View>) -> i64 {
        let view = view.into();
        view.outer(if view.negated { self.var_min(view.var) } else { self.var_max(view.var) })
    }

    #[inline]
    pub fn bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let view = view.into();
        (self.min(view), self.max(view))
    }

    /// A quick way to the truth of a literal. There is none unless it is about a Boolean other than
    /// the subject.
    #[inline]
    pub fn truth_of_boolean(&self, literal: Literal) -> Option<Option<bool>> {
        let var = literal.var;
        (var != self.supposed.var && self.store.log.is_boolean(var)).then(|| {
            let (min, max) = self.store.boolean_before(var, self.at);
            Some(literal.allows(min)).filter(|&holds| holds == literal.allows(max))
        })
    }

    /// The bounds that cost nothing to cite, since they hold whatever search decides.
    #[inline]
    pub fn root_bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let view = view.into();
        view.outer_bounds(self.store.root_bounds(view.var))
    }

    #[inline]
    pub fn value(&self, view: impl Into<View>) -> Option<i64> {
        let (min, max) = self.bounds(view);
        (min == max).then_some(min)
    }

    #[inline]
    pub fn contains(&self, view: impl Into<View>, value: i64) -> bool {
        let view = view.into();
        let (var, value) = (view.var, view.inner(value));
        let (min, max) = self.var_bounds(var);
        (min..=max).contains(&value) && (min == max || self.missing(var, value).is_none())
    }

    /// For a value within the bounds that is gone: the first and last of those that went with it.
    #[inline]
    fn missing(&self, var: Var, value: i64) -> Option<(i64, i64)> {
        if var == self.supposed.var && self.supposed.skipped == Some(value) {
            return Some((value, value));
        }
        let hole = self.store.hole(var, value)?;
        hole.position.is_none_or(|it| it < self.at).then_some((hole.first, hole.last))
    }

    /// The nearest value from `value` on, in one direction.
    fn step(&self, var: Var, value: i64, upwards: bool) -> Option<i64> {
        let (min, max) = self.var_bounds(var);
        let mut value = if upwards { value.max(min) } else { value.min(max) };
        while (min..=max).contains(&value) {
            let Some((first, last)) = self.missing(var, value) else { return Some(value) };
            value = if upwards { last + 1 } else { first - 1 };
        }
        None
    }

    /// The least value that is at least `value`.
    #[inline]
    pub fn first_from(&self, view: impl Into<View>, value: i64) -> Option<i64> {
        let view = view.into();
        self.step(view.var, view.inner(value), !view.negated).map(|inner| view.outer(inner))
    }

    /// Blames a literal.
    #[inline]
    pub fn cite(&mut self, literal: Literal) {
        let Literal { var, sense, value } = literal;
        if var != self.supposed.var {
            return self.note(literal);
        }
        if matches!(sense, Sense::AtLeast | Sense::Equal) {
            self.cite_absent(var, i64::MIN, value.saturating_sub(1));
        }
        if matches!(sense, Sense::AtMost | Sense::Equal) {
            self.cite_absent(var, value.saturating_add(1), i64::MAX);
        }
        if sense == Sense::Different {
            self.cite_absent(var, value, value);
        }
    }

    #[inline]
    pub fn cite_min(&mut self, view: impl Into<View>) {
        let view = view.into();
        self.cite(Literal::at_least(view, self.min(view)));
    }

    #[inline]
    pub fn cite_max(&mut self, view: impl Into<View>) {
        let view = view.into();
        self.cite(Literal::at_most(view, self.max(view)));
    }

    /// Blames the loss of every value that the view does not have.
    pub fn cite_domain(&mut self, view: impl Into<View>) {
        let var = view.into().var;
        let (min, max) = self.var_bounds(var);
        if min == max {
            return self.cite(Literal::equal(var, min));
        }
        self.cite_min(var);
        self.cite_max(var);
        self.note_removals(var, min, max);
    }

    /// Blames the lack of all values from `first` to `last`.
    pub fn cite_absent(&mut self, view: impl Into<View>, first: i64, last: i64) {
        let view = view.into();
        let (var, a, b) = (view.var, view.inner(first), view.inner(last));
        let (mut first, mut last) = if view.negated { (b, a) } else { (a, b) };
        if var == self.supposed.var {
            (first, last) = (first.max(self.supposed.low), last.min(self.supposed.high));
            if let Some(skipped) = self.supposed.skipped.filter(|it| (first..=last).contains(it)) {
                self.note_absent(var, first, skipped - 1);
                first = skipped + 1;
            }
        }
        self.note_absent(var, first, last);
    }

    fn note_absent(&mut self, var: Var, first: i64, last: i64) {
        let (min, max) = (self.store.min_before(var, self.at), self.store.max_before(var, self.at));
        if first == last {
            self.note(Literal::different(var, first));
        } else if first < last {
            let root = self.store.root_bounds(var);
            if first < min && last >= root.0 {
                self.note(Literal::at_least(var, min.min(last.saturating_add(1))));
            }
            if last > max && first <= root.1 {
                self.note(Literal::at_most(var, max.max(first.saturating_sub(1))));
            }
            self.note_removals(var, first.max(min), last.min(max));
        }
    }

    fn note_removals(&mut self, var: Var, first: i64, last: i64) {
        let Self { store, at, facts, .. } = self;
        let earlier = |position: Position| (position < *at).then(|| store.whole(position));
        store.removals(var, (first, last), |position| facts.extend(earlier(position)));
    }

    #[inline]
    fn note(&mut self, literal: Literal) {
        debug_assert_eq!(self.store.truth(literal), Some(true), "{literal:?} does not hold");
        if let Some(fact) = self.store.fact(literal) {
            debug_assert!(fact.position < self.at, "{literal:?} did not hold yet");
            self.facts.push(fact);
        }
    }

    /// Runs an argument, and takes back what it cited if it finds none.
    pub fn attempt(&mut self, argument: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let known = self.facts.len();
        let result = argument(self);
        if result.is_none() {
            self.facts.truncate(known);
        }
        result
    }

    /// Like [`Store::reserve_scratch`]. A reason that does not fit is not given, and search goes on.
    #[inline]
    pub fn reserve_scratch(&mut self, peak: &mut Peak, bytes: usize) -> Option<()> {
        let charge = |more: usize| {
            let total = self.bytes.saturating_add(more);
            self.store.meter.can_reserve(total).then(|| self.bytes = total).ok_or(())
        };
        peak.raise(bytes, charge).ok()
    }

    /// See [`Meter::is_running`](crate::terms::Meter::is_running).
    pub fn is_running(&self) -> bool {
        self.store.meter.is_running()
    }
}
