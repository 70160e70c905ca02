//! A model, and the solvers that are kept for it until it changes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use csp_core::setting::Setter;
use csp_core::{BoolVar, Consistency, Constraint, Error, Expr, IncrementalSolver, IntVar, NoValue};
use csp_puzzles::{CellAnswer, EdgeAnswer, Puzzle, PuzzleModel};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::answers::Solution;
use crate::callbacks::unwound;
use crate::errors::{ModelError, exception, named, puzzle_error};
use crate::read::{Memory, Read};
use crate::terms::{Ranges, Var, as_var, domain, each};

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
    /// By the index of a `Var`: its serial number, and what the engine has for it.
    vars: Vec<Option<(u64, IntVar, Option<BoolVar>)>>,
    names: HashSet<String>,
    /// The puzzle whose rules it began with.
    pub puzzle: Option<Arc<PuzzleModel>>,
    pub memory: Memory,
    idle: Option<Arc<Mutex<Idle>>>,
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.memory.functions.iter().try_for_each(|function| visit.call(function))?;
        self.memory.parts.values().try_for_each(|part| visit.call(&part.0))
    }

    fn __clear__(&mut self) {
        self.memory.parts.clear();
    }

    fn __str__(&self) -> String {
        self.core.to_string()
    }

    fn copy(&self, py: Python<'_>) -> Self {
        let Memory { parts, functions } = &self.memory;
        let memory = Memory {
            parts: parts.iter().map(|(&at, it)| (at, (it.0.clone_ref(py), it.1.clone()))).collect(),
            functions: functions.iter().map(|it| it.clone_ref(py)).collect(),
        };
        let (core, vars, names) = (self.core.clone(), self.vars.clone(), self.names.clone());
        Self { core, vars, names, puzzle: self.puzzle.clone(), memory, idle: None }
    }

    /// Begins with a puzzle's rules. For each of its places that takes a mark, it gives the first
    /// place with the same variable, and whether that is a Boolean.
    fn puzzle(&mut self, text: &str) -> PyResult<Vec<Option<(usize, bool)>>> {
        let puzzle = Puzzle::open(text).map_err(puzzle_error)?;
        let model = puzzle.model().map_err(puzzle_error)?;
        let has_numbers = matches!(puzzle.genre.cells, CellAnswer::Digits | CellAnswer::Triangles);
        let cells = model.cells().iter().map(|var| (var, !has_numbers));
        let edges = model.edges().iter().map(|it| (it, puzzle.genre.edges != EdgeAnswer::Bridges));
        let mut firsts = HashMap::new();
        let places = cells.chain(edges).enumerate().map(|(place, (&var, is_boolean))| {
            Some((*firsts.entry(var?).or_insert(place), is_boolean))
        });
        let places = places.collect();
        *self.change() = model.model().clone();
        self.puzzle = Some(model.into());
        Ok(places)
    }

    /// A saved model names the answer by its places, as a genre's other variables may change.
    fn place(&mut self, var: &Var, is_named: bool, place: usize) -> PyResult<()> {
        let made = self.puzzle.as_ref().and_then(|it| match place.checked_sub(it.cells().len()) {
            None => it.cells()[place],
            Some(edge) => *it.edges().get(edge)?,
        });
        let made = made.ok_or_else(|| ModelError::new_err("the puzzle has no such place"))?;
        self.enter(var, is_named, made, None);
        Ok(())
    }

    /// For each variable, its index in the engine's answers.
    fn indices(&self) -> Vec<usize> {
        self.vars.iter().flatten().map(|it| it.1.index()).collect()
    }

    fn int_var(&mut self, var: &Var, is_named: bool, ranges: Ranges) {
        let made = self.change().int_var(domain(ranges));
        self.enter(var, is_named, made, None);
    }

    fn bool_var(&mut self, var: &Var, is_named: bool) {
        let made = self.change().bool_var();
        self.enter(var, is_named, made.var(), Some(made));
    }

    fn define(&mut self, var: &Var, is_named: bool, expr: &Bound<'_, PyAny>) -> PyResult<()> {
        let expr = self.keep(expr)?;
        let made = self.change().define(expr);
        self.enter(var, is_named, made, None);
        Ok(())
    }

    fn reify(&mut self, var: &Var, is_named: bool, test: &Bound<'_, PyAny>) -> PyResult<()> {
        let test = self.keep(test)?;
        let made = self.change().reify(test);
        self.enter(var, is_named, made.var(), Some(made));
        Ok(())
    }

    fn name_values(&mut self, vars: &Bound<'_, PyAny>, names: Vec<(i64, String)>) -> PyResult<()> {
        let vars = self.vars_of(vars)?;
        self.change().name_values(vars, names);
        Ok(())
    }

    #[pyo3(signature = (item, name, consistency, is_apart = false))]
    fn post(
        &mut self,
        item: &Bound<'_, PyAny>,
        name: Option<&str>,
        consistency: &str,
        is_apart: bool,
    ) -> PyResult<()> {
        let consistency = named("consistency", consistency, CONSISTENCIES)?;
        let constraint = Constraint::from(self.keep(item)?).with_consistency(consistency);
        let posted = self.change().post(constraint);
        let posted = if is_apart { posted.apart() } else { posted };
        if let Some(name) = name {
            posted.named(name);
        }
        self.names.extend(name.filter(|&name| !self.names.contains(name)).map(str::to_owned));
        Ok(())
    }

    fn value_name(&self, var: &Bound<'_, PyAny>, value: i64) -> PyResult<Option<&str>> {
        let is_truth = self.boolean(var)?.is_some();
        let name = self.core.value_name(self.var(var)?, value);
        Ok(name.filter(|name| !is_truth || name.parse::<bool>().is_err()))
    }

    fn evaluate(&self, solution: &Solution, item: &Bound<'_, PyAny>) -> PyResult<i128> {
        if item.is_instance_of::<Var>() {
            return self.value(solution, item).map(i128::from);
        }
        let mut new = Memory::default();
        let expr = Expr::from(self.read(item, &mut new)?);
        match unwound(|| solution.0.evaluate(expr))? {
            Ok(value) => Ok(value),
            Err(NoValue::Foreign) => Err(ModelError::new_err(format!(
                "`{item}` has a variable that was made after solving"
            ))),
            Err(cause @ NoValue::DivisionByZero) => {
                Err(PyZeroDivisionError::new_err(format!("`{item}` has no value: {cause}")))
            }
            Err(cause @ NoValue::OutOfRange) => Err(PyIndexError::new_err(cause.to_string())),
            Err(cause) => Err(PyOverflowError::new_err(format!("`{item}` has no value: {cause}"))),
        }
    }

    /// `None` unless all the items are variables.
    #[pyo3(name = "values")]
    fn values_in(
        &self,
        solution: &Solution,
        items: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Vec<i64>>> {
        let mut values = Vec::new();
        for item in items.try_iter()? {
            match item? {
                var if var.is_instance_of::<Var>() => values.push(self.value(solution, &var)?),
                _ => return Ok(None),
            }
        }
        Ok(Some(values))
    }

    fn has_value(&self, solution: &Solution, var: &Bound<'_, PyAny>) -> bool {
        self.value(solution, var).is_ok()
    }

    /// For a model without rules: the solution with these values.
    fn solution(&self, values: Vec<i64>) -> PyResult<Solution> {
        let vars = self.vars.iter().flatten().map(|it| it.1);
        let problem = self.core.compile().map_err(exception)?;
        let is_whole = vars.clone().count() == values.len();
        let found = problem.solver().given(vars.zip(values)).map_err(exception)?.first().value;
        found
            .filter(|_| is_whole)
            .map(Solution)
            .ok_or_else(|| ModelError::new_err("the saved solution is damaged"))
    }

    fn has_constraint(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

impl Model {
    fn enter(&mut self, var: &Var, is_named: bool, made: IntVar, boolean: Option<BoolVar>) {
        if is_named {
            self.change().set_name(made, &var.name);
        }
        self.vars.resize(self.vars.len().max(var.index + 1), None);
        self.vars[var.index] = Some((var.serial, made, boolean));
    }

    fn entry(&self, item: &Bound<'_, PyAny>) -> PyResult<(u64, IntVar, Option<BoolVar>)> {
        let Var { serial, index, name } = as_var(item)?;
        let entry = self.vars.get(*index).copied().flatten().filter(|entry| entry.0 == *serial);
        entry.ok_or_else(|| ModelError::new_err(format!("{name} is a variable of another model")))
    }

    pub fn var(&self, item: &Bound<'_, PyAny>) -> PyResult<IntVar> {
        self.entry(item).map(|entry| entry.1)
    }

    /// The variable as a Boolean, if it is one.
    pub fn boolean(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<BoolVar>> {
        self.entry(item).map(|entry| entry.2)
    }

    pub fn vars_of(&self, items: &Bound<'_, PyAny>) -> PyResult<Vec<IntVar>> {
        each(items, |item| self.var(item))
    }

    /// Reads pairs of a variable and its value.
    pub fn values(&self, pairs: &Bound<'_, PyAny>) -> PyResult<Vec<(IntVar, i64)>> {
        each(pairs, |pair| Ok((self.var(&pair.get_item(0)?)?, pair.get_item(1)?.extract()?)))
    }

    fn value(&self, solution: &Solution, var: &Bound<'_, PyAny>) -> PyResult<i64> {
        let name = &as_var(var)?.name;
        self.var(var).ok().and_then(|var| solution.0.get(var)).ok_or_else(|| {
            ModelError::new_err(format!("{name} is of another model, or was made after solving"))
        })
    }

    /// Reads what is to be part of the model, whose functions then live as long as it or a copy.
    fn keep(&mut self, item: &Bound<'_, PyAny>) -> PyResult<Read> {
        let mut new = Memory::default();
        let read = self.read(item, &mut new)?;
        self.memory.parts.extend(new.parts);
        self.memory.functions.extend(new.functions);
        Ok(read)
    }

    pub fn calls_python(&self) -> bool {
        !self.memory.functions.is_empty()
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
        (noun, noted): (Option<String>, Option<Vec<IntVar>>),
        work: impl FnOnce(&mut Setter) -> Result<T, Error>,
    ) -> PyResult<T> {
        let kept = self.idle().setter.take();
        let mut setter = match kept {
            Some(setter) => setter,
            None => {
                let setter = Setter::new(&self.model, answer).map_err(exception)?;
                let setter = noun.into_iter().fold(setter, Setter::noun);
                match noted {
                    Some(noted) => setter.expert(noted).map_err(exception)?,
                    None => setter,
                }
            }
        };
        let answer = work(&mut setter).map_err(exception)?;
        self.idle().setter = Some(setter);
        Ok(answer)
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
