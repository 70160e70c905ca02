//! A model after presolve: immutable, and shared by every worker.

mod cache;
mod compiled;
mod costs;
pub(crate) mod derive;
pub(crate) mod graph;
mod incumbent;
pub(crate) mod presolve;
mod query;
pub(crate) mod relaxation;
pub(crate) mod systems;
mod tighten;
mod unbounded;

use std::fmt;
use std::sync::OnceLock;

pub(crate) use self::cache::Cache;
pub(crate) use self::compiled::Compiled;
pub(crate) use self::costs::Costs;
use self::derive::{Derived, Solved};
use self::graph::{Graph, Origins, Slot, Sum};
pub(crate) use self::incumbent::Incumbent;
use self::presolve::Owner;
pub(crate) use self::query::{Goal, Query};
pub(crate) use self::tighten::tighten;
use crate::kernel::{Installer, Network, Store};
use crate::terms::{Meter, Thresholds, Var, View};
use crate::{ConstraintId, Domain, Error, Expr, IntVar, Model};
pub use unbounded::Bounds;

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
    pub(crate) graph: Graph,
    /// By model variable: what stands for it.
    pub(crate) views: Vec<View>,
    /// By node of the graph: what stands for it, if anything does, and for which constraint.
    pub(crate) helpers: Vec<Option<(View, Owner)>>,
    /// By `Var`: first `Var::ZERO`, then the model's own variables, then the hidden ones.
    pub(crate) domains: Vec<Domain>,
    /// The node that each hidden variable stands for.
    pub(crate) hidden: Vec<Slot>,
    pub(crate) constraints: Vec<Compiled>,
    /// What is derived from them, when propagators first run.
    pub(crate) implied: OnceLock<Vec<Compiled>>,
    /// How presolve narrowed the declared domains, in order.
    pub(crate) deductions: Vec<Deduction>,
    /// The equations that presolve then replaced by views. Variables that they connect share one
    /// domain, so whatever prunes one of them also rests on these.
    pub(crate) aliases: Vec<Alias>,
    /// How many variables and operands there are, which setting up a search is proportional to.
    pub(crate) size: u64,
    pub(crate) cache: Cache,
    pub(crate) thresholds: Thresholds,
}

#[derive(Clone)]
pub(crate) struct Deduction {
    pub slot: Slot,
    pub allowed: Domain,
    pub origins: Origins,
}

/// A sum of two terms of ±1, which is 0.
#[derive(Clone)]
pub(crate) struct Alias {
    pub sum: Sum,
    pub cause: ConstraintId,
}

impl Problem {
    /// With its `size` filled in.
    fn measured(mut self) -> Self {
        let operands: usize = self.constraints.iter().map(|it| it.form.arity()).sum();
        self.size = (self.domains.len() + operands) as u64;
        self
    }

    /// The propagators of all constraints, waiting to run.
    pub(crate) fn network(&self, meter: Meter) -> Network {
        Network::new(self.install(&mut self.all_constraints(), self.installer(meter)))
    }

    pub(crate) fn installer(&self, meter: Meter) -> Installer {
        let mut installer = Installer::new(Store::new(&self.domains, meter));
        installer.thresholds = self.thresholds;
        installer.own_vars = self.own_vars().len();
        installer
    }

    /// If a limit strikes meanwhile some are left out, and the first propagation reports the limit.
    pub(crate) fn install(
        &self,
        constraints: &mut dyn Iterator<Item = &Compiled>,
        mut installer: Installer,
    ) -> Installer {
        for (index, constraint) in constraints.enumerate() {
            if !installer.admits(constraint.form.arity()) {
                break;
            }
            (installer.constraint, installer.consistency) = (index as u32, constraint.consistency);
            constraint.form.install(&mut installer);
        }
        installer
    }

    /// The constraints and then those that are derived from them.
    pub(crate) fn all_constraints(&self) -> impl Iterator<Item = &Compiled> {
        let derive = || self.derived().constraints(&self.constraints, self.solved());
        self.constraints.iter().chain(self.implied.get_or_init(derive))
    }

    pub(crate) fn solved(&self) -> &Solved {
        self.cache
            .get::<OnceLock<_>>()
            .get_or_init(|| Solved::new(&self.constraints, &self.domains))
    }

    pub(crate) fn derived(&self) -> &Derived {
        self.cache
            .get::<OnceLock<_>>()
            .get_or_init(|| Derived::new(&self.constraints, &self.domains))
    }

    /// The variables that stand for variables of the model.
    pub(crate) fn own_vars(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        (1..(self.domains.len() - self.hidden.len()) as u32).map(Var)
    }

    /// Whether the variable is no hidden one.
    pub(crate) fn is_own(&self, var: Var) -> bool {
        var.index() <= self.own_vars().len()
    }

    /// The model's variable in a slot, unless that is a node.
    pub(crate) fn var_in(&self, slot: Slot) -> Option<IntVar> {
        self.graph.is_var(slot).then(|| self.model.lineage().var(slot.0))
    }

    /// What a slot stands for, in the model's terms.
    pub(crate) fn expr_in(&self, slot: Slot) -> &Expr {
        let all = self.cache.get::<OnceLock<Vec<Expr>>>();
        &all.get_or_init(|| self.graph.expressions(self.model.vars()))[slot.index()]
    }

    /// The node that a hidden variable stands for.
    pub(crate) fn slot_of(&self, var: Var) -> Option<Slot> {
        self.hidden.get(var.index().checked_sub(self.own_vars().len() + 1)?).copied()
    }

    /// Whose helper a slot is, if it is one.
    pub(crate) fn owner(&self, slot: Slot) -> Option<Owner> {
        Some(self.helpers.get(slot.index().checked_sub(self.views.len())?)?.as_ref()?.1)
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
