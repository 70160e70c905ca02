//! A constraint as the user states it: a rule and its operands.

use std::fmt;
use std::sync::Arc;

use super::global::Global;
use super::rule::Rule;
use crate::terms::{Atom, Consistency, Expr, Function, IntVar, Test};

/// A requirement on variables, to be given to [`Model::post`](crate::Model::post).
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Constraint {
    pub(crate) rule: Rule,
    /// Everything variable about the constraint, so that presolve need not know its kind.
    pub(crate) operands: Box<[Expr]>,
    pub(crate) consistency: Consistency,
}

impl Constraint {
    /// Asks for a strength of propagation. Linear equations have a choice, and so do the
    /// constraints that say so; the others ignore it.
    ///
    /// ```
    /// use csp_core::{Consistency, Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let [a, b] = model.int_vars([1, 3]);
    /// let c = model.int_var(1..=3);
    /// model.post(all_different([a, b, c]).with_consistency(Consistency::Domain));
    /// assert!(model.compile()?.solutions().all(|solution| solution[c] == 2));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn with_consistency(self, consistency: Consistency) -> Self {
        Self { consistency, ..self }
    }

    pub(crate) fn new(rule: Rule, operands: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self { rule, operands: exprs(operands).collect(), consistency: Consistency::Auto }
    }

    pub(crate) fn global(
        global: impl Global,
        operands: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        Self::new(Rule::Global(Arc::new(global)), operands)
    }

    pub(crate) fn malformed(kind: &'static str, reason: impl Into<Box<str>>) -> Self {
        Self::new(Rule::Malformed { kind, reason: reason.into() }, [0; 0])
    }

    pub(crate) fn definition(var: IntVar, expr: Expr) -> Self {
        Self::new(Rule::Defines, [var.into(), expr])
    }

    pub(crate) fn kind(&self) -> &'static str {
        let only = self.operands.first().and_then(Expr::as_atom).and_then(Atom::call);
        match (&self.rule, only.map(|call| &call.function)) {
            (Rule::Holds(Test::True), Some(Function::Any)) => "clause",
            (rule, _) => rule.kind(),
        }
    }

    /// The variables, with repeats.
    pub(crate) fn scope(&self) -> impl Iterator<Item = IntVar> + '_ {
        Expr::scope(&self.operands)
    }

    /// Whether a full assignment satisfies the constraint, judged without presolve or propagation.
    pub(crate) fn is_satisfied(&self, value_of: impl Fn(IntVar) -> i64) -> bool {
        let values = self.operands.iter().map(|operand| operand.evaluate(&value_of));
        values.collect::<Result<Vec<_>, _>>().is_ok_and(|values| self.rule.holds(&values))
    }

    /// The constraints with an expression for each variable.
    pub(crate) fn substituted(all: &[&Self], replace: impl Fn(IntVar) -> Expr) -> Vec<Self> {
        let operands = Vec::from_iter(all.iter().flat_map(|it| &it.operands));
        let mut copies = Expr::substituted(&operands, replace).into_iter();
        let copy = |it: &&Self| Self {
            rule: it.rule.clone(),
            operands: copies.by_ref().take(it.operands.len()).collect(),
            consistency: it.consistency,
        };
        all.iter().map(copy).collect()
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.kind()).field(&self.operands).finish()
    }
}

pub(super) fn exprs(
    items: impl IntoIterator<Item = impl Into<Expr>>,
) -> impl Iterator<Item = Expr> {
    items.into_iter().map(Into::into)
}
