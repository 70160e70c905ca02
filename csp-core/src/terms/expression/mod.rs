//! What users state their rules in: sums of variables and of functions, which nest to any depth.
//!
//! An expression shares its parts, so it is a graph that may be exponentially smaller than its
//! text. Nothing here recurses, and each [`Walk`] visits a shared part once.

mod arithmetic;
mod condition;
mod function;
mod linear;
mod logic;
mod nonlinear;
mod range;
mod test;
mod walk;

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub use self::arithmetic::sum;
pub use self::condition::Condition;
pub use self::function::NoValue;
pub(crate) use self::function::{Function, Meaning, Nested};
pub(crate) use self::linear::{Terms, term_range};
pub use self::logic::{all_of, any_of};
pub use self::nonlinear::{At, count_of, max_of, min_of};
pub(crate) use self::range::Range;
pub(crate) use self::test::{Link, Relation, Test};
pub(crate) use self::walk::Walk;
use super::{BoolVar, IntVar};

/// An integer that depends on variables.
///
/// Build one with `+`, `-`, `*`, `/` and `%`, with methods such as [`abs`](Self::abs), and with
/// functions such as [`max_of`](crate::max_of). A [`Condition`] counts as 1 or 0. Every constraint
/// takes expressions wherever it takes variables, and a clone shares its parts with the original.
///
/// After a division by 0 or an index out of range an expression has no value. The nearest
/// condition or constraint around it is then false.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let [long, short] = model.int_vars(1..=20);
/// model.post((long * short).equals(60));
/// model.post((long - short).abs().at_most(4) & long.at_least(short));
/// assert_eq!(model.compile()?.solutions().next().unwrap()[long], 10);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Expr {
    pub(crate) terms: SmallVec<[(i64, Atom); 1]>,
    pub(crate) constant: i64,
    /// Operators cannot return errors, so an overflow is remembered and refused at compilation.
    pub(crate) overflowed: bool,
}

/// What an expression is a sum of.
#[derive(Clone)]
pub(crate) enum Atom {
    Var(IntVar),
    Call(Arc<Call>),
}

/// A function of some operands.
pub(crate) struct Call {
    pub function: Function,
    pub operands: Vec<Expr>,
    /// Whether it may have no value.
    is_partial: bool,
}

impl Atom {
    pub fn var(&self) -> Option<IntVar> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }

    pub fn call(&self) -> Option<&Call> {
        if let Self::Call(call) = self { Some(call) } else { None }
    }
}

impl Expr {
    pub(crate) fn call(function: Function, operands: impl Into<Vec<Expr>>) -> Self {
        let operands = operands.into();
        let is_partial = function.is_partial()
            || (!function.is_truth() && operands.iter().any(Self::is_partial));
        let call = Arc::new(Call { function, operands, is_partial });
        Self { terms: smallvec![(1, Atom::Call(call))], ..Self::default() }
    }

    /// Whether it may have no value.
    pub(crate) fn is_partial(&self) -> bool {
        self.calls().any(|call| call.is_partial)
    }

    /// The functions among its own terms.
    pub(crate) fn calls(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.terms.iter().filter_map(|term| term.1.call())
    }

    /// The variables among its own terms.
    pub(crate) fn own_vars(&self) -> impl Iterator<Item = IntVar> {
        self.terms.iter().filter_map(|term| term.1.var())
    }

    /// The variable or function, if that is all that it is.
    pub(crate) fn as_atom(&self) -> Option<&Atom> {
        match &self.terms[..] {
            [(1, atom)] if self.constant == 0 && !self.overflowed => Some(atom),
            _ => None,
        }
    }

    pub(crate) fn as_var(&self) -> Option<IntVar> {
        self.as_atom()?.var()
    }

    pub(crate) fn as_constant(&self) -> Option<i64> {
        (self.terms.is_empty() && !self.overflowed).then_some(self.constant)
    }
}

/// Takes a deep expression apart in a loop, where the compiler's own code would recurse.
impl Drop for Call {
    fn drop(&mut self) {
        let mut pending = std::mem::take(&mut self.operands);
        while let Some(operand) = pending.pop() {
            for (_, atom) in operand.terms {
                if let Atom::Call(call) = atom
                    && let Some(mut call) = Arc::into_inner(call)
                {
                    pending.append(&mut call.operands);
                }
            }
        }
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<IntVar> for Expr {
    fn from(var: IntVar) -> Self {
        Self { terms: smallvec![(1, Atom::Var(var))], ..Self::default() }
    }
}

impl From<BoolVar> for Expr {
    fn from(literal: BoolVar) -> Self {
        let (sign, constant) = if literal.negated { (-1, 1) } else { (1, 0) };
        Self { terms: smallvec![(sign, Atom::Var(literal.var))], constant, overflowed: false }
    }
}

impl<T: Into<Expr> + Clone> From<&T> for Expr {
    fn from(item: &T) -> Self {
        item.clone().into()
    }
}
