//! The ways in which a run between two restarts may search, and how they share the work.

use crate::Restarts;
use crate::method::Scheduler;
use crate::problem::Goal;

/// A neighbourhood that takes more conflicts than this is left for another.
const NEIGHBOURHOOD_CONFLICTS: u64 = 40;
/// The first run is so many times shorter, as the lookahead waits for it and gains most early on.
const FIRST_RUN_DIVISOR: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The atoms of recent conflicts.
    Activity,
    /// The caller's branching.
    Given,
    /// Most of the best solution is kept, and the rest searched.
    Neighbourhood,
    /// The objective is sent near its bound, so that a failure raises that.
    NearBound,
}

const STYLES: [Style; 4] = [Style::Activity, Style::Given, Style::Neighbourhood, Style::NearBound];
/// The share of the work that each style gets, by variant: a mix, then one that improves solutions,
/// then one that raises the bound.
const SHARES: [[u8; 4]; 3] = [[8, 4, 4, 1], [4, 0, 12, 0], [8, 1, 0, 8]];
/// The shares where the caller's branching must be followed, and the others can only refute for it.
const STRICT_SHARES: [u8; 4] = [8, 8, 2, 0];

pub(super) struct Styles {
    pub current: Style,
    shares: [u8; 4],
    scheduler: Scheduler,
    runs: [u64; 4],
    restarts: Restarts,
}

impl Styles {
    pub fn new(
        (goal, variant): (Goal, usize),
        is_given: bool,
        is_strict: bool,
        restarts: Restarts,
    ) -> Self {
        let mut shares = match goal {
            _ if !is_strict => SHARES[variant % SHARES.len()],
            // An enumeration would need a witness for each of its solutions.
            Goal::All => STYLES.map(|style| (style == Style::Given).into()),
            _ => STRICT_SHARES,
        };
        shares[Style::Given as usize] *= u8::from(is_given);
        let current =
            if shares[Style::Given as usize] > 0 { Style::Given } else { Style::Activity };
        let mut styles =
            Self { current, shares, scheduler: Scheduler::new([0.0; 4]), runs: [0; 4], restarts };
        styles.admit(false);
        styles
    }

    /// How many conflicts the current run may have.
    pub fn allowance(&self) -> u64 {
        match self.current {
            Style::Neighbourhood => NEIGHBOURHOOD_CONFLICTS,
            Style::Activity if self.runs == [0; 4] => {
                self.restarts.allowance(0).div_ceil(FIRST_RUN_DIVISOR)
            }
            style => self.restarts.allowance(self.runs[style as usize]),
        }
    }

    /// The run has used up its conflicts, in so many steps.
    pub fn end_run(&mut self, work: u64) {
        self.scheduler.add_work(self.current as usize, work);
        self.runs[self.current as usize] += 1;
    }

    /// Two of the styles need a solution that `may_improve`.
    fn admit(&mut self, may_improve: bool) {
        for (place, style) in STYLES.into_iter().enumerate() {
            if may_improve || matches!(style, Style::Activity | Style::Given) {
                self.scheduler.admit(place, self.shares[place].into());
            } else {
                self.scheduler.set_share(place, 0.0);
            }
        }
    }

    pub fn take_next(&mut self, may_improve: bool) {
        self.admit(may_improve);
        self.current = STYLES[self.scheduler.next().expect("a style")];
    }
}
