use super::Sweep;
use crate::lanes::program::Diagram;
use crate::lanes::vector::Vector;

impl<V: Vector> Sweep<'_, V> {
    /// Keeps the values that lie on a path.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn diagram(&mut self, diagram: &Diagram) {
        let zero = self.zero();
        self.walk.clear(diagram);
        for (row, labels) in &diagram.layers {
            let mask = self.mask(*row);
            for label in labels.clone() {
                let is_closed = (mask & zero.bits(diagram.labels[label])).is_zero();
                self.walk.labels[label].open = !is_closed.lanes() as u16;
            }
        }
        self.walk.run(&diagram.steps);
        for (row, labels) in &diagram.layers {
            let mut kept = zero;
            for label in labels.clone() {
                let is_used = zero.in_lanes(self.walk.labels[label].used.into());
                kept = kept | (is_used & zero.bits(diagram.labels[label]));
            }
            self.keep(*row, kept);
        }
    }
}
