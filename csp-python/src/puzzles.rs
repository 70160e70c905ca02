//! Puzzles from links, and their pictures.

use csp_puzzles::{Format, GENRES, Marks, PuzzleModel};
use pyo3::prelude::*;

use crate::errors::{named, puzzle_error};
use crate::options::seconds;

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

    /// The text, the SVG and the JSON of some marks, or of the player's. The SVG tints where
    /// `other` differs.
    fn draw(&self, marks: Option<Fields>, other: Option<Fields>) -> [String; 3] {
        let marks = self.marks(marks);
        let other = other.map_or_else(|| marks.clone(), |it| self.marks(Some(it)));
        let picture = self.0.picture_against(&marks, &other);
        [picture.to_string(), picture.svg(), self.0.json_of(&marks).to_string()]
    }
}

impl Puzzle {
    fn marks(&self, fields: Option<Fields>) -> Marks {
        let mut marks = self.0.marks.clone();
        if let Some(fields) = fields {
            (marks.cells, marks.edges, marks.pencil, marks.is_solution) = fields;
        }
        marks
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
