//! Who is to be shown a search, and what they need to know of its question.

use super::observer::Observer;
use super::step::Objective;

/// What a solver holds for tracing until its question is asked.
#[derive(Default)]
pub(crate) struct Audience<'a> {
    pub observers: Vec<Box<dyn Observer + 'a>>,
    /// The variable of each given. The engine knows only its view, which others may share.
    pub givens: Vec<crate::IntVar>,
    pub objective: Option<Objective>,
    pub is_shard: bool,
    /// Keeps the searches that an explanation makes out of the log.
    pub is_unlogged: bool,
}
