//! Things of which any two must be apart along some axis: tasks in time, or rectangles in a plane.

use std::sync::Arc;

use smallvec::SmallVec;

use super::usage::Usage;
use crate::constraints::linear::Linear;
use crate::constraints::parts::compare;
use crate::kernel::View;
use crate::terms::Relation;

pub(super) struct Item {
    /// Its start and its length along each axis.
    pub extents: SmallVec<[[View; 2]; 2]>,
    /// It takes up room only if both are positive.
    pub needs: [View; 2],
}

pub(super) struct Spacing {
    pub items: Vec<Item>,
    /// Row by row: how far the second of two must start after the end of the first, if not at once.
    pub gaps: Option<Arc<[i64]>>,
}

/// `start + length + gap ≤ next`
#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub start: View,
    pub length: View,
    pub gap: i64,
    pub next: View,
}

impl Precedence {
    pub fn inequality(self) -> Linear {
        compare([self.start, self.length, View::constant(self.gap)], Relation::AtMost, [self.next])
    }
}

impl Spacing {
    pub fn of_tasks(tasks: &[Usage], gaps: Option<Arc<[i64]>>) -> Self {
        let item = |it: &Usage| Item {
            extents: [[it.start, it.duration]].into_iter().collect(),
            needs: [it.presence, it.duration],
        };
        Self { items: tasks.iter().map(item).collect(), gaps }
    }

    /// Two items must be apart if all of these are positive.
    pub fn needs(&self, a: usize, b: usize) -> [View; 4] {
        let [a, b] = [a, b].map(|it| self.items[it].needs);
        [a[0], a[1], b[0], b[1]]
    }

    /// By axis: the two ways in which they can be.
    pub fn ways(&self, a: usize, b: usize) -> impl Iterator<Item = [Precedence; 2]> + Clone {
        let gap = move |a: usize, b: usize| {
            self.gaps.as_ref().map_or(0, |it| it[a * self.items.len() + b])
        };
        let before = |[start, length]: [View; 2], gap, [next, _]: [View; 2]| Precedence {
            start,
            length,
            gap,
            next,
        };
        let axes = self.items[a].extents.iter().zip(&self.items[b].extents);
        axes.map(move |(&one, &other)| {
            [before(one, gap(a, b), other), before(other, gap(b, a), one)]
        })
    }
}
