//! A model after presolve: immutable, and shared by every worker.

use std::fmt;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::constraints::linear::{self, Linear};
use crate::constraints::{Global, all_different};
use crate::event::{Installer, Var, View};
use crate::lanes::Programs;
use crate::model::Link;
use crate::presolve::implied;
use crate::{Consistency, ConstraintId, Domain, Error, Expr, IntVar, Model, Solutions, Solver};

/// A compiled [`Model`]. It can be solved any number of times, from any number of threads.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let [x, y] = model.int_vars(1..=6);
/// model.post(x.less_than(y));
/// let problem = model.compile()?;
/// assert_eq!(problem.solver().count().value, 15);
/// assert_eq!(problem.solver().given([(y, 3)])?.count().value, 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub struct Problem {
    pub(crate) model: Model,
    /// By model variable: what stands for it.
    pub(crate) views: Vec<View>,
    /// By `Var`: first `Var::ZERO`, then the model's own variables, then the hidden ones.
    pub(crate) domains: Vec<Domain>,
    /// What each hidden variable stands for: an operand too compound to be a view.
    pub(crate) hidden: Vec<Expr>,
    pub(crate) constraints: Vec<Compiled>,
    /// Equations derived for the event engine, when it first runs. The lanes choose their own.
    pub(crate) equations: OnceLock<Vec<Compiled>>,
    /// How presolve narrowed the declared domains, in order.
    pub(crate) deductions: Vec<Deduction>,
    /// The equations that presolve then replaced by views. Variables that they connect share one
    /// domain, so whatever prunes one of them also rests on these.
    pub(crate) aliases: Vec<ConstraintId>,
    pub(crate) lanes: Programs,
}

pub(crate) struct Deduction {
    pub var: IntVar,
    pub allowed: Domain,
    pub cause: ConstraintId,
}

pub(crate) struct Compiled {
    pub form: Form,
    pub consistency: Consistency,
    /// The model's constraints from which this one follows, given the compiled domains and the
    /// aliases. There are none only for the failure that stands for an empty declared domain.
    pub origins: SmallVec<[ConstraintId; 4]>,
    /// Whether the other constraints imply this one, so that it only speeds up search.
    pub is_implied: bool,
}

pub(crate) type Scope = SmallVec<[View; 2]>;

pub(crate) enum Form {
    Linear(Linear),
    Reified { linear: Linear, literal: View, link: Link },
    AllDifferent(Scope),
    Global(Arc<dyn Global>, Scope),
}

impl Problem {
    /// A solver with default settings: one thread, no limits.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self)
    }

    /// All solutions, found lazily. Short for `self.solver().solutions()`.
    pub fn solutions(&self) -> Solutions<'_> {
        self.solver().solutions()
    }

    /// The constraints and then the derived equations.
    pub(crate) fn all_constraints(&self) -> impl Iterator<Item = &Compiled> {
        self.constraints.iter().chain(self.equations.get_or_init(|| implied::equations(self)))
    }

    /// The variables that stand for variables of the model.
    pub(crate) fn own_vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        (1..(self.domains.len() - self.hidden.len()) as u32).map(Var)
    }

    /// Whether the variable is no hidden one.
    pub(crate) fn is_own(&self, var: Var) -> bool {
        var.index() <= self.own_vars().len()
    }

    /// What stands for a variable that the user passed to `option`.
    pub(crate) fn view_of(&self, var: IntVar, option: &str) -> Result<View, Error> {
        if !self.model.owns(var) {
            return Err(Error::ForeignVariable { used_in: format!("`{option}`") });
        }
        Ok(self.views[var.index()])
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.model).finish()
    }
}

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
        let mut vars: Vec<_> = match self {
            Self::Linear(linear) => linear.vars().collect(),
            Self::Reified { linear, literal, .. } => linear.vars().chain([literal.var]).collect(),
            Self::AllDifferent(views) | Self::Global(_, views) => {
                views.iter().map(|view| view.var).collect()
            }
        };
        vars.sort_unstable();
        vars.dedup();
        vars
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
