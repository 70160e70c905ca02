//! Opening a puzzle, and changing it by hand.

use csp_puzzles::{Genre, Key, Puzzle};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Result;
use crate::work::{Marks, Work, clues_of, marked, sent, unmarked};

const UNKNOWN: &str = "?";
const ERASE: &str = "Erase";

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    name: String,
    help: String,
    /// Numbers, `?` and `Erase`.
    keys: Vec<String>,
    selects: bool,
    is_on_corners: bool,
}

impl From<csp_puzzles::Tool> for Tool {
    fn from(tool: csp_puzzles::Tool) -> Self {
        let csp_puzzles::Tool { name, help, keys, selects, is_on_corners, .. } = tool;
        let word = |key| match key {
            Key::Number(number) => number.to_string(),
            Key::Unknown => UNKNOWN.into(),
            Key::Erase => ERASE.into(),
        };
        Self {
            name,
            help: help.into(),
            keys: keys.into_iter().map(word).collect(),
            selects,
            is_on_corners,
        }
    }
}

/// See [`csp_puzzles::Input`].
#[derive(Deserialize, Tsify)]
#[serde(untagged)]
pub enum Input {
    #[serde(rename_all = "camelCase")]
    Stroke {
        points: Vec<(f32, f32)>,
        is_secondary: bool,
    },
    Typed {
        spots: Vec<(isize, isize)>,
        key: String,
        follows: bool,
    },
}

fn apply(
    puzzle: &mut Puzzle,
    tools: &[csp_puzzles::Tool],
    name: &str,
    input: &Ts<Input>,
) -> Result<()> {
    let tool = tools.iter().find(|it| it.name == name).ok_or("there is no such tool")?;
    let input = match input.to_rust()? {
        Input::Stroke { points, is_secondary } => {
            csp_puzzles::Input::Stroke { points, is_secondary }
        }
        Input::Typed { spots, key, follows } => {
            let key = match &key[..] {
                UNKNOWN => Key::Unknown,
                ERASE => Key::Erase,
                number => Key::Number(number.parse()?),
            };
            csp_puzzles::Input::Typed { spots, key, follows }
        }
    };
    Ok(puzzle.edit(tool, &input)?)
}

/// Reads a link or a file, with any marks that it has.
#[wasm_bindgen]
pub fn open(text: &str) -> Result<Ts<Work>> {
    let puzzle = Puzzle::open(text)?;
    // We read some puzzles that we cannot write.
    let clues = clues_of(&puzzle).unwrap_or_else(|_| text.to_owned());
    sent(Work { clues, marks: (&puzzle.marks).into() })
}

#[wasm_bindgen]
pub fn blank(genre: &str, rows: usize, columns: usize) -> Result<String> {
    clues_of(&Puzzle::blank(Genre::named(genre)?, rows, columns)?)
}

#[wasm_bindgen]
pub fn mark(work: Ts<Work>, tool: &str, input: Ts<Input>) -> Result<Ts<Marks>> {
    let mut puzzle = marked(&work)?;
    let tools = puzzle.playing_tools();
    apply(&mut puzzle, &tools, tool, &input)?;
    sent((&puzzle.marks).into())
}

/// If nothing changes, nor does the text.
fn changed(clues: &str, change: impl FnOnce(&mut Puzzle) -> Result<()>) -> Result<String> {
    let old = unmarked(clues)?;
    let mut new = old.clone();
    change(&mut new)?;
    let is_same = (&new.board, &new.title, &new.author, &new.notes)
        == (&old.board, &old.title, &old.author, &old.notes);
    Ok(if is_same { clues.to_owned() } else { clues_of(&new)? })
}

#[wasm_bindgen]
pub fn place(clues: &str, tool: &str, input: Ts<Input>) -> Result<String> {
    changed(clues, |puzzle| apply(puzzle, &puzzle.setting_tools(), tool, &input))
}

#[wasm_bindgen]
pub fn flip(clues: &str, switch_name: &str) -> Result<String> {
    changed(clues, |puzzle| {
        puzzle.switches().iter().filter(|it| it.name == switch_name).for_each(|it| puzzle.flip(it));
        Ok(())
    })
}

#[wasm_bindgen]
pub fn label(clues: &str, title: String, author: String, notes: String) -> Result<String> {
    changed(clues, |puzzle| {
        (puzzle.title, puzzle.author, puzzle.notes) = (title, author, notes);
        Ok(())
    })
}
