//! The share of a search that looks for totals, and what it has found.

use crate::Problem;
use crate::kernel::{Hook, Peak};
use crate::method::Scheduler;
use crate::problem::relaxation::{Implied, Totals};

/// Most models gain nothing from totals, so they get only this share of a search.
const SHARE: f64 = 0.25;

pub(super) struct Totalling {
    pub scheduler: Scheduler,
    pub spent: u64,
    pub under_way: Option<Box<Totals>>,
    /// The memory that is charged for it.
    pub peak: Peak,
    /// The objective's bounds when the last one was set up. Another is of use only once they move.
    pub seen: Option<Option<(i64, i64)>>,
    /// Whether one has been set up over the global constraints too.
    pub is_thorough: bool,
    /// What it has found. As constraints they are numbered from `first_number`.
    pub added: Vec<Implied>,
    pub first_number: usize,
}

impl Totalling {
    pub fn new(problem: &Problem) -> Self {
        let (scheduler, spent, under_way, seen, is_thorough, added) = Default::default();
        let first_number = problem.all_constraints().count();
        let mut totalling = Self {
            scheduler,
            spent,
            under_way,
            peak: Peak::default(),
            seen,
            is_thorough,
            added,
            first_number,
        };
        totalling.begin(problem);
        totalling
    }

    /// A new question has a new meter.
    pub fn begin(&mut self, problem: &Problem) {
        self.scheduler = Scheduler::new([1.0]);
        self.scheduler.push(SHARE, (problem.thresholds.totals_delay as f64 * SHARE) as u64);
    }

    /// Tells the hook what has been found, from this place on.
    pub fn announce<H: Hook + ?Sized>(&self, first: usize, hook: &mut H) {
        for (place, Implied { linear, constraints }) in self.added.iter().enumerate().skip(first) {
            hook.combined(self.first_number + place, &linear.terms, linear.rhs, constraints);
        }
    }
}
