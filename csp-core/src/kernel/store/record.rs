//! Writes the store's changes to its log.

use super::Store;
use super::log::{Cause, Request, Track};
use super::position::Position;
use crate::kernel::Change;
use crate::terms::{Literal, Sense, Var};

impl Store {
    /// Logs every change from now on. No level may be open.
    pub fn start_log(&mut self) {
        self.log.tracks = self.slots.iter().map(Track::new).collect();
        self.log.cause = Some(Cause::Choice);
    }

    /// Forgets the entries so far, whose literals then simply hold. No level may be open.
    pub fn settle_log(&mut self) {
        for entry in &self.log.entries {
            let var = entry.literal.var.index();
            self.log.tracks[var].root = self.slots[var];
        }
        self.log.truncate(0, |_, _| ());
    }

    /// Gives an open Boolean its greater or its lesser value. Its entry is all that is needed to undo
    /// that, so it takes no place on the trail.
    #[inline(always)]
    pub fn decide(&mut self, var: Var, is_greater: bool, cause: Cause) {
        let slot = &mut self.slots[var.index()];
        let value = slot.min + i64::from(is_greater);
        let (sense, other) =
            if is_greater { (Sense::AtLeast, slot.min) } else { (Sense::AtMost, slot.max) };
        (slot.min, slot.max, slot.word) = (value, value, 1 << (value - slot.base));
        self.log.push_bound(Literal { var, sense, value }, other, cause, self.levels.len() as u32);
        self.changes.push((var, Change::Fixed));
    }

    /// Takes back the entries from this one on, and opens the Booleans that they decided.
    pub(super) fn undo_log(&mut self, length: Position, mut reopened: impl FnMut(Var)) {
        self.log.truncate(length, |var, track| {
            if track.is_boolean() {
                let slot = &mut self.slots[var.index()];
                (slot.min, slot.max, slot.word) = (track.root.min, track.root.max, track.root.word);
                reopened(var);
            }
        });
    }

    /// Logs that a slot is about to get these contents. Tells whether it has them already, as a Boolean.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        var: Var,
        request: Request,
        min: i64,
        max: i64,
        word: u64,
    ) -> bool {
        let cause = self.log.cause.expect("a running log");
        if self.log.is_boolean(var) {
            self.decide(var, min > self.slots[var.index()].min, cause);
            return true;
        }
        let (log, slot, level) =
            (&mut self.log, &self.slots[var.index()], self.levels.len() as u32);
        let has_table = log.tracks[var.index()].has_table();
        let mut push = |sense, value, other, cause| {
            log.push(Literal { var, sense, value }, other, cause, level)
        };
        let (mut low, mut high, mut follows) = (slot.min, slot.max, Cause::Holes);
        match request {
            Request::AtLeast(value) => {
                push(Sense::AtLeast, value, std::mem::replace(&mut low, value), cause);
            }
            Request::AtMost(value) => {
                push(Sense::AtMost, value, std::mem::replace(&mut high, value), cause);
            }
            Request::Fix => {
                push(Sense::Equal, min, min, cause);
                follows = Cause::Value;
            }
            Request::Bits => {
                let mut lost = slot.word & !word;
                while lost != 0 {
                    let value = slot.base + i64::from(lost.trailing_zeros());
                    push(Sense::Different, value, value, cause);
                    lost &= lost - 1;
                }
            }
            Request::Range(first, last) if has_table => {
                (first..=last).for_each(|value| push(Sense::Different, value, value, cause));
            }
            Request::Range(first, last) => push(Sense::Different, first, last, cause),
        }
        if min > low {
            push(Sense::AtLeast, min, low, follows);
        }
        if max < high {
            push(Sense::AtMost, max, high, follows);
        }
        if min == max && follows != Cause::Value {
            push(Sense::Equal, min, min, Cause::Bounds);
        }
        false
    }
}
