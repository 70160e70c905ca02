//! What a store and its propagators hold, charged to its meter.

use super::{BYTES_PER_VAR, CellSlot, Conflict, Store};
use crate::terms::{Meter, Peak};

/// A level, and the decision that a search keeps for it.
const BYTES_PER_LEVEL: usize = 128;
/// A removal from a wide domain can take kilobytes, and a run can make any number of them.
pub(super) const REMOVALS_PER_CHARGE: u64 = 256;

impl Store {
    /// Whether the meter has room for a store of so many variables, which cannot be made in part.
    pub fn fits(vars: usize, meter: &mut Meter) -> bool {
        meter.check_room(BYTES_PER_VAR * vars).is_ok()
    }

    /// Charges for memory that a propagator is about to allocate, and keep. It fails like
    /// [`spend`](Self::spend), so it is also where a long set-up is interrupted. Cells, and a few
    /// words for each watched operand, are charged already.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Conflict> {
        self.meter.reserve(bytes).map_err(|_| Conflict)
    }

    /// The same for scratch space, which is about to hold so many bytes in all.
    #[inline]
    pub fn reserve_scratch(&mut self, peak: &mut Peak, bytes: usize) -> Result<(), Conflict> {
        peak.raise(bytes, |more| self.reserve(more))
    }

    /// Fails like `reserve` unless so many more cells would fit.
    pub fn check_room_for_cells(&mut self, cells: usize) -> Result<(), Conflict> {
        self.charge_growth()?;
        self.meter.check_room(size_of::<CellSlot>().saturating_mul(cells)).map_err(|_| Conflict)
    }

    /// Charges for what the store itself has grown by.
    #[inline]
    pub fn charge_growth(&mut self) -> Result<(), Conflict> {
        // Lists that have moved leave gaps behind, which the allocator does not always fill.
        let bytes = self.bytes() / 4 * 5;
        self.peak.raise(bytes, |more| self.meter.reserve(more)).map_err(|_| Conflict)
    }

    /// Goes on under the meter of another question.
    pub fn replace_meter(&mut self, mut meter: Meter) {
        // The meter remembers a limit.
        _ = meter.reserve(self.meter.held());
        self.meter = meter;
    }

    /// About how much memory it holds besides its slots.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.hole_bytes
            + size_of_val(&self.holes[..])
            + size_of_val(&self.cells[..])
            + BYTES_PER_LEVEL * self.levels.len()
            + size_of_val(&self.changes[..])
            + size_of_val(&self.slot_trail[..])
            + size_of_val(&self.hole_trail[..])
            + size_of_val(&self.cell_trail[..])
            + self.log.bytes()
    }
}
