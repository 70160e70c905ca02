//! Steps, and why there may be none.

use std::fmt;

use super::{Grade, Technique};
use crate::terms::ascending;
use crate::{ConstraintId, Domain, Error, IntVar, Solution, Status};

/// One sentence of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The kind of reasoning.
    pub technique: Technique,
    /// The name of the rule, or of several that an expert applies at once. A trial and a search have
    /// none of their own.
    pub rule: Option<String>,
    /// The constraints of that rule.
    pub constraints: Vec<ConstraintId>,
    /// What the rule needs to know: that these variables have no other values left.
    pub premises: Vec<(IntVar, Domain)>,
    /// The variables that lose values, with what they have left. A dead end has none.
    pub conclusions: Vec<(IntVar, Domain)>,
    /// For a trial, the value that is supposed.
    pub supposition: Option<(IntVar, i64)>,
    /// For a trial, what follows from that. The last is a dead end, and others may be trials.
    pub consequences: Vec<Deduction>,
    /// It in words, without the consequences.
    pub sentence: String,
}

impl Deduction {
    /// It and all that follows in its trial, in order. Each comes with the number of suppositions
    /// that it is under.
    pub fn lines(&self) -> Vec<(usize, &Self)> {
        let inner = self.consequences.iter().flat_map(Self::lines);
        [(0, self)].into_iter().chain(inner.map(|(depth, line)| (depth + 1, line))).collect()
    }
}

/// How many lines an argument takes to tell.
pub(super) fn length(deductions: &[Deduction]) -> usize {
    deductions.iter().map(|it| 1 + length(&it.consequences)).sum()
}

/// The deductions that fill in the next part of the answer. It prints as one line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The variables of the answer that it fixes, and their values. In an
    /// [expert](super::Setter::expert)'s walk-through there may be none, if it leaves pencil marks.
    pub fixes: Vec<(IntVar, i64)>,
    /// That in words, such as `r2c2 is 5.`
    pub sentence: String,
    /// The argument. Each rules values out, and the last leaves just one.
    pub deductions: Vec<Deduction>,
    /// The hardest kind of reasoning in it.
    pub technique: Technique,
    /// How many variables could be filled in at that point, with no harder technique.
    pub open: usize,
}

impl Step {
    /// The names of the rules that it uses, each once.
    pub fn rules(&self) -> Vec<&str> {
        ascending(self.all().filter_map(|it| it.rule.as_deref()))
    }

    /// The variables that it reads or narrows, each once: those to point the player to.
    pub fn vars(&self) -> Vec<IntVar> {
        let facts = self.all().flat_map(|it| it.premises.iter().chain(&it.conclusions));
        ascending(facts.map(|fact| fact.0))
    }

    fn all(&self) -> impl Iterator<Item = &Deduction> {
        self.deductions.iter().flat_map(Deduction::lines).map(|line| line.1)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sentence)?;
        let mut lines = self.deductions.iter().flat_map(Deduction::lines);
        lines.try_for_each(|(depth, it)| write!(f, "\n    {}{}", "  ".repeat(depth), it.sentence))
    }
}

/// The way from the clues to the answer. It prints as numbered steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walkthrough {
    /// In order. Every deduction is needed for its own step or a later one.
    pub steps: Vec<Step>,
    /// The variables of the answer that no step can fix, as the solutions differ there.
    pub undecided: Vec<IntVar>,
    /// The grade, if there is just one solution.
    pub grade: Option<Grade>,
    /// The solution, or one of them.
    pub solution: Solution,
    /// By variable: what the clues and entries leave of it.
    #[cfg(feature = "trace-files")]
    pub(super) start: Vec<Domain>,
    #[cfg(feature = "trace-files")]
    pub(super) model: std::sync::Arc<crate::Model>,
}

impl Walkthrough {
    pub(super) fn verdict(&self) -> String {
        match &self.grade {
            Some(grade) => format!("Solved. Grade {grade}."),
            None => "No more can be filled in: there are several solutions.".to_owned(),
        }
    }
}

impl fmt::Display for Walkthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (1..).zip(&self.steps).try_for_each(|(number, step)| writeln!(f, "{number}. {step}"))?;
        f.write_str(&self.verdict())
    }
}

/// Why there is no step, grade or puzzle to give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impasse {
    /// The rules and the clues have no solution. An [`Explainer`](crate::explain::Explainer) says
    /// why.
    NoSolution,
    /// The puzzle has a solution, but none with the player's entries and notes.
    #[non_exhaustive]
    Mistakes {
        /// Those that are in no solution or, if there are none, a few that are in none together.
        vars: Vec<IntVar>,
        /// That in words. It gives no right value away.
        sentence: String,
    },
    /// The clues leave several solutions.
    Ambiguous,
    /// A time limit or a cancel came first.
    Stopped(Status),
    /// The rules of a [layout](super::Layout) do not compile.
    Faulty(Error),
    /// A [`Designer`](super::Designer) made no puzzle of many drafts. This says what became of the last.
    GivenUp(&'static str),
}

impl fmt::Display for Impasse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Faulty(error) => return error.fmt(f),
            Self::GivenUp(cause) => return write!(f, "no puzzle was found: {cause}"),
            Self::NoSolution => "there is no solution",
            Self::Mistakes { sentence, .. } => sentence,
            Self::Ambiguous => "the clues leave several solutions",
            Self::Stopped(Status::TimeLimit) => "the time limit was reached",
            Self::Stopped(Status::MemoryLimit) => "the memory limit was reached",
            Self::Stopped(_) => "it was stopped",
        })
    }
}

impl std::error::Error for Impasse {}
