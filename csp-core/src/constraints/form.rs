//! What the methods ask of a compiled constraint, answered for each of its forms.

use std::sync::Arc;

use smallvec::SmallVec;

use super::all_different::residue::Taken;
use super::linear::residue::Remainder;
use super::linear::{self, Linear};
use super::residue::{Residue, Values};
use super::{Form, Relaxer, Scope, all_different};
use crate::Domain;
use crate::kernel::{Installer, Literal, Var, View};
use crate::terms::{Link, ascending};

impl Form {
    pub fn install(&self, installer: &mut Installer) {
        match self {
            Self::Linear(linear) => linear::install(linear, installer),
            Self::Reified { linear, literal, link } => {
                linear::install_reified(linear, *literal, *link, installer);
            }
            Self::AllDifferent(views) => all_different::install(views, installer),
            Self::Global(global, views) => Arc::clone(global).install(views, installer),
        }
    }

    /// Tells the linear relaxation what follows from it.
    pub fn relax(&self, relaxer: &mut dyn Relaxer) {
        match self {
            Self::Linear(linear) => linear::relax(linear, relaxer),
            Self::Reified { linear, literal, link } => {
                linear::relax_reified(linear, *literal, *link, relaxer)
            }
            Self::AllDifferent(views) => {
                _ = all_different::relax(views, &Domain::default(), relaxer)
            }
            Self::Global(global, views) => global.relax(views, relaxer),
        }
    }

    /// A Boolean and a literal, if all it says is that the one is true just where the other holds.
    pub fn as_test(&self) -> Option<(View, Literal)> {
        let Self::Reified { linear, literal, link: Link::Iff } = self else { return None };
        Some((*literal, linear.as_literal()?))
    }

    /// The operands as its [residue](Self::residue) reads them.
    pub fn operands(&self) -> Vec<View> {
        let with =
            |linear: &Linear, literal| linear.vars().map(View::from).chain([literal]).collect();
        match self {
            Self::Linear(linear) => with(linear, View::constant(1)),
            Self::Reified { linear, literal, .. } => with(linear, *literal),
            Self::AllDifferent(views) | Self::Global(_, views) => views.to_vec(),
        }
    }

    /// How counting sums up the operands, which have these domains.
    pub fn residue(&self, domains: &[Domain]) -> Box<dyn Residue> {
        match self {
            Self::Linear(linear) => Box::new(Remainder::new(linear, None)),
            Self::Reified { linear, link, .. } => Box::new(Remainder::new(linear, Some(*link))),
            Self::AllDifferent(_) => Box::new(Taken::default()),
            Self::Global(global, _) => Arc::clone(global)
                .residue(domains)
                .unwrap_or_else(|| Values::of(Arc::clone(global))),
        }
    }

    /// How many operands it has.
    pub fn arity(&self) -> usize {
        match self {
            Self::Linear(linear) => linear.terms.len(),
            Self::Reified { linear, .. } => linear.terms.len() + 1,
            Self::AllDifferent(views) | Self::Global(_, views) => views.len(),
        }
    }

    /// The variables, each once, in ascending order.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Self::Linear(linear) => linear.vars().collect(),
            Self::Reified { linear, literal, .. } => ascending(linear.vars().chain([literal.var])),
            Self::AllDifferent(views) | Self::Global(_, views) => {
                ascending(views.iter().map(|view| view.var))
            }
        }
    }

    /// Whether the constraint holds when each `Var` takes the value at its index.
    pub fn is_satisfied(&self, values: &[i64]) -> bool {
        let value = |view: &View| view.outer(values[view.var.index()]);
        let operands = |views: &Scope| views.iter().map(value).collect::<SmallVec<[i64; 16]>>();
        match self {
            Self::Linear(linear) => linear.is_satisfied(values),
            Self::Reified { linear, literal, link } => {
                link.holds(value(literal) == 1, linear.is_satisfied(values))
            }
            Self::AllDifferent(views) => all_different::is_satisfied(&operands(views)),
            Self::Global(global, views) => global.is_satisfied(&operands(views)),
        }
    }
}
