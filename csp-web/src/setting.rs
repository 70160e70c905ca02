//! Grades, spare clues, further clues and new puzzles.

use csp_core::setting::Impasse;
use csp_puzzles::{Booklet, Difficulty, Generated, Generator, Genre, Symmetry, Verdict};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cancelling;
use crate::playing::tutor;
use crate::refusal::Result;
use crate::solving::Clues;
use crate::work::{clues_of, named, sent, unmarked};

/// More are no help in choosing.
const MOST_SUGGESTIONS: usize = 8;

#[derive(Serialize, Tsify)]
pub struct Grade {
    word: String,
    value: f64,
    hardest: String,
}

#[wasm_bindgen]
pub fn grade(clues: &str) -> Result<Ts<Grade>> {
    let puzzle = unmarked(clues)?;
    let grade = tutor(&puzzle)?.grade()?;
    sent(Grade {
        word: puzzle.difficulty(&grade).to_string(),
        value: grade.value,
        hardest: grade.hardest.to_string(),
    })
}

#[wasm_bindgen]
pub fn spare(clues: &str) -> Result<Ts<Clues>> {
    let puzzle = unmarked(clues)?;
    sent(Clues::new(&puzzle, puzzle.review(None, &cancelling::handle())?.spare))
}

#[derive(Serialize, Tsify)]
pub struct Suggestions {
    /// The name of a further clue, and the clues with it.
    options: Vec<(String, String)>,
    /// Whether each leaves just one solution. If not, it leaves some.
    settles: bool,
}

#[wasm_bindgen]
pub fn suggest(clues: &str, seed: u32) -> Result<Ts<Suggestions>> {
    let draft = unmarked(clues)?;
    let mut options = draft.review(None, &cancelling::handle())?.settling;
    let settles = !options.is_empty();
    if !settles {
        let finished = made(Generator::finishing(&draft)?.seed(seed.into()))?.puzzle;
        let is_solvable = |it: &csp_puzzles::Puzzle| {
            it.model().and_then(|it| it.solve()).is_ok_and(|it| it != Verdict::None)
        };
        options.extend(
            draft.clues_towards(&finished).filter(|it| is_solvable(&it.1)).take(MOST_SUGGESTIONS),
        );
    }
    let written =
        options.into_iter().take(MOST_SUGGESTIONS).map(|(name, it)| Ok((name, clues_of(&it)?)));
    sent(Suggestions { options: written.collect::<Result<_>>()?, settles })
}

/// An empty word leaves the difficulty or the symmetry open.
#[derive(Deserialize, Tsify)]
pub struct Order {
    genre: String,
    rows: usize,
    columns: usize,
    rules: Vec<String>,
    difficulty: String,
    symmetry: String,
    seed: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Made {
    clues: String,
    /// If not, it is the nearest that was found.
    is_as_hard: bool,
}

fn made(generator: Generator) -> Result<Generated> {
    generator.cancel_on(&cancelling::handle()).generate().map_err(|impasse| match impasse {
        Impasse::NoSolution => "the draft has no solution".into(),
        Impasse::GivenUp(_) => "no puzzle was found with these settings".into(),
        _ => impasse.into(),
    })
}

#[wasm_bindgen]
pub fn generate(order: Ts<Order>) -> Result<Ts<Made>> {
    let Order { genre, rows, columns, rules, difficulty, symmetry, seed } = order.to_rust()?;
    let mut generator = Generator::new(Genre::named(&genre)?, rows, columns)?.rules(rules)?;
    if !difficulty.is_empty() {
        generator = generator.difficulty(named(&Difficulty::NAMES, &difficulty)?);
    }
    if !symmetry.is_empty() {
        generator = generator.symmetry(named(&Symmetry::NAMES, &symmetry)?)?;
    }
    let new = made(generator.seed(seed.into()))?;
    sent(Made { clues: clues_of(&new.puzzle)?, is_as_hard: new.is_as_hard })
}

#[wasm_bindgen]
pub fn finish(clues: &str, seed: u32) -> Result<String> {
    clues_of(&made(Generator::finishing(&unmarked(clues)?)?.seed(seed.into()))?.puzzle)
}

/// A page to print, with the answer at the back. There is none unless there is just one solution.
#[wasm_bindgen]
pub fn booklet(clues: &str) -> Result<Option<String>> {
    let mut booklet = Booklet::default();
    match booklet.add(&unmarked(clues)?, None, &cancelling::handle()) {
        Err(Impasse::NoSolution | Impasse::Ambiguous) => Ok(None),
        added => Ok(added.map(|()| Some(booklet.page()))?),
    }
}
