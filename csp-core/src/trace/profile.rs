//! Where the time goes.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use super::observer::Observer;
use super::{Cause, Event, Step};
use crate::ConstraintId;
use crate::Domain;
use crate::terms::{Map, Sorting};

/// Adds up the work of each constraint. It displays as a table, costliest first; a precision, as in
/// `{:.20}`, keeps so many rows and sums up the rest.
///
/// Constraints that share a name share a row. A derived constraint has a row of its own, and
/// all nogoods share one, which is not timed.
///
/// ```
/// use csp_core::trace::Profile;
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let seats: [_; 4] = model.int_vars(1..=4);
/// model.post(all_different(seats)).named("one to a seat");
/// let mut profile = Profile::new();
/// model.compile()?.solver().observe(&mut profile).count();
/// println!("{profile}");
/// assert_eq!(profile.rows()[0].name, "one to a seat");
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Profile {
    rows: Vec<ProfileRow>,
    by_name: Map<String, usize>,
    /// Saves making a name at each step. It holds for one search only.
    by_cause: Map<Key, usize>,
}

/// The work of one constraint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProfileRow {
    /// The constraint's name, or what it was derived from.
    pub name: String,
    /// Runs of its propagators: none if presolve has built it into the domains.
    pub runs: u64,
    /// Values that it removed from the model's variables, up to `u64::MAX`.
    pub removed: u64,
    /// Branches that it refuted.
    pub failures: u64,
    /// Wall-clock time in its propagators, including a reading of the clock for each run.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Constraint(ConstraintId),
    Derived(usize),
    Other(&'static str),
}

impl Profile {
    /// A profile of no work yet. It may observe any number of searches.
    pub fn new() -> Self {
        Self::default()
    }

    /// The constraints that did anything, costliest first.
    pub fn rows(&self) -> Vec<&ProfileRow> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.order_by_key(|row| Reverse(row.time));
        rows
    }

    fn row(&mut self, step: &Step<'_>, cause: Cause<'_>) -> &mut ProfileRow {
        let key = match cause {
            Cause::Constraint(id) => Key::Constraint(id),
            Cause::Derived { id, .. } => Key::Derived(id),
            other => Key::Other(other.kind()),
        };
        let place = *self.by_cause.entry(key).or_insert_with(|| {
            let is_learned = matches!(cause, Cause::Nogood(_));
            let name = if is_learned { "(nogoods)".to_owned() } else { step.words().cause(cause) };
            *self.by_name.entry(name).or_insert_with_key(|name| {
                self.rows.push(ProfileRow { name: name.clone(), ..ProfileRow::default() });
                self.rows.len() - 1
            })
        });
        &mut self.rows[place]
    }
}

impl Observer for Profile {
    fn observe(&mut self, step: &Step<'_>) {
        match step.event {
            Event::Start => self.by_cause.clear(),
            Event::Run { cause, elapsed } => {
                let row = self.row(step, cause);
                row.runs += 1;
                row.time += elapsed;
            }
            // A variable declared without bounds would swamp the table just by getting some.
            Event::Pruning { removed, .. }
                if removed.contains(Domain::MIN) || removed.contains(Domain::MAX) => {}
            Event::Pruning { removed, cause, .. } => {
                let row = self.row(step, cause);
                row.removed = row.removed.saturating_add(removed.len());
            }
            Event::Failure { cause } => self.row(step, cause).failures += 1,
            _ => {}
        }
    }
}

fn total(name: String, rows: &[&ProfileRow]) -> ProfileRow {
    ProfileRow {
        name,
        runs: rows.iter().map(|row| row.runs).sum(),
        removed: rows.iter().map(|row| row.removed).fold(0, u64::saturating_add),
        failures: rows.iter().map(|row| row.failures).sum(),
        time: rows.iter().map(|row| row.time).sum(),
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let (shown, rest) = rows.split_at(f.precision().unwrap_or(usize::MAX).min(rows.len()));
        let rest = (!rest.is_empty()).then(|| total(format!("({} more)", rest.len()), rest));
        let all = total("(total)".to_owned(), &rows);
        let width = all.runs.max(all.removed).to_string().len().max("failures".len());
        let (runs, removed, failures) = ("runs", "removed", "failures");
        write!(f, "{runs:>width$}  {removed:>width$}  {failures:>width$}     time ms  constraint")?;
        for row in shown.iter().copied().chain(&rest).chain([&all]) {
            let ProfileRow { name, runs, removed, failures, time } = row;
            let time = time.as_secs_f64() * 1e3;
            write!(f, "\n{runs:width$}  {removed:width$}  {failures:width$}  {time:10.3}  {name}")?;
        }
        Ok(())
    }
}
