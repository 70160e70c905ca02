//! MiniZinc models, and how to tell a right answer to each.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::in_benches;
use crate::process::{Transcript, timed};
use crate::setup::Flat;

pub struct Model {
    pub name: String,
    pub path: PathBuf,
    /// The value of its parameter `n`, if it leaves that open.
    pub size: Option<usize>,
    pub answer: Answer,
}

/// Whether an array solves the model of a given size.
pub type Check = fn(usize, &[i64]) -> bool;

pub enum Answer {
    Solutions(u64),
    Optimum(i64),
    /// One solution, whose array has values from 1 to `n` and passes this test.
    Any(Check),
}

impl Model {
    /// The models in one folder of `models/`, by name.
    pub fn all_in(folder: &str) -> Result<Vec<Self>> {
        let entries = fs::read_dir(in_benches("models").join(folder))?;
        let mut models = entries.map(|it| Self::read(it?.path())).collect::<Result<Vec<_>>>()?;
        models.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(models)
    }

    /// A model has a line `% expect: N solutions` or `% expect: optimum N`.
    fn read(path: PathBuf) -> Result<Self> {
        let text = fs::read_to_string(&path)?;
        let claim = text.lines().find_map(|line| line.strip_prefix("% expect: "));
        let answer = claim.and_then(|claim| match claim.trim().split_once(' ')? {
            ("optimum", value) => value.parse().ok().map(Answer::Optimum),
            (count, _) => count.parse().ok().map(Answer::Solutions),
        });
        let answer = answer.with_context(|| format!("{} states no answer", path.display()))?;
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self { name, path, size: None, answer })
    }

    /// The flags that ask a solver for the answer.
    pub fn flags(&self) -> &'static [&'static str] {
        if matches!(self.answer, Answer::Any(_)) { &[] } else { &["-a"] }
    }

    /// The time of one run, unless it outlasts `limit`. A wrong answer is an error.
    pub fn solve(&self, flat: &Flat, flags: &[&str], limit: Duration) -> Result<Option<Duration>> {
        let command = flat.command(&[self.flags(), flags].concat());
        let Some((time, transcript)) = timed(command, limit)? else { return Ok(None) };
        let (setup, Transcript { solutions, last_solution, ending }) = (flat.setup, &transcript);
        ensure!(
            self.accepts(flat, &transcript)?,
            "{}: a wrong answer from {}, with {solutions} solutions:\n{last_solution}{ending}",
            self.name,
            setup.name(),
        );
        Ok(Some(time))
    }

    fn accepts(&self, flat: &Flat, transcript: &Transcript) -> Result<bool> {
        Ok(match &self.answer {
            Answer::Solutions(count) => transcript.is_complete() && transcript.solutions == *count,
            Answer::Optimum(value) => {
                let wanted = format!("objective = {value};");
                let shown = flat.show(&transcript.last_solution)?;
                transcript.is_complete() && shown.lines().any(|it| it == wanted)
            }
            Answer::Any(is_right) => self.size.zip(transcript.array()).is_some_and(|(n, array)| {
                array.iter().all(|value| (1..=n as i64).contains(value)) && is_right(n, &array)
            }),
        })
    }
}
