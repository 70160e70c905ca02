//! How hard a puzzle is.
//!
//! A player works in rounds, and in each makes every move of the easiest kind that is open. A round
//! costs the share of the answer that is still blank, as that is what has to be looked through,
//! times the weight of its technique. The fewer moves are open at a time, the more rounds it takes.

use std::fmt;

/// A kind of reasoning. They are ordered from the easiest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// One rule, plainly applied: a value with one place left in a row, or the bounds of a sum.
    #[default]
    OneRule,
    /// Several rules each rule out some of a variable's values, and one is left.
    Elimination,
    /// One rule, with all its combinations: two cells that need the same two values, or the ways
    /// to make a sum.
    Combinations,
    /// A few rules together: what their totals leave over, or what they need where they overlap.
    /// Only an [expert](super::Setter::expert) sees these.
    Totals,
    /// Supposing a value, and following the rules to a dead end.
    Trial,
    /// A trial that goes through the cases of a second variable. Only an expert makes these.
    Cases,
    /// No trial decides anything.
    Search,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OneRule => "one rule",
            Self::Elimination => "elimination",
            Self::Combinations => "combinations",
            Self::Totals => "totals",
            Self::Trial => "trial",
            Self::Cases => "cases",
            Self::Search => "search",
        })
    }
}

/// A trial that takes more rounds than this weighs no more, so that a search weighs most.
const HEAVIEST_DEPTH: usize = 16;

/// All the moves that one technique had open at one time.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub technique: Technique,
    /// For trials, the rounds that each took to its dead end.
    pub depth: usize,
    /// How many variables of the answer it fixed.
    pub fixed: usize,
}

impl Round {
    /// Each technique is taken to be twice as hard as the one before.
    fn weight(self) -> f64 {
        let trial = |depth: usize| 6.0 + 2.0 * depth as f64;
        match self.technique {
            Technique::OneRule => 1.0,
            Technique::Elimination => 2.0,
            Technique::Combinations => 4.0,
            Technique::Totals => 6.0,
            Technique::Trial => trial(self.depth.min(HEAVIEST_DEPTH)),
            Technique::Cases => 1.5 * trial(self.depth.min(HEAVIEST_DEPTH)),
            Technique::Search => 2.0 * trial(HEAVIEST_DEPTH),
        }
    }
}

/// How hard a puzzle is, and what makes it so. It prints as a line that starts with its value.
///
/// It depends on the named rules and the clues, and not on the order in which they were posted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// About how many times a player has to look through the whole answer, with harder looks
    /// counting for more. It compares puzzles of one genre.
    pub value: f64,
    /// The hardest technique that is needed.
    pub hardest: Technique,
    /// The most rounds that a trial has to be followed for, or 0 if none is needed.
    pub longest_trial: usize,
    /// The rounds, in each of which all the easiest moves are made.
    pub rounds: usize,
    /// How many variables of the answer a round fixes, on average.
    pub open: f64,
}

impl Grade {
    /// With one more round, which began with this share of the answer `blank`.
    pub(super) fn after(self, round: Round, blank: f64) -> Self {
        let rounds = self.rounds + 1;
        Self {
            value: self.value + blank * round.weight(),
            hardest: self.hardest.max(round.technique),
            longest_trial: self.longest_trial.max(round.depth),
            rounds,
            open: self.open + (round.fixed as f64 - self.open) / rounds as f64,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, hardest, longest_trial, rounds, open } = self;
        write!(f, "{value:.2} (hardest step: {hardest}")?;
        if matches!(hardest, Technique::Trial | Technique::Cases) {
            write!(f, " of depth {longest_trial}")?;
        }
        write!(f, "; rounds: {rounds}; moves open in each: {open:.1})")
    }
}
