//! What is asked of a new puzzle: which clues it may show, and how hard it is to be.

use std::ops::{Bound, RangeBounds};

use super::reasoning::Aim;
use super::{Grade, Technique};
use crate::IntVar;
use crate::terms::{Map, Rng, Set, Sorting, ascending};

#[derive(Debug, Default)]
pub(super) struct Clues {
    /// Every possible clue is in at least one. They may overlap.
    pub groups: Vec<Vec<IntVar>>,
    pub kept: Set<IntVar>,
    pub last_resorts: Set<IntVar>,
}

impl Clues {
    /// The clues that stay, and the groups of the others in an order in which to take them away.
    pub fn deal(&self, dice: &mut Rng) -> (Vec<IntVar>, Vec<Vec<IntVar>>) {
        let has = |group: &[IntVar], set: &Set<_>| group.iter().any(|var| set.contains(var));
        let (kept, mut loose): (Vec<_>, Vec<_>) =
            self.merged().into_iter().partition(|group| has(group, &self.kept));
        dice.shuffle(&mut loose);
        loose.order_by_key(|group| !has(group, &self.last_resorts));
        (kept.concat(), loose)
    }

    /// The groups, with those that overlap made one.
    fn merged(&self) -> Vec<Vec<IntVar>> {
        let mut homes = Map::<_, Vec<_>>::default();
        for group in &self.groups {
            group.iter().for_each(|&var| homes.entry(var).or_default().push(group));
        }
        let mut merged = Vec::new();
        for first in ascending(homes.keys().copied()) {
            let Some(mut waiting) = homes.swap_remove(&first) else { continue };
            let mut members = vec![first];
            while let Some(group) = waiting.pop() {
                for (var, more) in group.iter().filter_map(|var| homes.swap_remove_entry(var)) {
                    members.push(var);
                    waiting.extend(more);
                }
            }
            merged.push(members);
        }
        merged
    }
}

/// Both ends count as within it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difficulty {
    pub values: (f64, f64),
    pub techniques: (Technique, Technique),
}

impl Difficulty {
    pub const ANY: Self =
        Self { values: (0.0, f64::INFINITY), techniques: (Technique::OneRule, Technique::Search) };

    pub fn set_values(&mut self, range: impl RangeBounds<f64>) {
        let end = |bound: Bound<&f64>, inward: fn(f64) -> f64, otherwise| match bound {
            Bound::Included(&value) => value,
            Bound::Excluded(&value) => inward(value),
            Bound::Unbounded => otherwise,
        };
        self.values = (
            end(range.start_bound(), f64::next_up, 0.0),
            end(range.end_bound(), f64::next_down, f64::INFINITY),
        );
    }

    /// Grading that gives up above the range, if that has a top.
    pub fn ceiling(self) -> Option<Aim<'static>> {
        let (value, technique) = (self.values.1, self.techniques.1);
        (value < f64::INFINITY || technique < Technique::Search)
            .then_some(Aim::Grade { value, technique })
    }

    /// How far a grade is outside it, in techniques and then in value.
    pub fn distance(self, grade: &Grade) -> (u8, f64) {
        let (hardest, (easiest, top)) = (grade.hardest as u8, self.techniques);
        (
            (easiest as u8).saturating_sub(hardest).max(hardest.saturating_sub(top as u8)),
            (self.values.0 - grade.value).max(grade.value - self.values.1).max(0.0),
        )
    }
}
