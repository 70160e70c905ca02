//! The interface for watching a search.

use super::{Ending, Step};

/// Is shown each [`Step`] of a search. Attach it with [`Solver::observe`](crate::Solver::observe).
///
/// Searches may [take turns](super::Event::Switch) and [learn](super::Event::Learned). To see one
/// depth-first search, force [`Engine::Event`](crate::Engine::Event).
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
