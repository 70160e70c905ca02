//! Hints, mistakes and walk-throughs.

use csp_core::setting::{self, Deduction, Impasse};
use csp_puzzles::{Puzzle, Tutor};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cancelling;
use crate::refusal::Result;
use crate::showing::Emphasis;
use crate::work::{Work, marked, sent, unmarked};

#[derive(Serialize, Tsify)]
pub struct Step {
    says: String,
    technique: String,
    /// Each sentence of its argument, with how many suppositions it is under.
    lines: Vec<(usize, String)>,
    emphasis: Emphasis,
    /// Each place that it changes, with its mark and its pencil marks after that.
    #[tsify(type = "[number, number | null, number[]][]")]
    changes: Vec<(usize, Option<i64>, Vec<i64>)>,
}

impl Step {
    /// Also makes the step.
    fn new(tutor: &Tutor, step: &setting::Step, marks: &mut csp_puzzles::Marks) -> Self {
        let entries =
            |marks: &csp_puzzles::Marks| {
                let places = (0..).zip(marks.cells.iter().chain(&marks.edges));
                Vec::from_iter(places.map(|(at, &mark)| {
                    (at, mark, marks.pencil.get(at).cloned().unwrap_or_default())
                }))
            };
        let before = entries(marks);
        tutor.enter(step, marks);
        let lines = step.deductions.iter().flat_map(Deduction::lines);
        Self {
            says: step.sentence.clone(),
            technique: step.technique.to_string(),
            lines: lines.map(|(depth, line)| (depth, line.sentence.clone())).collect(),
            emphasis: tutor.emphasis(step).into(),
            changes: entries(marks).into_iter().filter(|it| *it != before[it.0]).collect(),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Advice {
    Step {
        step: Step,
    },
    Mistakes {
        says: String,
        places: Vec<usize>,
    },
    /// No mark is wrong.
    Sound,
    Solved,
    /// The solutions differ in every blank.
    Undecided,
    Unsolvable,
}

impl Advice {
    fn of(tutor: &Tutor, impasse: Impasse) -> Result<Self> {
        Ok(match impasse {
            Impasse::Mistakes { vars, sentence, .. } => {
                Self::Mistakes { says: sentence, places: tutor.places_of(&vars) }
            }
            Impasse::Ambiguous => Self::Undecided,
            Impasse::NoSolution => Self::Unsolvable,
            _ => return Err(impasse.into()),
        })
    }
}

pub fn tutor(puzzle: &Puzzle) -> Result<Tutor> {
    Ok(Tutor::new(puzzle, &puzzle.model()?)?.cancel_on(&cancelling::handle()))
}

#[wasm_bindgen(js_name = isSolved)]
pub fn is_solved(work: Ts<Work>) -> Result<bool> {
    let puzzle = marked(&work)?;
    Ok(tutor(&puzzle)?.is_solved(&puzzle.marks)?)
}

/// Pencil marks are a player's own notes, and never a mistake.
#[wasm_bindgen]
pub fn check(work: Ts<Work>) -> Result<Ts<Advice>> {
    let mut puzzle = marked(&work)?;
    let mut tutor = tutor(&puzzle)?;
    puzzle.marks.pencil.iter_mut().for_each(Vec::clear);
    sent(
        tutor
            .check(&puzzle.marks)
            .map_or_else(|it| Advice::of(&tutor, it), |()| Ok(Advice::Sound))?,
    )
}

/// It builds on the pencil marks that leave no needed digit out.
#[wasm_bindgen]
pub fn hint(work: Ts<Work>) -> Result<Ts<Advice>> {
    let puzzle = marked(&work)?;
    let (mut tutor, mut marks) = (tutor(&puzzle)?, puzzle.marks);
    loop {
        let advice = match tutor.hint(&marks) {
            Ok(Some(step)) => Advice::Step { step: Step::new(&tutor, &step, &mut marks) },
            Ok(None) => Advice::Solved,
            Err(impasse) => Advice::of(&tutor, impasse)?,
        };
        let Advice::Mistakes { places, .. } = &advice else { return sent(advice) };
        let is_noted = |&&it: &&usize| marks.pencil.get(it).is_some_and(|it| !it.is_empty());
        let noted = Vec::from_iter(places.iter().filter(is_noted));
        if noted.is_empty() {
            return sent(advice);
        }
        noted.into_iter().for_each(|&cell| marks.pencil[cell].clear());
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Walkthrough {
    steps: Vec<Step>,
    /// If not, there are several solutions.
    is_complete: bool,
}

/// From the clues alone. There is none without a solution.
#[wasm_bindgen]
pub fn walkthrough(clues: &str) -> Result<Option<Ts<Walkthrough>>> {
    let puzzle = unmarked(clues)?;
    let (mut tutor, mut marks) = (tutor(&puzzle)?, puzzle.marks);
    let all = match tutor.steps(&marks) {
        Err(Impasse::NoSolution) => return Ok(None),
        all => all?,
    };
    let steps = all.steps.iter().map(|it| Step::new(&tutor, it, &mut marks)).collect();
    sent(Walkthrough { steps, is_complete: all.undecided.is_empty() }).map(Some)
}
