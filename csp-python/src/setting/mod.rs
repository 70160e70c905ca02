//! Hints, walk-throughs, grades, reviews and new puzzles.

pub mod answers;
mod layouts;
mod walkthrough;

use std::ops::RangeInclusive;
use std::time::Duration;

use csp_core::setting::{Impasse, Setter, Technique};
use csp_core::{CancelHandle, Condition, Domain, Error, IntVar, Progress};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub use self::layouts::design;
pub use self::walkthrough::Walkthrough;
use crate::errors::named;
use crate::job::{Job, Parcel, parcel};
use crate::model::Model;
use crate::options::seconds;
use crate::terms::{domain, each};

const TECHNIQUES: &[(&str, Technique)] = &[
    ("one rule", Technique::OneRule),
    ("elimination", Technique::Elimination),
    ("combinations", Technique::Combinations),
    ("totals", Technique::Totals),
    ("trial", Technique::Trial),
    ("cases", Technique::Cases),
    ("search", Technique::Search),
];

type Answer = Result<Result<Parcel, Impasse>, Error>;
type Work = Box<dyn FnOnce(&mut Setter, &CancelHandle) -> Answer + Send>;

/// Starts on a question about a genre. The job's answer is the value and the impasse, of which one
/// is `None`. A model keeps one setter, so `answer` and `player` must be the same in every call.
/// That is the noun for a variable, and for an expert the noted variables.
#[pyfunction]
pub fn set(
    mut model: PyRefMut<'_, Model>,
    answer: &Bound<'_, PyAny>,
    player: (Option<String>, Option<Bound<'_, PyAny>>),
    question: &str,
    details: &Bound<'_, PyAny>,
    time_limit: Option<f64>,
) -> PyResult<Job> {
    let (answer, time_limit) = (model.vars_of(answer)?, time_limit.map(seconds));
    let player = (player.0, player.1.map(|it| model.vars_of(&it)).transpose()?);
    let work = match question {
        "generate" => generation(&model, details, time_limit)?,
        _ => about_a_puzzle(&model, question, details, time_limit)?,
    };
    let snapshot = model.snapshot();
    Job::start(model.py(), model.calls_python(), Progress::new(), move |outbox| {
        let answer =
            snapshot.with_setter(&answer, player, |setter| work(setter, &outbox.cancel))?;
        Ok(answers::either(answer))
    })
}

fn about_a_puzzle(
    model: &Model,
    question: &str,
    details: &Bound<'_, PyAny>,
    time_limit: Option<Duration>,
) -> PyResult<Work> {
    let ask: fn(csp_core::setting::Puzzle<'_>) -> Result<Parcel, Impasse> = match question {
        "hint" => |it| Ok(parcel(it.hint()?.as_ref().map(answers::step))),
        "walkthrough" => |it| it.walkthrough().map(answers::walkthrough),
        "grade" => |it| Ok(answers::grade(&it.grade()?)),
        "review" => |it| it.review().map(answers::review),
        _ => return Err(PyValueError::new_err(format!("there is no question {question:?}"))),
    };
    let clues = model.values(&details.get_item("clues")?)?;
    let entries = model.values(&details.get_item("entries")?)?;
    let notes: Vec<(IntVar, Domain)> = each(&details.get_item("notes")?, |note| {
        Ok((model.var(&note.get_item(0)?)?, domain(note.get_item(1)?.extract()?)))
    })?;
    let possible_clues = model.vars_of(&details.get_item("possible_clues")?)?;
    Ok(Box::new(move |setter, cancel| {
        let mut puzzle = setter.puzzle(clues)?.entries(entries)?.notes(notes)?;
        if let Some(limit) = time_limit {
            puzzle = puzzle.time_limit(limit);
        }
        Ok(ask(puzzle.possible_clues(possible_clues)?.cancel_on(cancel)))
    }))
}

fn generation(
    model: &Model,
    details: &Bound<'_, PyAny>,
    time_limit: Option<Duration>,
) -> PyResult<Work> {
    let vars = |key| model.vars_of(&details.get_item(key)?);
    let (clues, keep, last_resort) = (vars("clues")?, vars("keep")?, vars("last_resort")?);
    let together = each(&details.get_item("together")?, |group| model.vars_of(group))?;
    let drawn_with: Vec<Condition> =
        each(&details.get_item("drawn_with")?, |it| model.condition(it))?;
    let seed = details.get_item("seed")?.extract()?;
    let grades: Option<(f64, f64)> = details.get_item("grades")?.extract()?;
    let technique = |name: String| named("technique", &name, TECHNIQUES);
    let techniques = match details.get_item("techniques")?.extract()? {
        Some((easiest, hardest)) => Some(technique(easiest)?..=technique(hardest)?),
        None => None,
    };
    if let Some((first, last)) = techniques.clone().map(RangeInclusive::into_inner)
        && first > last
    {
        return Err(PyValueError::new_err(format!("techniques: put {last} before {first}")));
    }
    Ok(Box::new(move |setter, cancel| {
        let mut generator = setter.generator(clues)?.seed(seed).cancel_on(cancel);
        generator = generator.keep(keep)?.last_resort(last_resort)?.drawn_with(drawn_with)?;
        for group in together {
            generator = generator.together(group)?;
        }
        if let Some((least, most)) = grades {
            generator = generator.grades(least..=most);
        }
        if let Some(techniques) = techniques {
            generator = generator.techniques(techniques);
        }
        if let Some(limit) = time_limit {
            generator = generator.time_limit(limit);
        }
        Ok(generator.generate().map(answers::generated))
    }))
}
