//! The trait of global constraints, with the forms and parts that hold one and that it breaks into.

use std::any::Any;
use std::sync::Arc;

use smallvec::SmallVec;

use super::arithmetic::Operation;
use super::linear::Linear;
use super::relaxer::Relaxer;
use super::residue::Residue;
use super::scene::Scene;
use crate::kernel::{Installer, View};
use crate::terms::{Domain, Expr, Link, Phrases};

/// A kind of constraint over a flat list of operands, each within ±2^62.
pub(crate) trait Global: Any + Send + Sync {
    /// The name of the constructor.
    fn kind(&self) -> &'static str;

    /// The constraint's meaning, as plainly as it can be put. It is the oracle of the tests, and
    /// the lanes tabulate small constraints with it.
    fn is_satisfied(&self, values: &[i64]) -> bool;

    /// Whether its propagator must run, as a user wrote it, and no table may take its place.
    fn must_propagate(&self) -> bool {
        false
    }

    /// Whether `is_satisfied` runs a user's code, which may take any time and so needs a limit.
    fn is_opaque(&self) -> bool {
        self.must_propagate()
    }

    /// If all it asks is how often some values occur among some of its operands: that.
    fn tallies(&self, _operands: &Operands) -> Option<Tallies> {
        None
    }

    /// The rows that it allows, laid end to end, if it has them listed.
    fn rows(&self) -> Option<&[i64]> {
        None
    }

    /// The automaton that must accept its operands, if that is what it says.
    fn automaton(&self) -> Option<&dyn Transitions> {
        None
    }

    /// Whether its operands are the successors on a tour, counted from 0.
    fn is_tour(&self) -> bool {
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

    /// Constraints that a person applies one at a time in its place, if it says several things.
    /// Each follows from it, and together they prune all that it does.
    fn aspects(&self, _operands: &[Expr], _domains: &[Domain]) -> Option<Vec<Aspect>> {
        None
    }

    /// For operands of these magnitudes, which are infinite for those without bounds: if fixing the
    /// others leaves a choice between linear conditions, their greatest coefficient. A slope of 1
    /// promises that they only compare one operand with another or with a number.
    fn slope(&self, _magnitudes: &[f64]) -> f64 {
        f64::INFINITY
    }

    /// The arithmetic function that this is, whose result may lie beyond every domain.
    fn function(&self) -> Option<Operation> {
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

impl dyn Global {
    pub fn is<T: Global>(&self) -> bool {
        self.downcast::<T>().is_some()
    }

    pub fn downcast<T: Global>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// An automaton, which need not be deterministic.
pub(crate) trait Transitions {
    fn start(&self) -> usize;
    fn is_accepting(&self, state: usize) -> bool;
    /// Gives the symbol and the next state of each transition from this one.
    fn leave(&self, state: usize, take: &mut dyn FnMut(i64, usize));
}

/// Some of what a global constraint says.
pub(crate) enum Aspect {
    /// That this is 0.
    Zero(Expr),
    Global(Arc<dyn Global>, Vec<Expr>),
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

pub(crate) type Scope = SmallVec<[View; 2]>;

/// A constraint over the variables of a compiled problem.
#[derive(Clone)]
pub(crate) enum Form {
    Linear(Linear),
    Reified { linear: Linear, literal: View, link: Link },
    AllDifferent(Scope),
    Global(Arc<dyn Global>, Scope),
}

/// A function of two numbers, which gives `None` where it has no value. It takes any numbers.
pub(crate) type Apply = Arc<dyn Fn(i64, i64) -> Option<i64> + Send + Sync>;

pub(crate) enum Part {
    Form(Form),
    /// `value = items[index]`, where each operand is narrow.
    Selection {
        index: View,
        value: View,
        items: Vec<View>,
    },
    Greatest {
        result: View,
        items: Vec<View>,
    },
    Function {
        inputs: [View; 2],
        result: View,
        apply: Apply,
        is_product: bool,
    },
}

/// Each method that adds something gives `None` once there is no room for it.
pub(crate) struct Parts {
    /// By `Var`: the problem's variables, and then the helpers. The operands of a constraint must
    /// determine its helpers, or solutions would come more than once.
    pub domains: Vec<Domain>,
    pub list: Vec<Part>,
    /// How many more operands the parts may have.
    pub room: usize,
}
