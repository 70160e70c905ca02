//! The ways in which a run between two restarts may search, and how they share the work.

use crate::Restarts;
use crate::problem::{Goal, Query};

const OWN_RESTARTS: Restarts = Restarts::Luby(50);
/// A neighbourhood that takes more conflicts than this is left for another.
const NEIGHBOURHOOD_CONFLICTS: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The atoms of recent conflicts.
    Activity,
    /// The caller's branching.
    Given,
    /// Most of the best solution is kept, and the rest searched.
    Neighbourhood,
    /// The objective is sent near its bound, so that a failure raises that.
    Probe,
}

const STYLES: [Style; 4] = [Style::Activity, Style::Given, Style::Neighbourhood, Style::Probe];
/// The share of the work that each style gets, by thread, so that threads differ.
const SHARES: [[u64; 4]; 3] = [[8, 4, 4, 1], [4, 0, 12, 0], [8, 1, 0, 8]];
/// The shares where the caller's branching must be followed, and the others can only refute for it.
const STRICT_SHARES: [u64; 4] = [8, 8, 2, 0];
/// An enumeration would need a witness for each of its solutions.
const STRICT_ENUMERATION_SHARES: [u64; 4] = [0, 1, 0, 0];

pub(super) struct Styles {
    pub current: Style,
    shares: [u64; 4],
    /// By style: its work over its share. The least goes next.
    clocks: [u64; 4],
    runs: [u64; 4],
    restarts: Restarts,
}

impl Styles {
    pub fn new(query: &Query, goal: Goal, is_given: bool, is_strict: bool) -> Self {
        let mut shares = match goal {
            _ if !is_strict => SHARES[query.variant % SHARES.len()],
            Goal::All => STRICT_ENUMERATION_SHARES,
            _ => STRICT_SHARES,
        };
        shares[Style::Given as usize] *= u64::from(is_given);
        Self {
            current: if is_given { Style::Given } else { Style::Activity },
            shares,
            clocks: [0; 4],
            runs: [0; 4],
            restarts: if query.is_fickle { Restarts::Luby(1) } else { OWN_RESTARTS },
        }
    }

    /// How many conflicts the current run may have.
    pub fn allowance(&self) -> u64 {
        match self.current {
            Style::Neighbourhood => NEIGHBOURHOOD_CONFLICTS,
            style => self.restarts.allowance(self.runs[style as usize]),
        }
    }

    /// The run has used up its conflicts, in so many steps.
    pub fn end_run(&mut self, work: u64) {
        let style = self.current as usize;
        self.clocks[style] += work / self.shares[style].max(1);
        self.runs[style] += 1;
    }

    pub fn take_next(&mut self, may_improve: bool) {
        let is_open = |style: &Style| {
            self.shares[*style as usize] > 0
                && (may_improve || matches!(style, Style::Activity | Style::Given))
        };
        let next = STYLES.into_iter().filter(is_open).min_by_key(|&it| self.clocks[it as usize]);
        self.current = next.unwrap_or(Style::Activity);
        // A style that could not run has no claim to the time that it missed.
        let now = self.clocks[self.current as usize];
        self.clocks = self.clocks.map(|clock| clock.max(now));
    }
}
