//! The questions that a solver answers.

use std::ops::ControlFlow;
use std::sync::Arc;

use csp_core::explain::Belief;
use csp_core::trace::{Profile, TraceFile};
use csp_core::{
    Domains, Expr, IncrementalSolver, IntVar, Outcome, Progress, Solver, Status, Uniqueness,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answers::{Count, Rows, Solution, milestone, statistics};
use crate::errors::exception;
use crate::job::{Job, Outbox, Parcel, parcel};
use crate::model::Model;
use crate::options::Options;
use crate::terms::ranges;

/// Rows travel in pieces of this size, so that those in flight take little memory.
const PIECE_BYTES: usize = 1 << 16;

enum Question {
    First,
    Solutions,
    Rows(Vec<IntVar>),
    Count,
    Uniqueness,
    Minimize(Expr),
    Maximize(Expr),
    MinimizeInOrder(Vec<Expr>),
    Candidates(Vec<IntVar>),
    Propagate(Vec<IntVar>),
    Frequencies(Vec<IntVar>),
    Samples(usize),
    Core,
    Removal(Vec<(IntVar, i64)>),
}

/// Starts on a question. The job's answer is the value, the statistics and the profile's rows.
#[pyfunction]
pub fn ask(
    mut model: PyRefMut<'_, Model>,
    question: &str,
    subject: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
) -> PyResult<Job> {
    let question = Question::read(&model, question, subject)?;
    let mut options = Options::read(&model, options)?;
    let (snapshot, progress) = (model.snapshot(), Progress::new());
    Job::start(model.py(), model.calls_python(), progress.clone(), move |outbox| {
        // A kept solver would not show an observer the steps that it took for earlier questions.
        let is_observed = options.trace.is_some()
            || options.profile
            || matches!(question, Question::Removal(_))
            || log::max_level() >= log::Level::Debug;
        let switches = if is_observed { &options.without } else { &options.switches }.clone();
        let mut work = |kept: &mut IncrementalSolver| {
            for name in &switches {
                kept.switch(name, !options.without.contains(name)).map_err(exception)?;
            }
            let problem = Arc::clone(kept.problem());
            let trace = options.trace.take();
            let mut trace =
                trace.map(|(path, how)| TraceFile::create(path, &problem, &how)).transpose()?;
            let mut profile = options.profile.then(Profile::new);
            let mut belief = match &question {
                Question::Removal(values) => {
                    Some(Belief::new(&problem, values.iter().copied()).map_err(exception)?)
                }
                _ => None,
            };

            let mut solver = options.apply(kept.solver())?.cancel_on(&outbox.cancel);
            if options.progress {
                solver = solver.report_to(&progress);
            }
            if options.on_progress {
                solver = solver.on_progress(|now| {
                    outbox.send(milestone(now));
                    ControlFlow::Continue(())
                });
            }
            let solver = solver.observe(&mut trace).observe(&mut profile).observe(&mut belief);
            let (mut value, statistics) = question.answer(solver, outbox)?;

            if let Some(belief) = belief {
                value = parcel((belief.removal().map(ToString::to_string), belief.is_confirmed()));
            }
            trace.map(TraceFile::finish).transpose()?;
            let rows = profile.iter().flat_map(Profile::rows).map(|row| {
                (row.name.clone(), row.runs, row.removed, row.failures, row.time.as_secs_f64())
            });
            Ok(parcel((value, statistics, rows.collect::<Vec<_>>())))
        };
        if is_observed {
            work(&mut snapshot.new_solver(&switches)?)
        } else {
            snapshot.with_solver(&switches, work)
        }
    })
}

impl Question {
    fn read(model: &Model, name: &str, subject: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(match name {
            "first" => Self::First,
            "solutions" => Self::Solutions,
            "rows" => Self::Rows(model.vars_of(subject)?),
            "count" => Self::Count,
            "uniqueness" => Self::Uniqueness,
            "minimize" => Self::Minimize(model.expr(subject)?),
            "maximize" => Self::Maximize(model.expr(subject)?),
            "minimize_in_order" => Self::MinimizeInOrder(
                subject.try_iter()?.map(|it| model.expr(&it?)).collect::<PyResult<_>>()?,
            ),
            "candidates" => Self::Candidates(model.vars_of(subject)?),
            "propagate" => Self::Propagate(model.vars_of(subject)?),
            "frequencies" => Self::Frequencies(model.vars_of(subject)?),
            "samples" => Self::Samples(subject.extract()?),
            "core" => Self::Core,
            "removal" => Self::Removal(model.values(subject)?),
            _ => return Err(PyValueError::new_err(format!("there is no question {name:?}"))),
        })
    }

    fn answer(&self, solver: Solver<'_>, outbox: &Outbox) -> PyResult<(Parcel, Parcel)> {
        let report = |better: &csp_core::Solution| outbox.send(Solution(better.clone()));
        let one = |solution: Option<_>| parcel(solution.map(Solution));
        let many = |all: Vec<_>| parcel(all.into_iter().map(Solution).collect::<Vec<_>>());
        let domains = |vars: &[IntVar], all: Domains| {
            parcel(vars.iter().map(|&var| ranges(&all[var])).collect::<Vec<_>>())
        };
        Ok(match self {
            Self::First | Self::Removal(_) => packed(solver.first(), one),
            Self::Solutions => {
                let mut solutions = solver.solutions();
                solutions.by_ref().for_each(|solution| outbox.send(Solution(solution)));
                let status = solutions.status().unwrap_or(Status::Cancelled);
                (parcel(()), statistics(status, solutions.statistics()))
            }
            Self::Rows(vars) => packed(send_rows(solver, vars, outbox), parcel),
            Self::Count => packed(solver.count_exact(), |count| parcel(Count(count))),
            Self::Uniqueness => packed(solver.uniqueness(), |answer| match answer {
                Uniqueness::None | Uniqueness::Unknown(None) => many(vec![]),
                Uniqueness::Unique(one) | Uniqueness::Unknown(Some(one)) => many(vec![one]),
                Uniqueness::Several(first, second) => many(vec![first, second]),
            }),
            Self::Minimize(it) => packed(solver.minimize(it, report).map_err(exception)?, one),
            Self::Maximize(it) => packed(solver.maximize(it, report).map_err(exception)?, one),
            Self::MinimizeInOrder(all) => {
                packed(solver.minimize_in_order(all, report).map_err(exception)?, one)
            }
            Self::Candidates(vars) => packed(solver.candidates(), |all| domains(vars, all)),
            Self::Propagate(vars) => packed(solver.propagate(), |all| domains(vars, all)),
            Self::Frequencies(vars) => packed(solver.frequencies(), |all| {
                let counts = |&var| -> Vec<_> {
                    all.values(var).into_iter().map(|it| (it.0, Count(it.1.clone()))).collect()
                };
                parcel(vars.iter().map(counts).collect::<Vec<_>>())
            }),
            Self::Samples(count) => packed(solver.samples(*count), many),
            Self::Core => packed(solver.core(), |core| parcel(core.map(|it| it.assumptions))),
        })
    }
}

fn packed<T>(outcome: Outcome<T>, pack: impl FnOnce(T) -> Parcel) -> (Parcel, Parcel) {
    (pack(outcome.value), statistics(outcome.status, outcome.statistics))
}

fn send_rows(solver: Solver<'_>, vars: &[IntVar], outbox: &Outbox) -> Outcome<u64> {
    let mut rows = Rows::default();
    let outcome = solver.for_each(|solution| {
        let values = solution.values();
        vars.iter().for_each(|var| rows.0.extend(values[var.index()].to_ne_bytes()));
        if rows.0.len() >= PIECE_BYTES {
            outbox.send(std::mem::take(&mut rows));
        }
        ControlFlow::Continue(())
    });
    outbox.send(rows);
    outcome
}
