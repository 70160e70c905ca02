//! `hint`, `steps` and `grade`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use csp_command::run::{EffortArgs, Session, Status, WatchArgs, file, tell};
use csp_core::setting::{Deduction, Impasse, Step};
use csp_core::trace::TraceOptions;
use csp_puzzles::{Puzzle, PuzzleModel, Tutor};
use serde_json::{Value, json};

use crate::args::{Lesson, Subject};
use crate::input;
use crate::report::proviso;

const SOLVED: &str = "The puzzle is solved.";
const UNDECIDED: &str = "Nothing more can be decided: the solutions differ in every blank.";

struct Asking<'a> {
    subject: &'a Subject,
    puzzle: Puzzle,
    model: PuzzleModel,
    tutor: Tutor,
    session: Session<'a>,
}

impl<'a> Asking<'a> {
    fn new(lesson: &'a Lesson, trace: Option<&Path>, watch: &'a WatchArgs) -> Result<Self> {
        let Lesson { subject, time_limit } = lesson;
        let outputs = Vec::from_iter(subject.outputs().into_iter().chain(trace));
        let puzzle = input::read(&subject.puzzle, &outputs)?.one()?;
        let effort = EffortArgs { threads: None, time_limit: *time_limit };
        let (session, model) = (Session::limited(&effort, watch)?, puzzle.model()?);
        let mut tutor = Tutor::new(&puzzle, &model)?.cancel_on(&session.signal());
        if let Some(left) = session.time_left() {
            tutor = tutor.time_limit(left);
        }
        if puzzle.unread().is_some() {
            tell(format_args!("this holds{}", proviso(&puzzle).trim_start_matches(',')));
        }
        Ok(Self { subject, puzzle, model, tutor, session })
    }

    /// Says why there is no answer. `several` is what that means for this question.
    fn report(&self, impasse: &Impasse, several: &str) -> Result<Status> {
        let Self { subject, puzzle, tutor, session, .. } = self;
        let (word, sentence, vars, status) = match impasse {
            Impasse::Mistakes { vars, sentence, .. } => {
                ("mistake", format!("{sentence}."), &vars[..], Status::NoSolution)
            }
            Impasse::NoSolution => (
                "none",
                "There is no solution. `puzzle solve` lists the clues that clash.".into(),
                &[][..],
                Status::NoSolution,
            ),
            Impasse::Ambiguous => ("several", several.into(), &[][..], Status::Answered),
            _ => {
                return Ok(session
                    .limit_reached()
                    .map_or(Status::Limit, |it| it.report("no answer yet")));
            }
        };
        let json = || {
            let wrong = tutor.names(vars);
            json!({"verdict": word, "says": sentence, "wrong": wrong, "unread": puzzle.unread()})
        };
        subject.report(
            || sentence.clone(),
            json,
            || tutor.picture_of_mistakes(vars, &puzzle.marks),
        )?;
        Ok(status)
    }
}

fn json_of(step: &Step) -> Value {
    let lines = Vec::from_iter(step.deductions.iter().flat_map(Deduction::lines));
    json!({
        "technique": step.technique.to_string(),
        "says": step.sentence,
        "sentences": Vec::from_iter(lines.iter().map(|it| &it.1.sentence)),
        "depths": Vec::from_iter(lines.iter().map(|it| it.0)),
        "rules": step.rules(),
    })
}

/// With the board, as a file that these commands read.
fn with_board(mut json: Value, puzzle: &Puzzle) -> Result<Value> {
    json["unread"] = puzzle.unread().into();
    json["board"] = puzzle.write(puzzle.file_format())?.into();
    Ok(json)
}

pub fn hint(lesson: &Lesson) -> Result<Status> {
    let watch = WatchArgs::default();
    let mut asking = Asking::new(lesson, None, &watch)?;
    let step = match asking.tutor.hint(&asking.puzzle.marks) {
        Ok(step) => step,
        Err(impasse) => {
            return asking.report(&impasse, UNDECIDED);
        }
    };
    let Asking { subject, puzzle, tutor, .. } = &asking;
    let Some(step) = step else {
        let says = SOLVED;
        subject.report(
            || says.into(),
            || json!({"verdict": "solved", "says": says, "unread": puzzle.unread()}),
            || puzzle.picture(),
        )?;
        return Ok(Status::Answered);
    };
    let mut after = puzzle.clone();
    tutor.enter(&step, &mut after.marks);
    let json = if subject.json { with_board(json_of(&step), &after)? } else { Value::Null };
    let picture = tutor.picture(&step, &puzzle.marks);
    subject.report(|| format!("{picture}\n\n{step}"), || json, || picture.clone())?;
    Ok(Status::Answered)
}

pub fn steps(lesson: &Lesson, drawn: Option<NonZeroUsize>, trace: Option<&Path>) -> Result<Status> {
    let watch = WatchArgs::default();
    let mut asking = Asking::new(lesson, trace, &watch)?;
    let walkthrough = match asking.tutor.steps(&asking.puzzle.marks) {
        Ok(walkthrough) => walkthrough,
        Err(impasse) => return asking.report(&impasse, ""),
    };
    let (Asking { subject, puzzle, model, tutor, .. }, steps) = (&asking, &walkthrough.steps);
    let burden = |&at: &usize| (steps[at].technique, steps[at].to_string().lines().count());
    let drawn = drawn.map(|it| it.get() - 1).or((0..steps.len()).rev().max_by_key(burden));
    ensure!(drawn.is_none_or(|it| it < steps.len()), "--step: there are {} steps", steps.len());
    if let Some(path) = trace {
        let mut options = TraceOptions::default();
        puzzle.lay_out(model, &mut options);
        // As an `io::Error`, a closed pipe would pass for the reader having its answer.
        walkthrough.write_trace(path, &options).map_err(|error| anyhow!("{error}"))?;
    }

    let marks_after = |steps: &[Step]| {
        let mut marks = puzzle.marks.clone();
        steps.iter().for_each(|step| tutor.enter(step, &mut marks));
        marks
    };
    let mut after = puzzle.clone();
    after.marks = marks_after(steps);
    after.marks.is_solution = walkthrough.undecided.is_empty();
    let (verdict, says) =
        if after.marks.is_solution { ("solved", SOLVED) } else { ("several", UNDECIDED) };
    let text = if subject.json {
        let mut lines = Vec::from_iter(steps.iter().map(json_of));
        let mut last = with_board(lines.pop().unwrap_or_else(|| json!({"says": says})), &after)?;
        last["verdict"] = verdict.into();
        last["grade"] = walkthrough.grade.map(|it| it.value).into();
        String::from_iter(lines.iter().chain([&last]).map(|it| format!("{it}\n")))
    } else {
        let lines = (1..).zip(steps).map(|(number, step)| format!("{number}. {step}\n"));
        format!("{}\n{}\n\n{says}\n", String::from_iter(lines), after.picture())
    };
    if !subject.prints_picture() {
        file::print(text)?;
    }
    let picture = |at: usize| tutor.picture(&steps[at], &marks_after(&steps[..at]));
    subject.draw(|| drawn.map_or_else(|| puzzle.picture(), picture)).map(|()| Status::Answered)
}

pub fn grade(lesson: &Lesson) -> Result<Status> {
    ensure!(
        lesson.subject.svg.is_none(),
        "a grade has no picture; `steps --svg` draws the hardest step"
    );
    let watch = WatchArgs::default();
    let mut asking = Asking::new(lesson, None, &watch)?;
    let grade = match asking.tutor.grade() {
        Ok(grade) => grade,
        Err(impasse) => {
            return asking.report(&impasse, "There is no grade, as there are several solutions.");
        }
    };
    let (Asking { subject, puzzle, .. }, word) = (&asking, asking.puzzle.difficulty(&grade));
    let json = || json!({"difficulty": word.to_string(), "grade": grade.value, "hardest": grade.hardest.to_string(), "unread": puzzle.unread()});
    subject.report(|| format!("{word} {grade}"), json, || puzzle.picture())?;
    Ok(Status::Answered)
}
