//! A puzzle in words, as a picture and as a link.

use csp_puzzles::{Format, Picture, Puzzle};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::editing::Tool;
use crate::refusal::Result;
use crate::work::{Work, marked, named, sent, unmarked};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    genre: String,
    genre_title: String,
    rows: usize,
    columns: usize,
    title: String,
    author: String,
    notes: String,
    rules: Vec<String>,
    /// What it has that may state further rules.
    #[tsify(type = "string | null")]
    unread: Option<String>,
    /// Whether it has no clues yet.
    is_blank: bool,
    playing_tools: Vec<Tool>,
    setting_tools: Vec<Tool>,
    /// Each with whether it is on.
    switches: Vec<(String, bool)>,
}

#[wasm_bindgen]
pub fn describe(clues: &str) -> Result<Ts<Description>> {
    let puzzle = unmarked(clues)?;
    let blank = Puzzle::blank(puzzle.genre, puzzle.board.height(), puzzle.board.width());
    sent(Description {
        genre: puzzle.genre.names[0].into(),
        genre_title: puzzle.genre.title.into(),
        rows: puzzle.board.height(),
        columns: puzzle.board.width(),
        rules: puzzle.summaries().into_iter().map(Into::into).collect(),
        unread: puzzle.unread().map(Into::into),
        is_blank: blank.is_ok_and(|it| it.board == puzzle.board),
        playing_tools: puzzle.playing_tools().into_iter().map(Into::into).collect(),
        setting_tools: puzzle.setting_tools().into_iter().map(Into::into).collect(),
        switches: puzzle.switches().into_iter().map(|it| (it.name, it.is_on)).collect(),
        title: puzzle.title,
        author: puzzle.author,
        notes: puzzle.notes,
    })
}

/// Places are counted through the cells, and then through the edges.
#[derive(Default, Deserialize, Serialize, Tsify)]
#[serde(default)]
pub struct Emphasis {
    doubtful: Vec<usize>,
    used: Vec<usize>,
    decided: Vec<usize>,
}

impl From<csp_puzzles::Emphasis> for Emphasis {
    fn from(csp_puzzles::Emphasis { doubtful, used, decided }: csp_puzzles::Emphasis) -> Self {
        Self { doubtful, used, decided }
    }
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Look {
    emphasis: Emphasis,
    /// What is empty is then not marked so.
    is_solution: bool,
    /// Whether to leave room for all clues that could stand outside, so that a new one moves nothing.
    has_margins: bool,
}

#[derive(Serialize, Tsify)]
pub struct Drawing {
    /// SVG, in which the board's top left corner is at 0.
    elements: String,
    /// A cell's side in its units.
    unit: f32,
    /// The left, top, right and bottom, in cells.
    frame: [f32; 4],
    /// How deep clues can be typed above, below, left and right of the board.
    margins: [usize; 4],
    rows: usize,
    columns: usize,
}

impl Drawing {
    pub fn of(Puzzle { board, .. }: &Puzzle, picture: &Picture, margins: [usize; 4]) -> Self {
        let (rows, columns, drawn) = (board.height(), board.width(), picture.frame());
        let [above, below, left, right] = margins.map(|it| it as f32);
        let frame = [
            drawn[0].min(-left),
            drawn[1].min(-above),
            drawn[2].max(columns as f32 + right),
            drawn[3].max(rows as f32 + below),
        ];
        Self {
            elements: picture.svg_elements(),
            unit: Picture::CELL,
            frame,
            margins,
            rows,
            columns,
        }
    }
}

#[wasm_bindgen]
pub fn draw(work: Ts<Work>, look: Ts<Look>) -> Result<Ts<Drawing>> {
    let (mut puzzle, look) = (marked(&work)?, look.to_rust()?);
    let Emphasis { doubtful, used, decided } = look.emphasis;
    puzzle.marks.is_solution = look.is_solution;
    let picture =
        puzzle.picture_with(&puzzle.marks, &csp_puzzles::Emphasis { doubtful, used, decided });
    sent(Drawing::of(&puzzle, &picture, if look.has_margins { puzzle.margins() } else { [0; 4] }))
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Written {
    text: String,
    left_out: Vec<String>,
}

/// In a format as `puzzle convert` calls it.
#[wasm_bindgen]
pub fn write(work: Ts<Work>, format: &str, is_solution: bool) -> Result<Ts<Written>> {
    let (mut puzzle, format) = (marked(&work)?, named(&Format::NAMES, format)?);
    puzzle.marks.is_solution = is_solution;
    let left_out = puzzle.left_out(format).into_iter().map(Into::into).collect();
    sent(Written { text: puzzle.write(format)?, left_out })
}

/// The format of a file that holds all of it.
#[wasm_bindgen(js_name = fileFormat)]
pub fn file_format(work: Ts<Work>) -> Result<String> {
    let format = marked(&work)?.file_format();
    Ok(Format::NAMES.iter().filter(|it| it.1 == format).map(|it| it.0).collect())
}
