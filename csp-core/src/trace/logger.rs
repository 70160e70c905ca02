//! The trace that any `log` back end gets.

use log::Level;

use super::observer::Observer;
use super::{Event, Step};

const TARGET: &str = "csp_core::trace";
/// Deeper lines are indented no further, or a deep search would log quadratically many spaces.
const DEEPEST_INDENT: usize = 40;

pub(super) struct Logger;

impl Logger {
    pub fn is_wanted() -> bool {
        log::log_enabled!(target: TARGET, Level::Debug)
    }
}

/// Logs what happens beside the search.
pub(crate) fn note(remark: &str) {
    log::debug!(target: TARGET, "{remark}");
}

impl Observer for Logger {
    fn observe(&mut self, step: &Step<'_>) {
        let level = match step.event {
            Event::Run { .. } => return,
            Event::Pruning { .. } | Event::Backtrack | Event::Auxiliary { cause: Some(_), .. } => {
                Level::Trace
            }
            _ => Level::Debug,
        };
        let indent = 2 * step.depth.min(DEEPEST_INDENT);
        log::log!(target: TARGET, level, "{:indent$}{step}", "");
    }
}
