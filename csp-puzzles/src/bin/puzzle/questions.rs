//! `solve`, `count` and `candidates`.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use csp_command::run::{EffortArgs, Session, Status, tell};
use csp_core::explain::Explanation;
use csp_core::{Outcome, Solver};
use csp_puzzles::{Puzzle, PuzzleModel, Verdict};
use serde_json::json;

use crate::args::Question;
use crate::input::{self, Input};
use crate::report::{listed, proviso};
use crate::sudokus;

/// The text names so many places in which two solutions differ, and counts the rest.
const NAMED_DIFFERENCES: usize = 24;

struct Asking<'a> {
    puzzle: Puzzle,
    model: PuzzleModel,
    session: Session<'a>,
}

fn read(question: &Question) -> Result<Input> {
    let mut outputs = question.subject.outputs();
    outputs.extend(question.watch.trace.path());
    input::read(&question.subject.puzzle, &outputs)
}

impl<'a> Asking<'a> {
    fn new(question: &'a Question, input: Input, effort: &EffortArgs) -> Result<Self> {
        let puzzle = input.one()?;
        let session = Session::limited(effort, &question.watch)?;
        Ok(Self { model: puzzle.model()?, puzzle, session })
    }

    fn ask<T>(
        &mut self,
        ask: impl FnOnce(&PuzzleModel, Solver) -> Result<Outcome<T>>,
    ) -> Result<T> {
        let Self { puzzle, model, session, .. } = self;
        let lay_out = |mut options| {
            puzzle.lay_out(model, &mut options);
            options
        };
        session.ask(model.model(), lay_out, |solver| ask(model, solver))
    }

    /// Clues that cannot all hold, and whether each is known to be needed.
    fn clashes(&self, search: Duration) -> Result<Option<(Vec<String>, bool)>> {
        let own = PuzzleModel::time_to_explain(search);
        let limit = self.session.time_left().map_or(own, |left| left.min(own));
        let explainer = self.session.explainer(self.model.model()).time_limit(limit);
        Ok(match self.model.blaming_clues(explainer).conflict()? {
            Explanation::Conflict(it) => {
                Some((it.members.into_iter().map(|it| it.name).collect(), it.is_minimal))
            }
            _ => None,
        })
    }
}

pub fn solve(question: &Question) -> Result<Status> {
    // On one thread, the same two solutions come in every run.
    let threads = question.effort.threads.or(Some(NonZeroUsize::MIN));
    let mut asking = match read(question)? {
        Input::Sudokus(all) => return sudokus::solve(&all, question),
        one => Asking::new(question, one, &EffortArgs { threads, ..question.effort })?,
    };
    let began = Instant::now();
    let found = asking.ask(|model, solver| Ok(model.prepare(solver)?.uniqueness()))?;
    let verdict = asking.model.verdict(found);
    let clashes = if verdict == Verdict::None { asking.clashes(began.elapsed())? } else { None };
    let (word, solutions) = match &verdict {
        Verdict::None => ("none", vec![]),
        Verdict::Unique(only) => ("unique", vec![only]),
        Verdict::Several(one, other) => ("several", vec![one, other]),
        Verdict::Unknown(found) => ("unknown", found.iter().collect()),
    };
    let Asking { puzzle, session, .. } = asking;
    let differences =
        if let [one, other] = solutions[..] { puzzle.differences(one, other) } else { Vec::new() };

    let text = || {
        let boards =
            String::from_iter(solutions.iter().map(|it| format!("{}\n\n", puzzle.picture_of(it))));
        let details = match (&clashes, differences.len().checked_sub(NAMED_DIFFERENCES)) {
            (Some((clues, _)), _) if clues.is_empty() => {
                "\nThe genre's rules cannot be met on this board.".into()
            }
            (Some((clues, true)), _) => format!("\nThese clash:\n{}", listed(clues)),
            (Some((clues, false)), _) => {
                format!("\nThese clash, though some may not be needed for that:\n{}", listed(clues))
            }
            _ if differences.is_empty() => String::new(),
            (_, Some(more @ 1..)) => format!(
                "\nThese two differ at {} and {more} more.",
                differences[..NAMED_DIFFERENCES].join(", ")
            ),
            _ => format!("\nThese two differ at {}.", differences.join(", ")),
        };
        format!("{boards}{word}{}{details}", proviso(&puzzle))
    };
    let json = || {
        let solutions = Vec::from_iter(solutions.iter().map(|it| puzzle.json_of(it)));
        json!({"verdict": word, "solutions": solutions, "differences": differences, "clashes": clashes.as_ref().map(|it| &it.0), "unread": puzzle.unread()})
    };
    let picture = || {
        solutions
            .first()
            .zip(solutions.last())
            .map_or_else(|| puzzle.picture(), |it| puzzle.picture_against(it.0, it.1))
    };
    question.subject.report(text, json, picture)?;
    if question.subject.prints_picture() && (word != "unique" || puzzle.unread().is_some()) {
        tell(format_args!("{word}{}", proviso(&puzzle)));
    }
    Ok(match (session.finish()?, &verdict) {
        (stop, Verdict::Unknown(found)) => {
            let known = if found.is_some() {
                "there may be a second solution"
            } else {
                "no solution found so far"
            };
            stop.map_or(Status::Limit, |stop| stop.report(known))
        }
        (_, Verdict::None) => Status::NoSolution,
        _ => Status::Answered,
    })
}

pub fn count(question: &Question) -> Result<Status> {
    ensure!(
        question.subject.svg.is_none(),
        "a count has no picture; use --svg with `solve`, `candidates` or `show`"
    );
    let mut asking = Asking::new(question, read(question)?, &question.effort)?;
    asking.session.expect_progress(0.0..1.0);
    let count = asking.ask(|model, solver| Ok(model.prepare(solver)?.count_exact()))?;
    let Asking { puzzle, session, .. } = asking;
    if let Some(stop) = session.finish()? {
        return Ok(stop.report(format_args!("the count is at least {count}")));
    }
    // In quotes, as it may be too large for a reader's numbers.
    let json = || json!({"count": count.to_string(), "unread": puzzle.unread()});
    question.subject.report(
        || format!("{count}{}", proviso(&puzzle)),
        json,
        || puzzle.picture(),
    )?;
    Ok(if count.bits() == 0 { Status::NoSolution } else { Status::Answered })
}

pub fn candidates(question: &Question) -> Result<Status> {
    let mut asking = Asking::new(question, read(question)?, &question.effort)?;
    let domains = asking.ask(|model, solver| Ok(solver.project(model.answer())?.candidates()))?;
    let Asking { puzzle, model, session, .. } = asking;
    if let Some(stop) = session.finish()? {
        return Ok(stop.report("the candidates are not all known"));
    }
    let shared = model.shared(&domains);
    let text = || match &shared {
        Some(marks) => {
            format!("{}\n\nwhat all solutions share{}", puzzle.picture_of(marks), proviso(&puzzle))
        }
        None => format!("none{}", proviso(&puzzle)),
    };
    let json = || json!({"candidates": shared.as_ref().map(|it| puzzle.json_of(it)), "unread": puzzle.unread()});
    question
        .subject
        .report(text, json, || puzzle.picture_of(shared.as_ref().unwrap_or(&puzzle.marks)))?;
    Ok(if shared.is_some() { Status::Answered } else { Status::NoSolution })
}
