//! Puzzles from links, and their pictures.

mod setting;

use std::sync::{Mutex, PoisonError};

use csp_core::Progress;
use csp_core::setting::Step;
use csp_puzzles::{Format, GENRES, Marks, PuzzleModel, Tutor};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub use self::setting::{booklet, generate, review};
use crate::errors::{named, puzzle_error};
use crate::job::{Job, Parcel, parcel};
use crate::model::Model;
use crate::options::seconds;
use crate::setting::answers;

/// The cells, the edges and the pencil marks, and whether they are a solution.
type Fields = (Vec<Option<i64>>, Vec<Option<i64>>, Vec<Vec<i64>>, bool);

#[pyclass(frozen, module = "csp_core._native")]
pub struct Puzzle(csp_puzzles::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        csp_puzzles::Puzzle::open(text).map(Self).map_err(puzzle_error)
    }

    /// The text, and what it leaves out.
    fn write(&self, format: Option<&str>) -> PyResult<(String, Vec<&'static str>)> {
        let format = match format {
            Some(name) => named("format", name, &Format::NAMES)?,
            None => self.0.link_format(),
        };
        Ok((self.0.write(format).map_err(puzzle_error)?, self.0.left_out(format)))
    }

    #[staticmethod]
    fn time_to_explain(search: f64) -> f64 {
        PuzzleModel::time_to_explain(seconds(search)).as_secs_f64()
    }

    fn places(&self) -> Vec<String> {
        self.0.places()
    }

    /// Starts on a hint, the steps or the grade. The job's answer is the value and the impasse, of
    /// which one is `None`.
    fn teach(
        &self,
        mut model: PyRefMut<'_, Model>,
        question: String,
        marks: Option<Fields>,
        time_limit: Option<f64>,
    ) -> PyResult<Job> {
        let stated = model
            .puzzle
            .as_deref()
            .ok_or_else(|| PyValueError::new_err("the model is no puzzle's"))?;
        let (mut stated, mut puzzle) = (stated.clone(), self.0.clone());
        *stated.model_mut() = model.snapshot().model;
        puzzle.marks = self.marks(marks)?;
        Job::start(model.py(), model.calls_python(), Progress::new(), move |outbox| {
            let mut tutor =
                Tutor::new(&puzzle, &stated).map_err(puzzle_error)?.cancel_on(&outbox.cancel);
            if let Some(limit) = time_limit {
                tutor = tutor.time_limit(seconds(limit));
            }
            let answer = match &question[..] {
                "grade" => tutor
                    .grade()
                    .map(|it| parcel((puzzle.difficulty(&it).to_string(), answers::grade(&it)))),
                "hint" => tutor
                    .hint(&puzzle.marks)
                    .map(|it| Lesson::of(puzzle, tutor, it.into_iter().collect())),
                _ => tutor.steps(&puzzle.marks).map(|it| Lesson::of(puzzle, tutor, it.steps)),
            };
            Ok(answers::either(answer))
        })
    }

    /// The text, the SVG and the JSON of some marks, or of the player's. The SVG tints where
    /// `other` differs.
    fn draw(&self, marks: Option<Fields>, other: Option<Fields>) -> PyResult<[String; 3]> {
        let marks = self.marks(marks)?;
        let other = other.map_or_else(|| Ok(marks.clone()), |it| self.marks(Some(it)))?;
        let picture = self.0.picture_against(&marks, &other);
        Ok([picture.to_string(), picture.svg(), self.0.json_of(&marks).to_string()])
    }
}

impl Puzzle {
    fn marks(&self, fields: Option<Fields>) -> PyResult<Marks> {
        let mut marks = self.0.marks.clone();
        if let Some(fields) = fields {
            let sizes = [fields.0.len(), fields.1.len(), fields.2.len()];
            if sizes != [marks.cells.len(), marks.edges.len(), marks.pencil.len()] {
                return Err(PyValueError::new_err("the board is not of this puzzle's size"));
            }
            (marks.cells, marks.edges, marks.pencil, marks.is_solution) = fields;
        }
        Ok(marks)
    }
}

/// Steps from a puzzle's marks, which are drawn only when they are looked at.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Lesson {
    puzzle: csp_puzzles::Puzzle,
    tutor: Mutex<Tutor>,
    steps: Vec<Step>,
}

impl Lesson {
    /// Each step's text, technique and rules, and the lesson.
    fn of(puzzle: csp_puzzles::Puzzle, tutor: Tutor, steps: Vec<Step>) -> Parcel {
        let rules = |it: &Step| Vec::from_iter(it.rules().into_iter().map(str::to_owned));
        let told = Vec::from_iter(
            steps.iter().map(|it| (it.to_string(), it.technique.to_string(), rules(it))),
        );
        parcel((told, Self { puzzle, tutor: tutor.into(), steps }))
    }
}

#[pymethods]
impl Lesson {
    /// As `Puzzle::draw`, for the board after a step.
    fn draw(&self, step: usize) -> [String; 3] {
        let tutor = self.tutor.lock().unwrap_or_else(PoisonError::into_inner);
        let mut marks = self.puzzle.marks.clone();
        self.steps[..=step].iter().for_each(|it| tutor.enter(it, &mut marks));
        let picture = tutor.picture(&self.steps[step], &marks);
        [picture.to_string(), picture.svg(), self.puzzle.json_of(&marks).to_string()]
    }
}

/// Each genre's name, title, rules and example.
#[pyfunction]
pub fn genres() -> Vec<(&'static str, &'static str, &'static str, String)> {
    GENRES.iter().map(|it| (it.names[0], it.title, it.summary, it.example_link())).collect()
}

/// A file's text, as UTF-8 or as its byte-order mark says.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
