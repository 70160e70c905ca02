//! Why there is no solution, or none with some value.

use csp_core::Progress;
use csp_core::explain::{Chain, Explainer, Explanation, MinimalConflict, WhyNot};
use pyo3::prelude::*;

use crate::answers::Solution;
use crate::errors::exception;
use crate::job::{Job, Parcel, parcel};
use crate::model::Model;
use crate::options::seconds;
use crate::terms::indices;

/// Starts on a conflict or, with a supposed value, on why it is impossible. The job's answer is
/// `None` after a limit, and else the fields of the package's `Explanation`.
#[pyfunction]
pub fn explain(
    mut model: PyRefMut<'_, Model>,
    supposed: &Bound<'_, PyAny>,
    given: &Bound<'_, PyAny>,
    noun: Option<&str>,
    time_limit: Option<f64>,
) -> PyResult<Job> {
    let supposed = model.values(supposed)?.pop();
    let mut explainer = model.snapshot().model.explainer();
    if let Some(puzzle) = &model.puzzle {
        explainer = puzzle.blaming_clues(explainer);
    }
    let explainer = noun.into_iter().fold(explainer, Explainer::noun);
    let explainer = explainer.given(model.values(given)?).map_err(exception)?;
    Job::start(model.py(), model.calls_python(), Progress::new(), move |outbox| {
        let mut explainer = explainer.cancel_on(&outbox.cancel);
        if let Some(limit) = time_limit {
            explainer = explainer.time_limit(seconds(limit));
        }
        Ok(if let Some((var, value)) = supposed {
            let answer = explainer.why_not(var, value).map_err(exception)?;
            let text = answer.to_string();
            match answer {
                WhyNot::Possible(solution) => packed(text, Some(solution), None, None),
                WhyNot::Deduced(chain) => packed(text, None, None, Some(&chain)),
                WhyNot::Conflict(it) => packed(text, None, Some(&it), it.chain.as_ref()),
                _ => parcel(None::<()>),
            }
        } else {
            let answer = explainer.conflict().map_err(exception)?;
            let text = answer.to_string();
            match answer {
                Explanation::Solvable(solution) => packed(text, Some(solution), None, None),
                Explanation::Conflict(it) => packed(text, None, Some(&it), it.chain.as_ref()),
                _ => parcel(None::<()>),
            }
        })
    })
}

fn packed(
    text: String,
    solution: Option<csp_core::Solution>,
    conflict: Option<&MinimalConflict>,
    chain: Option<&Chain>,
) -> Parcel {
    let members = conflict.iter().flat_map(|it| &it.members);
    let steps = chain.iter().flat_map(|it| &it.deductions);
    parcel((
        text,
        solution.map(Solution),
        members.map(|it| (it.name.clone(), indices(&it.vars))).collect::<Vec<_>>(),
        steps.map(|it| (it.to_string(), indices(&it.vars))).collect::<Vec<_>>(),
        conflict.is_none_or(|it| it.is_minimal),
    ))
}
