//! One module for each kind of constraint: its constructor, its meaning and its propagators.

mod algorithms;
pub(crate) mod all_different;
mod any_of;
pub(crate) mod arithmetic;
mod backoff;
pub(crate) mod circuit;
mod citing;
pub(crate) mod clause;
mod condition;
pub(crate) mod count;
pub(crate) mod custom;
pub(crate) mod element;
pub(crate) mod extremum;
mod form;
pub mod graph;
mod guarded;
pub(crate) mod inverse;
mod known;
pub(crate) mod lex;
pub(crate) mod linear;
mod lowering;
pub(crate) mod member;
mod open;
pub(crate) mod parts;
mod places;
pub(crate) mod predicate;
pub(crate) mod regular;
mod relaxer;
pub(crate) mod residue;
pub(crate) mod scheduling;
pub(crate) mod subcircuit;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod widening;
mod wording;

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

pub(crate) use self::form::{Form, Scope};
use self::parts::Parts;
pub(crate) use self::relaxer::Relaxer;
use self::residue::Residue;
pub(crate) use self::wording::{Scene, Why};
use crate::kernel::{Installer, View};
use crate::terms::{Atom, Function};
use crate::terms::{Consistency, Domain, Expr, IntVar, Link, Phrases, Relation, Test};

/// A requirement on variables, to be given to [`Model::post`](crate::Model::post).
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Constraint {
    pub(crate) rule: Rule,
    /// Everything variable about the constraint, so that presolve need not know its kind.
    pub(crate) operands: Box<[Expr]>,
    pub(crate) consistency: Consistency,
}

/// What a constraint asks of its operands. Presolve understands all but the globals.
#[derive(Clone)]
pub(crate) enum Rule {
    /// The only operand passes the test.
    Holds(Test),
    /// The second operand is a Boolean, linked to whether the first passes the test.
    Reified(Test, Link),
    /// The first operand is a variable that stands for the second, and must not cut it short.
    Defines,
    AllDifferent,
    Global(Arc<dyn Global>),
    /// The constructor's arguments do not fit together; compilation reports why.
    Malformed {
        kind: &'static str,
        reason: Box<str>,
    },
}

/// A kind of constraint over a flat list of operands, each within ±2^62.
pub(crate) trait Global: Send + Sync + 'static {
    /// The name of the constructor.
    fn kind(&self) -> &'static str;

    /// The constraint's meaning, as plainly as it can be put. It is the oracle of the tests, and
    /// the lane engine tabulates small constraints with it.
    fn is_satisfied(&self, values: &[i64]) -> bool;

    /// Whether a user wrote the propagator, which must then run and not be replaced by a table.
    fn is_custom(&self) -> bool {
        false
    }

    /// Whether the second operand is the absolute value of the first.
    fn is_abs(&self) -> bool {
        false
    }

    /// Whether `is_satisfied` runs a user's code, which may take any time and so needs a limit.
    fn is_opaque(&self) -> bool {
        self.is_custom()
    }

    /// If all it asks is how often some values occur among some of its operands: that.
    fn tallies(&self, _operands: &Operands) -> Option<Tallies> {
        None
    }

    /// The rows that it allows, laid end to end, if it has them listed.
    fn rows(&self) -> Option<&[i64]> {
        None
    }

    /// Whether all it asks is that some operand, each a Boolean, is true.
    fn is_clause(&self) -> bool {
        false
    }

    /// What it says, if its name and operands would not tell.
    fn statement(&self, _operands: &[Expr], _words: &Phrases) -> Option<String> {
        None
    }

    /// What would go wrong within these domains, if that is simple to say.
    fn obstacle(&self, _scene: &Scene) -> Option<String> {
        None
    }

    /// For operands of these magnitudes, which are infinite for those without bounds: if fixing the
    /// others leaves a choice between linear conditions, their greatest coefficient. A slope of 1
    /// promises that they only compare one operand with another or with a number.
    fn slope(&self, _magnitudes: &[f64]) -> f64 {
        f64::INFINITY
    }

    /// The arithmetic function that this is, whose result may lie beyond every domain.
    fn function(&self) -> Option<arithmetic::Operation> {
        None
    }

    /// How counting sums up the operands that it has read, if not by their values.
    fn residue(self: Arc<Self>, _domains: &[Domain]) -> Option<Box<dyn Residue>> {
        None
    }

    /// Tells the linear relaxation what follows from it.
    fn relax(&self, _views: &[View], _relaxer: &mut dyn Relaxer) {}

    /// Restates the constraint as simpler parts, for the lanes. If it gives `None`, whatever it
    /// added is dropped.
    fn decompose(self: Arc<Self>, _views: &[View], _parts: &mut Parts) -> Option<()> {
        None
    }

    /// Adds propagators that at the least reject every full assignment that breaks the constraint.
    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer);
}

/// What presolve knows of a constraint's operands, by their places.
pub(crate) struct Operands<'a> {
    pub count: usize,
    /// The value of one that has only one.
    pub number: &'a dyn Fn(usize) -> Option<i64>,
    /// The values of one that nothing else cares about.
    pub free: &'a dyn Fn(usize) -> Option<Domain>,
}

/// Each value occurs so often among some of the operands.
pub(crate) struct Tallies {
    pub totals: Vec<(i64, i64)>,
    pub items: std::ops::Range<usize>,
}

impl Rule {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Holds(Test::True) => "condition",
            Self::Holds(Test::Compare(Relation::Equal)) => "equation",
            Self::Holds(Test::Compare(Relation::Different)) => "disequality",
            Self::Holds(Test::Compare(Relation::AtMost)) => "inequality",
            Self::Holds(Test::In(_)) => "membership",
            Self::Reified(_, Link::Iff) => "equivalence",
            Self::Reified(_, Link::Implies) => "implication",
            Self::Defines => "definition",
            Self::AllDifferent => "all_different",
            Self::Global(global) => global.kind(),
            Self::Malformed { kind, .. } => kind,
        }
    }

    /// Whether it holds of operands with these values.
    pub fn holds(&self, values: &[i128]) -> bool {
        match self {
            Self::Holds(test) => test.passes(values[0]),
            Self::Reified(test, link) => link.holds(values[1] == 1, test.passes(values[0])),
            Self::Defines => values[0] == values[1],
            _ => {
                let values = values.iter().map(|&value| i64::try_from(value));
                values.collect::<Result<SmallVec<[_; 8]>, _>>().is_ok_and(|it| self.accepts(&it))
            }
        }
    }

    /// The same, for a global constraint.
    fn accepts(&self, values: &[i64]) -> bool {
        match self {
            Self::AllDifferent => all_different::is_satisfied(values),
            Self::Global(global) => global.is_satisfied(values),
            _ => false,
        }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Global(global) if global.is_opaque())
    }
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

fn exprs(items: impl IntoIterator<Item = impl Into<Expr>>) -> impl Iterator<Item = Expr> {
    items.into_iter().map(Into::into)
}

/// The distinct items in ascending order, and the place of each item among them.
fn ranked<T: Copy + Ord>(items: impl Iterator<Item = T> + Clone) -> (Vec<T>, Vec<u32>) {
    let mut distinct: Vec<_> = items.clone().collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.shrink_to_fit();
    let ranks = items.map(|item| distinct.partition_point(|&it| it < item) as u32).collect();
    (distinct, ranks)
}
