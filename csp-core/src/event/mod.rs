//! Event search: plain depth-first search, in which each change of a domain wakes the propagators
//! that watch it. It runs any model and answers any question.

mod improvement;
mod method;
mod progress;
mod search;

pub(crate) use self::method::{DEFAULT_BRANCHING, ENTRY};
pub(crate) use self::search::EventSearch;
