//! Finds the labels that lie on a path through a diagram. A state is reached or not, which is one
//! bit for each lane, so this needs no vectors.

use super::program::{Diagram, Step};

/// The lanes in which a state is reached or a label is open, and those in which it is on a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub open: u16,
    pub used: u16,
}

/// Room that all diagrams share.
#[derive(Default)]
pub(super) struct Walk {
    states: Vec<Mark>,
    pub labels: Vec<Mark>,
}

impl Walk {
    #[inline(never)]
    pub fn clear(&mut self, diagram: &Diagram) {
        for (marks, count) in
            [(&mut self.states, diagram.states), (&mut self.labels, diagram.labels.len())]
        {
            marks.clear();
            marks.resize(count, Mark::default());
        }
    }

    /// From the open labels, works out the used ones.
    #[inline(never)]
    pub fn run(&mut self, steps: &[Step]) {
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
