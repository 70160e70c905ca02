//! The choices that steer a search. None of them changes the set of solutions.

/// How hard a constraint works to remove values. It changes the speed, never the solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Consistency {
    /// Whatever is usually fastest.
    #[default]
    Auto,
    /// React only to variables that have one value left.
    Value,
    /// Keep the least and greatest value of each variable possible.
    Bounds,
    /// Remove every value that the constraint alone rules out.
    Domain,
}

/// Which open variable to branch on. Ties go to the earliest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableChoice {
    /// The smallest domain, and among those the most constraints.
    #[default]
    MostConstrained,
    /// The first.
    InputOrder,
    /// The smallest domain, also known as first-fail.
    SmallestDomain,
    /// The largest domain.
    LargestDomain,
    /// The one with the smallest value.
    SmallestMin,
    /// The one with the largest value.
    LargestMax,
    /// The one in the most constraints.
    MostConstraints,
    /// The widest gap between the two smallest values.
    MaxRegret,
    /// The smallest ratio of domain size to the failures of its constraints. It learns where a
    /// problem is hard, and goes well with [`Restarts`].
    DomWDeg,
    /// Any, drawn from the solver's seed.
    Random,
}

/// What to try first for the chosen variable. The second branch is the opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueChoice {
    /// `Min`, or `Split` while more than 1,024 values are left.
    #[default]
    Auto,
    /// The smallest value.
    Min,
    /// The largest value.
    Max,
    /// The value in the middle of the sorted values.
    Median,
    /// The value nearest the mean of the bounds.
    Middle,
    /// The lower half of the range.
    Split,
    /// The upper half of the range.
    ReverseSplit,
    /// Any value, drawn from the solver's seed.
    Random,
    /// Anything but the smallest value.
    ExcludeMin,
    /// Anything but the largest value.
    ExcludeMax,
}

/// After how many failures a search for one solution, or for the best, starts afresh.
/// Enumeration and counting never restart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Restarts {
    /// Never.
    #[default]
    Never,
    /// After this many, plus one for each restart so far, so that the search stays complete.
    Constant(u64),
    /// After 1, 2, 3, … times this many.
    Linear(u64),
    /// After 1, 1, 2, 1, 1, 2, 4, … times this many.
    Luby(u64),
    /// After more each time, by a factor.
    Geometric {
        /// The failures before the first restart.
        first: u64,
        /// What each restart multiplies that by.
        factor: f64,
    },
}

impl Restarts {
    /// The failures allowed in the run that follows so many restarts. It grows without bound.
    pub(crate) fn allowance(self, restarts: u64) -> u64 {
        match self {
            Self::Never => u64::MAX,
            Self::Constant(failures) => failures.saturating_add(restarts + 1) - 1,
            Self::Linear(scale) => scale.max(1).saturating_mul(restarts + 1),
            Self::Luby(scale) => scale.max(1).saturating_mul(luby(restarts + 1)),
            Self::Geometric { first, factor } => {
                // `powi` may round differently from one machine to the next.
                let growth = (0..restarts.min(1 << 12)).fold(1.0, |growth, _| growth * factor);
                ((first as f64 * growth) as u64).max(restarts)
            }
        }
    }
}

/// The Luby sequence, counting from 1.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

/// The methods of search. They find the same solutions, and by default the solver tries which is fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Event search: depth first, with propagators woken as domains change. It runs any model and answers any question.
    #[default]
    Event,
    /// Sweeps many search nodes at once in vector registers. It enumerates, counts and optimises
    /// models whose domains are mostly small.
    Lanes,
    /// Like event search, but it learns from each conflict and does not repeat it. It runs any
    /// model and answers any question.
    Learning,
    /// Counts partial solutions together when they leave the same problem. It gives counts,
    /// frequencies and samples. Forced, it leaves other questions to event search, and these
    /// too if it finds that too little merges.
    Merging,
    /// Learning under a linear relaxation that is kept solved at each node. It only optimises.
    /// Forced, it leaves other questions to event search, as the next two do.
    Relaxation,
    /// Learning that raises the bound on a sum of penalties, by sets of which one must be paid.
    Cores,
    /// Learning that only looks near the best solution so far.
    Neighbourhoods,
}

impl std::fmt::Display for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Event => "event",
            Self::Lanes => "lanes",
            Self::Learning => "learning",
            Self::Merging => "merging",
            Self::Relaxation => "relaxation",
            Self::Cores => "cores",
            Self::Neighbourhoods => "neighbourhoods",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Restarts;

    #[test]
    fn allowances_follow_their_sequences() {
        let first_seven = |policy: Restarts| [0, 1, 2, 3, 4, 5, 6].map(|n| policy.allowance(n));
        assert_eq!(first_seven(Restarts::Luby(10)), [10, 10, 20, 10, 10, 20, 40]);
        assert_eq!(first_seven(Restarts::Linear(3)), [3, 6, 9, 12, 15, 18, 21]);
        assert_eq!(first_seven(Restarts::Constant(5)), [5, 6, 7, 8, 9, 10, 11]);
        assert_eq!(
            first_seven(Restarts::Geometric { first: 4, factor: 1.5 }),
            [4, 6, 9, 13, 20, 30, 45]
        );
    }
}
