//! A puzzle in the making, and taking away the clues that it can spare.
//!
//! Each group is tested with all the others in force. Halving shares that work, so that each clue
//! is propagated about log n times and not n times:
//!
//! ```text
//! impose the second half, and sift the first;
//! impose what is left of the first, and sift the second.
//! ```

use std::ops::Range;

use super::facts::Fact;
use super::{Grade, Impasse};
use crate::{IntVar, Solution};

/// Decides which clues can go. It reads their values from an `S`.
pub(super) trait Judge<S = Solution> {
    /// Adds clues to those in force.
    fn impose(&mut self, clues: &[IntVar], solution: &S) -> Result<(), Impasse>;
    /// Takes the latest of those back.
    fn retract(&mut self);
    /// Whether the draft's clues, which are in force, do without these.
    fn can_spare(&mut self, clues: &[IntVar], draft: &Draft<S>) -> Result<bool, Impasse>;
}

/// A solution, and which of its clues are shown.
pub(super) struct Draft<S = Solution> {
    pub solution: S,
    kept: Vec<IntVar>,
    groups: Vec<Vec<IntVar>>,
    /// By group.
    pub is_shown: Vec<bool>,
    /// If it is known.
    pub grade: Option<Grade>,
}

impl Draft {
    pub fn facts(&self) -> Vec<Fact> {
        self.shown().map(|var| (var, [self.solution[var]].into())).collect()
    }
}

impl<S> Draft<S> {
    pub fn new(solution: S, kept: Vec<IntVar>, groups: Vec<Vec<IntVar>>) -> Self {
        Self { solution, kept, is_shown: vec![true; groups.len()], groups, grade: None }
    }

    pub fn shown(&self) -> impl Iterator<Item = IntVar> {
        self.kept.iter().copied().chain(self.shown_among(0..self.groups.len()))
    }

    fn shown_among(&self, groups: Range<usize>) -> impl Iterator<Item = IntVar> {
        groups.filter(|&it| self.is_shown[it]).flat_map(|it| &self.groups[it]).copied()
    }

    /// Tells whether it got through all groups before a limit. The draft stands either way.
    pub fn sift(&mut self, judge: &mut impl Judge<S>) -> bool {
        let all = 0..self.groups.len();
        all.is_empty()
            || judge
                .impose(&self.kept, &self.solution)
                .and_then(|()| self.halve(all, judge))
                .is_ok()
    }

    fn halve(&mut self, groups: Range<usize>, judge: &mut impl Judge<S>) -> Result<(), Impasse> {
        if groups.len() == 1 {
            self.is_shown[groups.start] = false;
            let can_go = judge.can_spare(&self.groups[groups.start], self);
            self.is_shown[groups.start] = can_go != Ok(true);
            return can_go.map(drop);
        }
        let middle = groups.start + groups.len() / 2;
        let (first, second) = (groups.start..middle, middle..groups.end);
        for (imposed, sifted) in [(second.clone(), first.clone()), (first, second)] {
            judge.impose(&Vec::from_iter(self.shown_among(imposed)), &self.solution)?;
            self.halve(sifted, judge)?;
            judge.retract();
        }
        Ok(())
    }
}
