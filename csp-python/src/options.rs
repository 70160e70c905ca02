//! The options of a question, read from a dictionary that the package has checked.

use std::path::PathBuf;
use std::time::Duration;

use csp_core::trace::TraceOptions;
use csp_core::{Engine, Error, IntVar, Restarts, Shard, Solver, ValueChoice, VariableChoice};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{exception, named};
use crate::model::Model;
use crate::terms::each;

type Step = Box<dyn for<'a> FnOnce(Solver<'a>) -> Result<Solver<'a>, Error> + Send>;

#[derive(Default)]
pub struct Options {
    steps: Vec<Step>,
    /// The names of the constraints that can be switched, and of those that are off.
    pub switches: Vec<String>,
    pub without: Vec<String>,
    pub trace: Option<(PathBuf, TraceOptions)>,
    pub profile: bool,
    pub progress: bool,
    pub on_progress: bool,
}

impl Options {
    pub fn read(model: &Model, given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut options = Self::default();
        for (key, value) in given {
            options.read_one(model, key.extract()?, &value)?;
        }
        Ok(options)
    }

    fn read_one(&mut self, model: &Model, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        // Reads the value now, and calls the solver's method of that name later.
        macro_rules! step {
            ($value:expr, |$solver:ident, $it:pat_param| $call:expr) => {{
                let value = $value;
                self.steps.push(Box::new(move |$solver| {
                    let $it = value;
                    $call
                }));
            }};
        }
        match key {
            "assume" => {
                step!(each(value, |test| model.condition(test))?, |solver, it| solver.assume(it))
            }
            "given" => step!(model.values(value)?, |solver, it| solver.given(it)),
            "hint" => step!(model.values(value)?, |solver, it| solver.hint(it)),
            "project" => step!(model.vars_of(value)?, |solver, it| solver.project(it)),
            "branch" => {
                for (vars, variable, value) in each(value, |phase| phase_of(model, phase))? {
                    step!(vars, |solver, it| solver.branch(it, variable, value));
                }
            }
            "any_order" => step!((), |solver, ()| Ok(solver.any_order())),
            "restarts" => {
                step!(value.extract()?, |solver, it| Ok(solver.restarts(Restarts::Luby(it))))
            }
            "solution_guided" => step!((), |solver, ()| Ok(solver.solution_guided())),
            "engine" => step!(named("engine", value.extract()?, ENGINES)?, |solver, it| {
                solver.engine(it)
            }),
            "shard" => {
                let shard: Shard = value.extract::<&str>()?.parse().map_err(exception)?;
                step!(shard, |solver, it| Ok(solver.shard(it)));
            }
            "seed" => step!(value.extract()?, |solver, it| Ok(solver.seed(it))),
            "threads" => step!(value.extract()?, |solver, it| Ok(solver.threads(it))),
            "time_limit" => {
                step!(seconds(value.extract()?), |solver, it| Ok(solver.time_limit(it)))
            }
            "node_limit" => step!(value.extract()?, |solver, it| Ok(solver.node_limit(it))),
            "memory_limit" => step!(value.extract()?, |solver, it| Ok(solver.memory_limit(it))),
            "gap_limit" => step!(value.extract()?, |solver, it| Ok(solver.gap_limit(it))),
            "relative_gap_limit" => {
                step!(value.extract()?, |solver, it| Ok(solver.relative_gap_limit(it)))
            }
            "limit" => step!(value.extract()?, |solver, it| Ok(solver.solution_limit(it))),
            "switches" => self.switches = value.extract()?,
            "without" => self.without = value.extract()?,
            "trace" => self.trace = Some(trace_of(model, value)?),
            "profile" => self.profile = true,
            "progress" => self.progress = true,
            "on_progress" => self.on_progress = true,
            _ => return Err(PyTypeError::new_err(format!("there is no option {key:?}"))),
        }
        Ok(())
    }

    pub fn apply<'a>(&mut self, solver: Solver<'a>) -> PyResult<Solver<'a>> {
        self.steps.drain(..).try_fold(solver, |solver, step| step(solver)).map_err(exception)
    }
}

/// The package lets no negative number through, so only one that is too large can fail.
pub fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

const ENGINES: &[(&str, Engine)] = &[
    ("event", Engine::Event),
    ("lanes", Engine::Lanes),
    ("learning", Engine::Learning),
    ("merging", Engine::Merging),
    ("relaxation", Engine::Relaxation),
    ("cores", Engine::Cores),
    ("neighbourhoods", Engine::Neighbourhoods),
];

const VARIABLE_CHOICES: &[(&str, VariableChoice)] = &[
    ("most_constrained", VariableChoice::MostConstrained),
    ("input_order", VariableChoice::InputOrder),
    ("smallest_domain", VariableChoice::SmallestDomain),
    ("largest_domain", VariableChoice::LargestDomain),
    ("smallest_min", VariableChoice::SmallestMin),
    ("largest_max", VariableChoice::LargestMax),
    ("most_constraints", VariableChoice::MostConstraints),
    ("max_regret", VariableChoice::MaxRegret),
    ("dom_w_deg", VariableChoice::DomWDeg),
    ("random", VariableChoice::Random),
];

const VALUE_CHOICES: &[(&str, ValueChoice)] = &[
    ("auto", ValueChoice::Auto),
    ("min", ValueChoice::Min),
    ("max", ValueChoice::Max),
    ("median", ValueChoice::Median),
    ("middle", ValueChoice::Middle),
    ("split", ValueChoice::Split),
    ("reverse_split", ValueChoice::ReverseSplit),
    ("random", ValueChoice::Random),
    ("exclude_min", ValueChoice::ExcludeMin),
    ("exclude_max", ValueChoice::ExcludeMax),
];

fn phase_of(
    model: &Model,
    phase: &Bound<'_, PyAny>,
) -> PyResult<(Vec<IntVar>, VariableChoice, ValueChoice)> {
    let (vars, variable, value): (Bound<'_, PyAny>, String, String) = phase.extract()?;
    Ok((
        model.vars_of(&vars)?,
        named("choice of variable", &variable, VARIABLE_CHOICES)?,
        named("choice of value", &value, VALUE_CHOICES)?,
    ))
}

pub fn trace_of(model: &Model, trace: &Bound<'_, PyAny>) -> PyResult<(PathBuf, TraceOptions)> {
    let mut options = TraceOptions::default();
    options.title = trace.get_item("title")?.extract()?;
    options.variables = trace.get_item("variables")?.extract()?;
    options.constraints = trace.get_item("constraints")?.extract()?;
    options.max_depth = trace.get_item("max_depth")?.extract()?;
    options.max_events = trace.get_item("max_events")?.extract()?;
    options.add_helpers(model.vars_of(&trace.get_item("helpers")?)?);
    for grid in trace.get_item("grids")?.try_iter()? {
        let (heading, columns, cells): (String, usize, Bound<'_, PyAny>) = grid?.extract()?;
        options.add_grid(heading, columns, model.vars_of(&cells)?);
    }
    Ok((trace.get_item("path")?.extract()?, options))
}
