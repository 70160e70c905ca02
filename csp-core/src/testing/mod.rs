//! The one harness that every propagator passes: seeded random instances beside brute force.
//!
//! A test says how to draw a constraint and how strong its propagation claims to be:
//!
//! ```text
//! check(Strength::Domain, |draw| {
//!     let values = draw.window(5);
//!     all_different(draw.operands(0..=5, values)).with_consistency(Consistency::Domain)
//! });
//! ```
//!
//! Set `CSP_SOAK=50` to run fifty times as many instances.

mod clauses;
mod counting;
mod draw;
mod houses;
mod instance;
mod models;
mod nested;
mod reasons;
mod relaxing;
mod root;
mod scaling;
mod tests;
mod walk;

pub(crate) use self::clauses::check_clauses;
pub(crate) use self::draw::Draw;
pub(crate) use self::houses::caged;
use self::instance::Instance;
pub(crate) use self::instance::satisfying;
pub(crate) use self::models::{Sample, samples};
pub(crate) use self::nested::Nester;
use self::reasons::Tally;
pub(crate) use self::reasons::completed;
pub(crate) use self::relaxing::{Declared, check_relaxation};
pub(crate) use self::root::{narrowed, stops_within};
use self::walk::Walk;
use crate::Constraint;
use crate::terms::Thresholds;

/// With these, models that brute force can check take the paths of large ones.
pub(crate) const TINY: Thresholds = Thresholds {
    head_start: 64,
    min_turn: 64,
    max_turn: 256,
    long_propagation: 1 << 22,
    max_seen: 16,
    max_seen_by_threads: 3,
    first_nogood_limit: 2,
    restart_conflicts: 1,
    max_blocked: 2,
    totals_delay: 1 << 12,
    specialist_delays: [1 << 8; 2],
    first_solution_delay: 1 << 10,
    elimination_delay: 2,
    long_sum: 9,
    subtotal_terms: 3,
    listed_successors: 4,
};

/// What holds at every fixpoint, provided that the operands are views of distinct variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    /// A full assignment that breaks the constraint fails.
    Checking,
    /// When one variable is open, each of its values is a solution.
    Forward,
    /// Each bound is in a solution, if the other variables may use the holes between their bounds.
    Bounds,
    /// Each value is in a solution.
    Domain,
}

/// So many seeds, or `CSP_SOAK` times as many. `CSP_SEED` sets the first.
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    let first = std::env::var("CSP_SEED").map_or(0, |it| it.parse().expect("CSP_SEED"));
    first..first + count * soak()
}

fn soak() -> u64 {
    std::env::var("CSP_SOAK").map_or(1, |it| it.parse().expect("CSP_SOAK"))
}

/// Runs the harness with its default settings.
pub(crate) fn check<C: Into<Constraint>>(strength: Strength, build: impl Fn(&mut Draw) -> C) {
    Harness::new(strength).check(build);
}

/// Likewise, for a constraint that gives its own reasons.
pub(crate) fn check_explained<C: Into<Constraint>>(
    strength: Strength,
    build: impl Fn(&mut Draw) -> C,
) {
    Harness::explained(strength).check(build);
}

/// For other settings: `Harness { space: 2000, ..Harness::new(strength) }.check(..)`.
pub(crate) struct Harness {
    pub strength: Strength,
    pub instances: u64,
    /// Domains are cut down until there are at most this many assignments.
    pub space: usize,
    /// Whether the propagators may skip work, so that a fresh copy can remove more.
    pub is_adaptive: bool,
    /// A further claim about the values of the operands, judged whenever `strength` is.
    pub invariant: fn(&[Vec<i64>]) -> bool,
    /// The least share of reasons, in percent, that the propagators must give themselves.
    pub own_reasons: u64,
}

impl Harness {
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            instances: 200,
            space: 300,
            is_adaptive: false,
            invariant: |_| true,
            own_reasons: 0,
        }
    }

    /// It leaves room for the few reasons of the equations that compound operands get.
    pub fn explained(strength: Strength) -> Self {
        Self { own_reasons: 98, ..Self::new(strength) }
    }

    pub fn check<C: Into<Constraint>>(&self, build: impl Fn(&mut Draw) -> C) {
        let instances = self.instances * soak();
        let (mut solvable, mut judged) = (0, 0);
        let mut reasons = Tally::default();
        for seed in 0..instances {
            let mut draw = Draw::new(seed, self.strength);
            let constraint = build(&mut draw).into();
            let Some(instance) = Instance::new(draw, constraint, self.space) else { continue };
            let _report = ReportOnPanic(seed, &instance);
            if Walk::run(&instance, seed, self, &mut reasons) {
                instance.check_engines(seed);
                instance.check_counting(seed);
                instance.check_optimising(seed);
                solvable += u64::from(!instance.solutions.is_empty());
                judged += u64::from(instance.strength == self.strength);
            }
        }
        assert!(solvable * 10 >= instances, "only {solvable} instances had a solution");
        assert!(judged * 10 >= instances, "only {judged} instances had their strength judged");
        let Tally { all, own } = reasons;
        assert!(own * 100 >= all * self.own_reasons, "only {own} of {all} reasons were given");
    }
}

/// Shows the instance, also when the panic comes from within a propagator.
struct ReportOnPanic<'a>(u64, &'a Instance);

impl Drop for ReportOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}: {}", self.0, self.1);
        }
    }
}
