//! Asking questions of a problem: the settings, and the way from them to an engine.

mod assume;
mod candidates;
mod counting;
mod enumerate;
mod fingerprint;
mod incremental;
mod job;
mod methods;
mod milestone;
mod optimize;
mod outcome;
mod parallel;
mod priorities;
mod progress;
mod race;
mod seen;
mod settings;
mod shard;
mod shares;
mod solution;
mod solutions;
mod split;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use assume::Core;
pub use counting::Frequencies;
pub use incremental::IncrementalSolver;
use job::Job;
pub use milestone::Milestone;
use milestone::OnProgress;
pub use outcome::{Outcome, Uniqueness};
pub use progress::Progress;
use race::Race;
use settings::Settings;
pub use shard::Shard;
pub use solution::{Domains, Solution};
pub use solutions::Solutions;

use crate::method::Kept;
use crate::problem::{Goal, Query};
use crate::terms::{Comparison, Decision, Limits, Sorting, assignment};
use crate::trace::{Audience, Observer};
use crate::{
    CancelHandle, Engine, Error, Problem, Restarts, ValueChoice, Variable, VariableChoice,
};

/// One question about a [`Problem`]: set it up, then ask it.
///
/// | Question | Method |
/// |---|---|
/// | Any solution | [`first`](Self::first) |
/// | All solutions | [`solutions`](Self::solutions), [`for_each`](Self::for_each) |
/// | How many | [`count`](Self::count), [`count_exact`](Self::count_exact), [`uniqueness`](Self::uniqueness) |
/// | How often each value | [`frequencies`](Self::frequencies) |
/// | Fair random solutions | [`samples`](Self::samples) |
/// | The best | [`minimize`](Self::minimize), [`maximize`](Self::maximize) |
/// | Possible values | [`candidates`](Self::candidates), [`propagate`](Self::propagate) |
///
/// With one thread and no time limit, each answer is the same on every machine.
///
/// ```
/// use std::time::Duration;
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let seats: [_; 5] = model.int_vars(1..=5);
/// model.post(all_different(seats));
/// let problem = model.compile()?;
///
/// let solver = problem.solver().given([(seats[0], 3)])?;
/// let outcome = solver.threads(2).time_limit(Duration::from_secs(60)).count();
/// assert!(outcome.is_complete());
/// assert_eq!(outcome.value, 24);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[must_use = "a solver does nothing until it is asked a question"]
pub struct Solver<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) settings: Settings,
    pub(crate) audience: Audience<'a>,
    /// What an incremental solver lends it.
    kept: Option<&'a mut Kept>,
    on_progress: Option<OnProgress<'a>>,
}

impl Problem {
    /// A solver with default settings: one thread, no limits.
    pub fn solver(&self) -> Solver<'_> {
        Solver::new(self)
    }

    /// All solutions, found lazily. Short for `self.solver().solutions()`.
    pub fn solutions(&self) -> Solutions<'_> {
        self.solver().solutions()
    }
}

impl<'a> Solver<'a> {
    /// The most threads that a search uses.
    pub(crate) const MAX_THREADS: usize = 1024;

    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            settings: Settings {
                query: Query { threads: 1, ..Query::default() },
                ..Settings::default()
            },
            audience: Audience::default(),
            kept: None,
            on_progress: None,
        }
    }

    /// Considers only solutions with these values. The model is not compiled again.
    ///
    /// # Errors
    ///
    /// Here and in every other method that returns a `Result`: if a variable is not one of the
    /// compiled model's.
    pub fn given<V: Variable>(
        mut self,
        values: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Self, Error> {
        for (var, value) in values.into_iter().map(assignment) {
            let view = self.problem.view_of(var, "given")?;
            self.state(var, [Decision::new(view, Comparison::Equal, value)]);
        }
        self.checked_for_lanes()
    }

    /// Enumerates and counts assignments of `vars` alone: each that extends to a solution comes
    /// exactly once, with one such extension.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [x, helper] = model.int_vars(1..=4);
    /// model.post(helper.less_than(x));
    /// assert_eq!(model.compile()?.solver().project([x])?.count().value, 3);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn project(mut self, vars: impl IntoIterator<Item = impl Variable>) -> Result<Self, Error> {
        let chosen = self.settings.query.projection.get_or_insert_default();
        for var in vars {
            chosen.push(self.problem.view_of(var.parts().0, "project")?.var);
        }
        chosen.order();
        chosen.dedup();
        self.checked_for_lanes()
    }

    /// Branches on `vars` in this way, after those of earlier calls and before all others.
    ///
    /// ```
    /// use csp_core::{Model, ValueChoice, VariableChoice};
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=3);
    /// let problem = model.compile()?;
    /// let solver = problem.solver().branch([x], VariableChoice::InputOrder, ValueChoice::Max)?;
    /// assert!(solver.solutions().map(|solution| solution[x]).eq([3, 2, 1]));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn branch(
        mut self,
        vars: impl IntoIterator<Item = impl Variable>,
        variable: VariableChoice,
        value: ValueChoice,
    ) -> Result<Self, Error> {
        let views = vars.into_iter().map(|var| {
            let (var, is_negated) = var.parts();
            // Only the order of the values matters to a branching.
            self.problem
                .view_of(var, "branch")
                .map(|view| if is_negated { view.negative() } else { view })
        });
        self.settings.query.phases.push((views.collect::<Result<_, _>>()?, variable, value));
        Ok(self)
    }

    /// How to branch on the variables that no call of [`branch`](Self::branch) names.
    pub fn strategy(mut self, variable: VariableChoice, value: ValueChoice) -> Self {
        self.settings.query.default_choice = (variable, value);
        self
    }

    /// Tries these values first. Unlike a given, a wrong hint loses no solution.
    pub fn hint<V: Variable>(
        mut self,
        values: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Self, Error> {
        for (var, value) in values.into_iter().map(assignment) {
            self.settings.query.hints.push((self.problem.view_of(var, "hint")?, value));
        }
        Ok(self)
    }

    /// Makes the branching and the hints advice: the solver tries them as one of its searches, and
    /// solutions may come in any order. Counting always takes them so.
    pub fn any_order(mut self) -> Self {
        self.settings.query.any_order = true;
        self
    }

    /// When to start afresh in a search for one solution or the best.
    pub fn restarts(mut self, restarts: Restarts) -> Self {
        self.settings.query.restarts = restarts;
        self
    }

    /// When optimising, tries the values of the best solution so far first. With
    /// [`restarts`](Self::restarts), every second run also aims for a much better objective.
    pub fn solution_guided(mut self) -> Self {
        self.settings.query.solution_guided = true;
        self
    }

    /// Seeds [`samples`](Self::samples), [`VariableChoice::Random`] and [`ValueChoice::Random`].
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.query.seed = seed;
        self
    }

    /// Forces a method, for tests and benchmarks. Where it cannot answer the question, or be traced,
    /// event search takes its place.
    ///
    /// # Errors
    ///
    /// If the lanes cannot run this model.
    pub fn engine(mut self, engine: Engine) -> Result<Self, Error> {
        self.settings.engine = Some(engine);
        self.checked_for_lanes()
    }

    /// Givens and a projection can change whether the lanes fit.
    fn checked_for_lanes(self) -> Result<Self, Error> {
        if self.settings.engine == Some(Engine::Lanes)
            && let Err(reason) =
                self.problem.lane_program(&self.settings.query, Goal::All, &Limits::default())
        {
            return Err(Error::UnfitForLanes { reason: reason.to_owned() });
        }
        Ok(self)
    }

    /// Uses so many threads, from 1 to 1,024. They divide many solutions between them. When
    /// looking for few or for the best, each searches in its own way, and they share what they learn.
    ///
    /// With several, solutions come in no fixed order, except that [`first`](Self::first) keeps to a
    /// branching. The lazy [`solutions`](Self::solutions) and [`core`](Self::core) use one.
    /// The threads of an [`IncrementalSolver`] share no nogoods, as it keeps its own for later.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.query.threads = threads.clamp(1, Self::MAX_THREADS);
        self
    }

    /// Searches only this part of the space. It is many pieces in shuffled order, and the
    /// branching and hints apply only within each piece.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.settings.shard = Some(shard);
        self
    }

    /// Stops this long after the question is asked.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.settings.time_limit = Some(limit);
        self
    }

    /// Stops rather than take more branches than this.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.settings.node_limit = Some(limit);
        self
    }

    /// Stops an enumeration, a count or an optimisation at so many solutions.
    pub fn solution_limit(mut self, limit: u64) -> Self {
        self.settings.solution_limit = Some(limit);
        self
    }

    /// Stops rather than hold more than about so many bytes besides the problem, on all threads
    /// together. By default it is 3 GiB for each thread. Methods that do not fit leave the search to
    /// those that do.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.settings.memory_limit = Some(bytes);
        self
    }

    /// Stops when the handle is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.settings.cancel = Some(handle.clone());
        self
    }

    /// Shows each step of the search to `observer`, as well as to those of earlier calls.
    /// The search then runs on one thread, and without the lanes.
    pub fn observe(mut self, observer: impl Observer + 'a) -> Self {
        if !observer.is_done() {
            self.audience.observers.push(Box::new(observer));
        }
        self
    }

    /// Keeps `progress` up to date while counting, or enumerating in any order.
    pub fn report_to(mut self, progress: &Progress) -> Self {
        self.settings.progress = Some(progress.clone());
        self
    }

    /// Keeps to the time and the cancel of a larger task, and out of the log.
    pub(crate) fn within(mut self, limits: &Limits) -> Self {
        (self.settings.time_limit, self.settings.cancel) =
            (limits.time_left(), limits.cancel.clone());
        self.audience.is_unlogged = true;
        self
    }

    /// Asks the question, and gives the race of its first thread.
    fn begin(self, goal: Goal) -> Race<'a> {
        let Self { problem, mut settings, mut audience, kept, .. } = self;
        let limits = settings.limits();
        audience.is_shard = settings.shard.is_some();
        settings.purpose.starts_again |= kept.is_some();
        let hook = audience.into_hook(problem, &limits);
        Race::new(
            Arc::new(Job::new(problem, settings, goal, limits, hook.is_some())),
            0,
            hook,
            kept,
        )
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(self.problem).finish()
    }
}
