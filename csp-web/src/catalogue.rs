//! The genres, and what can be asked of a new puzzle.

use csp_puzzles::{Difficulty, GENRES, Generator, Puzzle, Symmetry};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Result;
use crate::showing::Drawing;
use crate::work::{clues_of, sent};

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    genres: Vec<Genre>,
    difficulties: Vec<String>,
    symmetries: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Genre {
    name: String,
    title: String,
    summary: String,
    /// The clues of a small puzzle.
    example: String,
    drawing: Drawing,
    side: usize,
    has_symmetry: bool,
    further_rules: Vec<String>,
}

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>> {
    let entry = |&genre: &&'static csp_puzzles::Genre| -> Result<Genre> {
        let (example, side) = (Puzzle::open(&genre.example_link())?, genre.usual_side());
        let is_taken =
            |name: &&str| Generator::new(genre, side, side).and_then(|it| it.rules([name])).is_ok();
        Ok(Genre {
            name: genre.names[0].into(),
            title: genre.title.into(),
            summary: genre.summary.into(),
            example: clues_of(&example)?,
            drawing: Drawing::of(&example, &example.picture(), [0; 4]),
            side,
            has_symmetry: genre.recipe.is_some_and(|it| it.has_symmetry),
            further_rules: Generator::rule_names().take_while(is_taken).map(Into::into).collect(),
        })
    };
    sent(Catalogue {
        genres: GENRES.iter().map(entry).collect::<Result<_>>()?,
        difficulties: Difficulty::NAMES.map(|it| it.0.into()).into(),
        symmetries: Symmetry::NAMES.map(|it| it.0.into()).into(),
    })
}
