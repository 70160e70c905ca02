//! Keeps the values that lie on a path through a diagram. A state is reached or not, which is one
//! bit for each lane, so the walk itself needs no vectors.

use super::Sweep;
use crate::lanes::program::{Diagram, Step};
use crate::lanes::vector::Vector;

/// The lanes in which a state is reached or a label is open, and those in which it is on a path.
#[derive(Clone, Copy, Default)]
struct Mark {
    open: u16,
    used: u16,
}

/// Room for a walk.
#[derive(Default)]
pub(in crate::lanes) struct Marks {
    states: Vec<Mark>,
    labels: Vec<Mark>,
}

impl Marks {
    #[inline(never)]
    fn clear(&mut self, diagram: &Diagram) {
        for (marks, count) in
            [(&mut self.states, diagram.states), (&mut self.labels, diagram.labels.len())]
        {
            marks.clear();
            marks.resize(count, Mark::default());
        }
    }

    #[inline(never)]
    fn walk(&mut self, steps: &[Step]) {
        let (states, labels) = (&mut self.states[..], &mut self.labels[..]);
        states[Diagram::START].open = u16::MAX;
        for step in steps {
            states[usize::from(step.to)].open |=
                states[usize::from(step.from)].open & labels[usize::from(step.label)].open;
        }
        states[Diagram::END].used = u16::MAX;
        for step in steps.iter().rev() {
            let label = &mut labels[usize::from(step.label)];
            let onward = states[usize::from(step.to)].used & label.open;
            let from = &mut states[usize::from(step.from)];
            from.used |= onward;
            label.used |= onward & from.open;
        }
    }
}

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn diagram(&mut self, diagram: &Diagram) {
        let zero = self.zero();
        self.marks.clear(diagram);
        for (row, labels) in &diagram.layers {
            let mask = self.mask(*row);
            for label in labels.clone() {
                let is_closed = (mask & zero.bits(diagram.labels[label])).is_zero();
                self.marks.labels[label].open = !is_closed.lanes() as u16;
            }
        }
        self.marks.walk(&diagram.steps);
        for (row, labels) in &diagram.layers {
            let mut kept = zero;
            for label in labels.clone() {
                let is_used = zero.in_lanes(self.marks.labels[label].used.into());
                kept = kept | (is_used & zero.bits(diagram.labels[label]));
            }
            self.keep(*row, kept);
        }
    }
}
