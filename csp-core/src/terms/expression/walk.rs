//! Visiting each shared part of some expressions once, and what that serves.

use std::ptr;

use super::{Atom, Call, Expr, Function, NoValue};
use crate::terms::{IntVar, Map, Set};

/// The calls within some expressions, each after those within its operands.
#[derive(Default)]
pub(crate) struct Walk<'a> {
    pub calls: Vec<&'a Call>,
    /// By place in `calls`: how many terms refer to it.
    pub uses: Vec<u32>,
    places: Map<*const Call, usize>,
    /// The calls still to enter, each with whether its operands have been listed.
    pending: Vec<(&'a Call, bool)>,
}

impl<'a> Walk<'a> {
    pub fn of(exprs: impl IntoIterator<Item = &'a Expr>) -> Self {
        Self::through(exprs, |_| true)
    }

    /// It lists the calls that it does not `enter`, but nothing within them.
    pub fn through(
        exprs: impl IntoIterator<Item = &'a Expr>,
        enters: impl Fn(&Call) -> bool,
    ) -> Self {
        let mut walk = Self::default();
        exprs.into_iter().for_each(|expr| walk.enter(expr, &enters));
        walk
    }

    pub fn extend(&mut self, exprs: &'a [Expr]) {
        exprs.iter().for_each(|expr| self.enter(expr, &|_| true));
    }

    fn enter(&mut self, expr: &'a Expr, enters: &dyn Fn(&Call) -> bool) {
        let pending = &mut self.pending;
        pending.extend(expr.calls().rev().map(|call| (call, false)));
        while let Some((call, is_ready)) = pending.pop() {
            if let Some(&place) = self.places.get(&ptr::from_ref(call)) {
                self.uses[place] += 1;
            } else if is_ready || !enters(call) {
                self.places.insert(call, self.calls.len());
                self.calls.push(call);
                self.uses.push(1);
            } else {
                pending.push((call, true));
                let inner = call.operands.iter().flat_map(Expr::calls).rev();
                pending.extend(inner.map(|call| (call, false)));
            }
        }
    }

    pub fn place(&self, call: &Call) -> usize {
        self.places[&ptr::from_ref(call)]
    }

    /// The operands of all the calls.
    pub fn operands(self) -> impl Iterator<Item = &'a Expr> {
        self.calls.into_iter().flat_map(|call| &call.operands)
    }
}

type Value = Result<i128, NoValue>;

impl Expr {
    /// The variables within some expressions, with repeats.
    pub(crate) fn scope(exprs: &[Self]) -> impl Iterator<Item = IntVar> {
        exprs.iter().chain(Walk::of(exprs).operands()).flat_map(Self::own_vars)
    }

    pub(crate) fn evaluate(&self, value_of: impl Fn(IntVar) -> i64) -> Value {
        let walk = Walk::of([self]);
        let mut values = Vec::<Value>::with_capacity(walk.calls.len());
        let total = |values: &[Value], expr: &Self| {
            let add = |total: i128, (coefficient, atom): &(i64, Atom)| {
                let value = match atom {
                    Atom::Var(var) => value_of(*var).into(),
                    Atom::Call(call) => values[walk.place(call)]?,
                };
                let term = value.checked_mul((*coefficient).into());
                term.and_then(|term| total.checked_add(term)).ok_or(NoValue::Overflow)
            };
            let start = (!expr.overflowed).then_some(expr.constant).ok_or(NoValue::Overflow)?;
            expr.terms.iter().try_fold(start.into(), add)
        };
        for call in &walk.calls {
            let operands = Vec::from_iter(call.operands.iter().map(|it| total(&values, it)));
            values.push(apply(&call.function, &operands));
        }
        total(&values, self)
    }

    /// The expressions with another for each variable. What they shared, the copies share.
    pub(crate) fn substituted(exprs: &[&Self], replace: impl Fn(IntVar) -> Self) -> Vec<Self> {
        let walk = Walk::of(exprs.iter().copied());
        let mut copies = Vec::<Self>::with_capacity(walk.calls.len());
        let copy = |copies: &[Self], expr: &Self| {
            let terms = expr.terms.iter().map(|(coefficient, atom)| match atom {
                Atom::Var(var) => replace(*var) * *coefficient,
                Atom::Call(call) => &copies[walk.place(call)] * *coefficient,
            });
            super::sum(terms) + Self { terms: Default::default(), ..*expr }
        };
        for call in &walk.calls {
            let operands = Vec::from_iter(call.operands.iter().map(|it| copy(&copies, it)));
            copies.push(Self::call(call.function.clone(), operands));
        }
        exprs.iter().map(|expr| copy(&copies, expr)).collect()
    }
}

/// Applies a function to operands that may have no value.
fn apply(function: &Function, operands: &[Value]) -> Value {
    match (function, operands.iter().copied().collect::<Result<Vec<_>, _>>()) {
        (_, Ok(values)) => function.apply(&values),
        // Only the item that is chosen needs a value.
        (Function::Element, _) => {
            let item = usize::try_from(operands[0]?).ok().and_then(|at| operands[1..].get(at));
            *item.ok_or(NoValue::OutOfRange)?
        }
        (_, Err(cause)) if function.is_truth() && cause != NoValue::Overflow => Ok(0),
        (_, Err(cause)) => Err(cause),
    }
}

/// Expressions are equal if they were written alike.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        let (mut pending, mut seen) = (vec![(self, other)], Set::default());
        while let Some((a, b)) = pending.pop() {
            let outline = |it: &Self| (it.terms.len(), it.constant, it.overflowed);
            let mut are_alike = |(a, b): (&'_ (i64, Atom), &'_ (i64, Atom))| match (&a.1, &b.1) {
                (Atom::Call(x), Atom::Call(y)) => {
                    a.0 == b.0 && x.function == y.function && x.operands.len() == y.operands.len()
                }
                (x, y) => a.0 == b.0 && x.var() == y.var(),
            };
            if outline(a) != outline(b) || !a.terms.iter().zip(&b.terms).all(&mut are_alike) {
                return false;
            }
            for (x, y) in a.calls().zip(b.calls()) {
                if seen.insert((ptr::from_ref(x), ptr::from_ref(y))) {
                    pending.extend(x.operands.iter().zip(&y.operands));
                }
            }
        }
        true
    }
}

impl Eq for Expr {}
