//! Solutions, their number and what they share.

use std::time::Duration;

use csp_core::explain::Explanation;
use csp_core::trace::{TraceFile, TraceOptions};
use csp_core::{Outcome, Solver, Status};
use csp_puzzles::{Puzzle, PuzzleModel};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cancelling;
use crate::refusal::Result;
use crate::work::{Marks, sent, unmarked};

/// A page of more events takes seconds to open.
const MOST_EVENTS: u64 = 50_000;

/// Gives whether it ended before the time limit, too.
fn ask<T>(
    model: &PuzzleModel,
    seconds: Option<f64>,
    question: impl FnOnce(Solver) -> Result<Outcome<T>>,
) -> Result<(T, bool)> {
    let problem = model.model().compile()?;
    let limit = seconds.map(Duration::from_secs_f64);
    let solver = problem.solver().cancel_on(&cancelling::handle());
    let outcome = question(limit.into_iter().fold(solver, Solver::time_limit))?;
    match outcome.status {
        Status::MemoryLimit => Err("the search ran out of memory".into()),
        Status::Cancelled => Err("it was cancelled".into()),
        status => Ok((outcome.value, status != Status::TimeLimit)),
    }
}

/// None, the only one, or two of several.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    solutions: Vec<Marks>,
}

#[wasm_bindgen]
pub fn verdict(clues: &str) -> Result<Ts<Verdict>> {
    let model = unmarked(clues)?.model()?;
    let (found, _) = ask(&model, None, |solver| Ok(model.prepare(solver)?.uniqueness()))?;
    let solutions = match &model.verdict(found) {
        csp_puzzles::Verdict::None => Vec::new(),
        csp_puzzles::Verdict::Unique(only) => vec![only.into()],
        csp_puzzles::Verdict::Several(one, other) => vec![one.into(), other.into()],
        csp_puzzles::Verdict::Unknown(_) => return Err("the search was cut short".into()),
    };
    sent(Verdict { solutions })
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Count {
    digits: String,
    /// If not, there are at least so many.
    is_exact: bool,
}

#[wasm_bindgen]
pub fn count(clues: &str, seconds: Option<f64>) -> Result<Ts<Count>> {
    let model = unmarked(clues)?.model()?;
    let (count, is_exact) =
        ask(&model, seconds, |solver| Ok(model.prepare(solver)?.count_exact()))?;
    sent(Count { digits: count.to_string(), is_exact })
}

/// What all solutions share, unless the time runs out.
#[wasm_bindgen]
pub fn shared(clues: &str, seconds: Option<f64>) -> Result<Option<Ts<Marks>>> {
    let model = unmarked(clues)?.model()?;
    let (domains, is_whole) =
        ask(&model, seconds, |solver| Ok(solver.project(model.answer())?.candidates()))?;
    let Some(mut marks) = model.shared(&domains).filter(|_| is_whole) else { return Ok(None) };
    // A cell that could be any digit says so best by staying blank.
    let digits = marks.pencil.iter().flatten().chain(marks.cells.iter().flatten()).max().copied();
    marks.pencil.iter_mut().filter(|it| Some(it.len() as i64) == digits).for_each(Vec::clear);
    sent((&marks).into()).map(Some)
}

/// Some clues, and the cells that their names point at.
#[derive(Serialize, Tsify)]
pub struct Clues {
    names: Vec<String>,
    cells: Vec<usize>,
}

impl Clues {
    pub fn new(Puzzle { board, .. }: &Puzzle, names: Vec<String>) -> Self {
        let words = names.iter().flat_map(|it| it.split(|it: char| !it.is_ascii_alphanumeric()));
        let cell = |word: &str| {
            let (row, column) = word.strip_prefix('r')?.split_once('c')?;
            board.cell_at((row.parse::<isize>().ok()? - 1, column.parse::<isize>().ok()? - 1))
        };
        Self { cells: words.filter_map(cell).collect(), names }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Clash {
    clues: Clues,
    /// Whether each is known to be needed.
    is_minimal: bool,
}

/// For a puzzle that a search of so many seconds found no solution of.
#[wasm_bindgen]
pub fn clash(clues: &str, search_seconds: f64) -> Result<Option<Ts<Clash>>> {
    let puzzle = unmarked(clues)?;
    let (model, limit) =
        (puzzle.model()?, PuzzleModel::time_to_explain(Duration::from_secs_f64(search_seconds)));
    let explainer = model.model().explainer().time_limit(limit).cancel_on(&cancelling::handle());
    let explainer = model.blaming_clues(explainer);
    let Explanation::Conflict(conflict) = explainer.conflict()? else { return Ok(None) };
    let clues = Clues::new(&puzzle, conflict.members.into_iter().map(|it| it.name).collect());
    sent(Clash { clues, is_minimal: conflict.is_minimal }).map(Some)
}

/// The trace page of the search for a verdict.
#[wasm_bindgen]
pub fn trace(clues: &str) -> Result<String> {
    let (puzzle, mut options) = (unmarked(clues)?, TraceOptions::default());
    let model = puzzle.model()?;
    puzzle.lay_out(&model, &mut options);
    options.max_events = MOST_EVENTS;
    let problem = model.model().compile()?;
    let mut trace = TraceFile::in_memory(&problem, &options)?;
    // Each node is an event, so the page has no room for more.
    let _ =
        model.prepare(problem.solver())?.node_limit(MOST_EVENTS).observe(&mut trace).uniqueness();
    Ok(trace.into_page()?)
}
