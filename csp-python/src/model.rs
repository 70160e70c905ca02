//! A model, and the solvers that are kept for it until it changes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use csp_core::setting::Setter;
use csp_core::{Consistency, ConstraintId, Error, IncrementalSolver, IntVar};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::{exception, named};
use crate::held::{Owner, Slot};

const CONSISTENCIES: &[(&str, Consistency)] = &[
    ("auto", Consistency::Auto),
    ("value", Consistency::Value),
    ("bounds", Consistency::Bounds),
    ("domain", Consistency::Domain),
];

/// What no question is using at the moment.
#[derive(Default)]
struct Idle {
    /// One for plain questions, and one for those that switch constraints off, with its switches.
    solvers: [Option<(Vec<String>, IncrementalSolver)>; 2],
    setter: Option<Setter>,
}

#[pyclass(module = "csp_core._native")]
#[derive(Default)]
pub struct Model {
    core: csp_core::Model,
    pub vars: Vec<IntVar>,
    /// The constraints that only say what a helper variable stands for.
    pub definitions: Vec<ConstraintId>,
    names: HashSet<String>,
    /// The Python functions that its constraints call.
    functions: Vec<Py<Owner>>,
    idle: Option<Arc<Mutex<Idle>>>,
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.functions.iter().try_for_each(|function| visit.call(function))
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self {
            core: self.core.clone(),
            vars: self.vars.clone(),
            definitions: self.definitions.clone(),
            names: self.names.clone(),
            functions: self.functions.iter().map(|it| it.clone_ref(py)).collect(),
            idle: None,
        }
    }

    /// Posts a condition or a constraint if it is plain, and tells whether it was.
    #[pyo3(signature = (item, name, consistency, is_definition=false))]
    fn post(
        &mut self,
        item: &Bound<'_, PyAny>,
        name: Option<&str>,
        consistency: &str,
        is_definition: bool,
    ) -> PyResult<bool> {
        let consistency = named("consistency", consistency, CONSISTENCIES)?;
        let Some(constraint) = self.constraint(item)? else { return Ok(false) };
        let mut posted = self.change().post(constraint.with_consistency(consistency));
        if let Some(name) = name {
            posted = posted.named(name);
        }
        let id = posted.id();
        self.definitions.extend(is_definition.then_some(id));
        self.names.extend(name.filter(|&name| !self.names.contains(name)).map(str::to_owned));
        Ok(true)
    }

    /// Raises if a linear expression is not this model's.
    fn check(&self, sum: &Bound<'_, PyAny>) -> PyResult<()> {
        self.expr(sum).map(drop)
    }

    fn has_constraint(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

impl Model {
    /// Keeps a function for as long as this model or a copy of it lives.
    pub fn hold(&mut self, function: &Bound<'_, PyAny>) -> PyResult<Slot> {
        let slot = Slot::default();
        self.functions.push(Py::new(function.py(), Owner(slot.clone()))?);
        slot.replace(Some(function.clone()));
        Ok(slot)
    }

    pub fn calls_python(&self) -> bool {
        !self.functions.is_empty()
    }

    /// The kept solvers go first: while they share the model, a change would copy it.
    pub fn change(&mut self) -> &mut csp_core::Model {
        self.idle = None;
        &mut self.core
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { model: self.core.clone(), idle: Arc::clone(self.idle.get_or_insert_default()) }
    }
}

/// A model as it was when a question was asked.
pub struct Snapshot {
    pub model: csp_core::Model,
    idle: Arc<Mutex<Idle>>,
}

impl Snapshot {
    /// A solver with these switches that has answered nothing yet.
    pub fn new_solver(&self, switches: &[String]) -> PyResult<IncrementalSolver> {
        if switches.is_empty() {
            self.model.compile().map(IncrementalSolver::new).map_err(exception)
        } else {
            IncrementalSolver::with_switches(&self.model, switches).map_err(exception)
        }
    }

    /// Lends `work` a solver with these switches. After an error or a panic it is not kept.
    pub fn with_solver<T>(
        &self,
        switches: &[String],
        work: impl FnOnce(&mut IncrementalSolver) -> PyResult<T>,
    ) -> PyResult<T> {
        let slot = usize::from(!switches.is_empty());
        let kept = self.idle().solvers[slot].take().filter(|(names, _)| names == switches);
        let mut solver = match kept {
            Some((_, solver)) => solver,
            None => self.new_solver(switches)?,
        };
        let answer = work(&mut solver)?;
        self.idle().solvers[slot] = Some((switches.to_vec(), solver));
        Ok(answer)
    }

    /// The same for a setter.
    pub fn with_setter<T>(
        &self,
        answer: &[IntVar],
        noun: String,
        work: impl FnOnce(&mut Setter) -> Result<T, Error>,
    ) -> PyResult<T> {
        let kept = self.idle().setter.take();
        let mut setter = match kept {
            Some(setter) => setter,
            None => Setter::new(&self.model, answer).map_err(exception)?.noun(noun),
        };
        let answer = work(&mut setter).map_err(exception)?;
        self.idle().setter = Some(setter);
        Ok(answer)
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
