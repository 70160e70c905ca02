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

pub use self::any_of::Alternative;
pub(crate) use self::form::{Form, Scope};
use self::parts::Parts;
pub(crate) use self::relaxer::Relaxer;
use self::residue::Residue;
pub(crate) use self::wording::{Scene, Why};
use crate::kernel::{Installer, View};
use crate::terms::words::Phrases;
use crate::terms::{Consistency, Domain, Expr, IntVar, Link, Relation, Test};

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
        match &self.rule {
            Rule::Holds(Test::Compare(Relation::Equal)) => "equation",
            Rule::Holds(Test::Compare(Relation::Different)) => "disequality",
            Rule::Holds(Test::Compare(Relation::AtMost)) => "inequality",
            Rule::Holds(Test::In(_)) => "membership",
            Rule::Reified(_, Link::Iff) => "equivalence",
            Rule::Reified(_, Link::Implies) => "implication",
            Rule::Defines => "definition",
            Rule::AllDifferent => "all_different",
            Rule::Global(global) => global.kind(),
            Rule::Malformed { kind, .. } => kind,
        }
    }

    /// The variables, in order of appearance and with repeats.
    pub(crate) fn scope(&self) -> impl Iterator<Item = IntVar> + '_ {
        self.operands.iter().flat_map(|expr| &expr.terms).map(|&(_, var)| var)
    }

    /// Whether a full assignment satisfies the constraint, judged without presolve or propagation.
    pub(crate) fn is_satisfied(&self, value_of: impl Fn(IntVar) -> i64) -> bool {
        let operand = |place: usize| self.operands[place].evaluate(&value_of);
        let values = || (0..self.operands.len()).map(|place| i64::try_from(operand(place)));
        let check = |holds: &dyn Fn(&[i64]) -> bool| {
            values().collect::<Result<Vec<_>, _>>().is_ok_and(|values| holds(&values))
        };
        match &self.rule {
            Rule::Holds(test) => test.passes(operand(0)),
            Rule::Reified(test, link) => link.holds(operand(1) == 1, test.passes(operand(0))),
            Rule::Defines => operand(0) == operand(1),
            Rule::AllDifferent => check(&all_different::is_satisfied),
            Rule::Global(global) => check(&|values| global.is_satisfied(values)),
            Rule::Malformed { .. } => false,
        }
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
