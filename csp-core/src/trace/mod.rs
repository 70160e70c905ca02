//! Watching a search, step by step and in the model's own names.
//!
//! | To see | Use |
//! |---|---|
//! | Decisions, failures, nogoods and solutions | any [`log`] back end, at level `debug` |
//! | Each pruning too | the same, at level `trace` |
//! | Where the time goes | [`Profile`] |
//! | A file for tools, or a page that replays the search | `TraceFile`, with the feature `trace-files` |
//! | Anything else | your own [`Observer`] |
//!
//! An observed search runs on one thread, and without the lanes.

mod aliases;
mod audience;
mod clash;
mod ending;
mod event;
#[cfg(feature = "trace-files")]
mod file;
mod inquest;
mod literals;
mod logger;
mod observer;
mod profile;
mod shadow;
mod source;
mod stage;
mod step;
mod suspect;
mod tracer;

pub use ending::Ending;
pub use event::{Cause, Comparison, DecisionKind, Event, Nogood};
#[cfg(feature = "trace-files")]
pub use file::{TraceFile, TraceOptions};
pub(crate) use inquest::{Inference, Inquest, Reach};
pub(crate) use logger::note;
pub use profile::{Profile, ProfileRow};
pub use step::Step;

pub(crate) use audience::Audience;
pub use observer::Observer;
pub(crate) use step::Objective;
