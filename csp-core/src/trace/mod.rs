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
mod clash;
mod ending;
mod event;
#[cfg(feature = "trace-files")]
mod file;
#[cfg(feature = "trace-flags")]
mod flags;
mod inquest;
mod literals;
mod logger;
mod profile;
mod shadow;
mod source;
mod stage;
mod step;
mod suspect;
mod tracer;

use std::sync::Arc;

pub use ending::Ending;
pub use event::{Cause, Comparison, DecisionKind, Event, Nogood};
#[cfg(feature = "trace-files")]
pub use file::{TraceFile, TraceOptions};
#[cfg(feature = "trace-flags")]
#[doc(hidden)]
pub use flags::TraceFlags;
pub(crate) use inquest::{Inference, Inquest, Reach};
pub(crate) use logger::note;
pub use profile::{Profile, ProfileRow};
pub use step::Step;

use crate::kernel::Hook;
use crate::terms::Limits;

/// Is shown each [`Step`] of a search. Attach it with [`Solver::observe`](crate::Solver::observe).
///
/// Searches may [take turns](Event::Switch) and [learn](Event::Learned). To see one depth-first
/// search, force [`Engine::Event`](crate::Engine::Event).
///
/// ```
/// use csp_core::Model;
/// use csp_core::trace::{Event, Observer, Step};
///
/// struct Prunings(Vec<String>);
///
/// impl Observer for Prunings {
///     fn observe(&mut self, step: &Step<'_>) {
///         if let Event::Pruning { .. } = step.event {
///             self.0.push(step.to_string());
///         }
///     }
/// }
///
/// let mut model = Model::new();
/// let age = model.int_var(1..=99);
/// model.set_name(age, "age");
/// model.post(age.at_least(18)).named("adult");
/// let mut prunings = Prunings(Vec::new());
/// model.compile()?.solver().observe(&mut prunings).first();
/// assert_eq!(prunings.0, ["age loses {1..17} by adult"]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub trait Observer: Send {
    /// Something has happened.
    fn observe(&mut self, step: &Step<'_>);

    /// The search is over, and no step will follow. A limit can end it before its first step.
    fn search_ended(&mut self, _ending: Ending) {}

    /// Whether it has seen enough. It is then shown no more, and a search with no observer left
    /// goes on at nearly full speed.
    fn is_done(&self) -> bool {
        false
    }
}

impl<T: Observer + ?Sized> Observer for &mut T {
    fn observe(&mut self, step: &Step<'_>) {
        (**self).observe(step);
    }

    fn search_ended(&mut self, ending: Ending) {
        (**self).search_ended(ending);
    }

    fn is_done(&self) -> bool {
        (**self).is_done()
    }
}

/// `None` observes nothing and costs nothing, which suits an observer behind a flag.
impl<T: Observer> Observer for Option<T> {
    fn observe(&mut self, step: &Step<'_>) {
        if let Some(observer) = self {
            observer.observe(step);
        }
    }

    fn search_ended(&mut self, ending: Ending) {
        if let Some(observer) = self {
            observer.search_ended(ending);
        }
    }

    fn is_done(&self) -> bool {
        self.as_ref().is_none_or(T::is_done)
    }
}

/// The variable that a search optimises, as the model has it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "trace-files"), expect(dead_code))]
pub(crate) struct Objective {
    pub var: crate::IntVar,
    pub is_maximized: bool,
}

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

impl<'a> Audience<'a> {
    /// The hook that serves the observers and the log, if there is anyone to serve.
    pub fn into_hook(
        mut self,
        problem: &'a crate::Problem,
        limits: &Arc<Limits>,
    ) -> Option<Box<dyn Hook + 'a>> {
        if !self.is_unlogged && logger::Logger::is_wanted() {
            self.observers.push(Box::new(logger::Logger));
        }
        if self.observers.is_empty() {
            return None;
        }
        Some(Box::new(tracer::Tracer::new(problem, self, Arc::clone(limits))))
    }
}
