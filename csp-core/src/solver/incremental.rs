//! Asking one problem many questions.

use std::fmt;
use std::sync::Arc;

use super::Solver;
use super::settings::Premise;
use crate::method::Kept;
use crate::terms::{Comparison, Decision, Map};
use crate::{BoolVar, Error, Model, Problem};

/// A solver for many questions about one problem. From one to the next it keeps its set-up, its
/// tuning and what it has learned, so a small question costs little more than its search.
///
/// A limit, a cancel or a dropped iterator ends one question and leaves the next unharmed. Which
/// solution comes first may depend on the earlier questions; no other answer does.
///
/// ```
/// use csp_core::{IncrementalSolver, Model, all_different};
///
/// let mut model = Model::new();
/// let runners @ [ann, bob, cat] = model.int_vars(1..=3);
/// model.post(all_different(runners));
/// model.post(ann.less_than(bob)).named("Ann beat Bob");
/// model.post(bob.less_than(cat)).named("Bob beat Cat");
///
/// let mut race = IncrementalSolver::with_switches(&model, ["Ann beat Bob", "Bob beat Cat"])?;
/// assert_eq!(race.solver().count().value, 1);
/// race.switch("Bob beat Cat", false)?;
/// assert_eq!(race.solver().count().value, 3);
/// assert_eq!(race.solver().assume([cat.at_most(2)])?.count().value, 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub struct IncrementalSolver {
    problem: Arc<Problem>,
    kept: Kept,
    /// By name: the Boolean that a group depends on, and whether it is on.
    switches: Map<Arc<str>, (BoolVar, bool)>,
}

impl IncrementalSolver {
    /// Takes a problem, or shares one in an [`Arc`] with other solvers.
    pub fn new(problem: impl Into<Arc<Problem>>) -> Self {
        Self { problem: problem.into(), kept: Kept::default(), switches: Map::default() }
    }

    /// Compiles the model so that the constraints of each of these [names](crate::Posted::named)
    /// can be [switched](Self::switch) together. All start on. Each switch is a further Boolean
    /// variable, after the model's own.
    ///
    /// # Errors
    ///
    /// If the model does not [compile](Model::compile), or no constraint has one of the names.
    pub fn with_switches(
        model: &Model,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut model = model.clone();
        let mut switches = Map::default();
        for name in names {
            switches.entry(Arc::<str>::from(name.as_ref())).or_insert_with_key(|name| {
                let switch = model.bool_var();
                model.set_name(switch, format_args!("the switch of {name}"));
                (switch, false)
            });
        }
        for id in model.constraint_ids() {
            if let Some((switch, is_on)) = switches.get_mut(model.constraint_name(id).as_str()) {
                model.make_conditional(id, *switch);
                *is_on = true;
            }
        }
        match switches.iter().find(|(_, (_, is_used))| !is_used) {
            Some((name, _)) => Err(Error::UnknownGroup { name: name.to_string() }),
            None => Ok(Self { switches, ..Self::new(model.compile()?) }),
        }
    }

    /// The problem that it answers questions about.
    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }

    /// Switches a group of constraints on or off, for all later questions.
    ///
    /// # Errors
    ///
    /// If the name was not given to [`with_switches`](Self::with_switches).
    pub fn switch(&mut self, name: &str, is_on: bool) -> Result<(), Error> {
        let unknown = || Error::UnknownGroup { name: name.to_owned() };
        self.switches.get_mut(name).ok_or_else(unknown)?.1 = is_on;
        Ok(())
    }

    /// The next question, with default settings and no assumptions.
    pub fn solver(&mut self) -> Solver<'_> {
        let mut solver = Solver { kept: Some(&mut self.kept), ..self.problem.solver() };
        for (name, &(switch, is_on)) in &self.switches {
            let view = self.problem.views[switch.var().index()];
            let decision = Decision::new(view, Comparison::Equal, is_on.into());
            solver.premise(Premise::Group(Arc::clone(name)), switch.var(), decision);
        }
        solver
    }
}

impl fmt::Debug for IncrementalSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IncrementalSolver").field(&self.problem).finish()
    }
}
