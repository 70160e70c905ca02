//! What a search gives back, apart from solutions.

use super::Solution;
use crate::{Statistics, Status};

/// An answer, with how far the search for it got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The answer or, if the search was cut short, what had been found by then.
    pub value: T,
    /// Why the search ended.
    pub status: Status,
    /// What it took.
    pub statistics: Statistics,
}

impl<T> Outcome<T> {
    /// Whether [`value`](Self::value) is the final answer.
    pub fn is_complete(&self) -> bool {
        self.status == Status::Complete
    }

    pub(crate) fn with<U>(self, value: U) -> Outcome<U> {
        Outcome { value, status: self.status, statistics: self.statistics }
    }
}

/// Whether a problem has no solution, one or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// There is none.
    None,
    /// This is the only one.
    Unique(Solution),
    /// Here are two, and there may be more.
    Several(Solution, Solution),
    /// A limit came first, perhaps after one solution had been found.
    Unknown(Option<Solution>),
}
