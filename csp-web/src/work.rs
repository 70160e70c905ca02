//! A puzzle and its marks, as the page keeps them.

use csp_puzzles::{Format, Puzzle};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};

use crate::refusal::Result;

/// Browsers store this, so a change needs a new version in `storage.ts`.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Work {
    /// Any text that [`Puzzle::open`] reads. Its marks play no part.
    pub clues: String,
    pub marks: Marks,
}

/// Both lists are empty if nothing is marked.
#[derive(Default, Deserialize, Serialize, Tsify)]
pub struct Marks {
    /// The cells, and then the edges.
    #[tsify(type = "(number | null)[]")]
    pub places: Vec<Option<i64>>,
    pub pencil: Vec<Vec<i64>>,
}

impl From<&csp_puzzles::Marks> for Marks {
    fn from(marks: &csp_puzzles::Marks) -> Self {
        if marks.is_blank() {
            return Self::default();
        }
        Self { places: [&marks.cells[..], &marks.edges].concat(), pencil: marks.pencil.clone() }
    }
}

/// The puzzle with no marks.
pub fn unmarked(clues: &str) -> Result<Puzzle> {
    Ok(cleared(Puzzle::open(clues)?))
}

fn cleared(mut puzzle: Puzzle) -> Puzzle {
    let csp_puzzles::Marks { cells, edges, pencil, is_solution, .. } = &mut puzzle.marks;
    cells.iter_mut().chain(edges).for_each(|it| *it = None);
    pencil.iter_mut().for_each(Vec::clear);
    *is_solution = false;
    puzzle
}

/// The shortest text that holds all of a puzzle but its marks.
pub fn clues_of(puzzle: &Puzzle) -> Result<String> {
    let puzzle = cleared(puzzle.clone());
    let link = puzzle.link_format();
    let is_whole = link == Format::FPuzzles || puzzle.left_out(link).is_empty();
    let text = puzzle.write(link).ok().filter(|_| is_whole);
    let text = text.map_or_else(|| puzzle.write(Format::Pzprv3), Ok)?;
    Ok(text.trim_start_matches("https://puzz.link/p?").to_owned())
}

pub fn marked(work: &Ts<Work>) -> Result<Puzzle> {
    let Work { clues, marks: own } = work.to_rust()?;
    let mut puzzle = unmarked(&clues)?;
    let marks = &mut puzzle.marks;
    marks.cells.iter_mut().chain(&mut marks.edges).zip(own.places).for_each(|it| *it.0 = it.1);
    marks.pencil.iter_mut().zip(own.pencil).for_each(|it| *it.0 = it.1);
    Ok(puzzle)
}

/// Hands a value to the page.
pub fn sent<T: Tsify + Serialize>(value: T) -> Result<Ts<T>> {
    Ok(value.into_ts()?)
}

/// The value of a name in one of the tables of names.
pub fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T> {
    let found = table.iter().find(|it| it.0 == name);
    found.map(|it| it.1).ok_or_else(|| format!("we know no {name:?}").into())
}
