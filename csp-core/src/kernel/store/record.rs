//! Writes the store's changes to its log.

use super::Store;
use super::log::{Cause, NEVER, Request, Track};
use super::slot::Slot;
use crate::terms::{Literal, Sense, Var};

impl Store {
    /// Logs every change from now on. No level may be open.
    pub fn start_log(&mut self) {
        let track = |&root: &Slot| Track {
            root,
            lower: NEVER,
            upper: NEVER,
            equal: NEVER,
            table: NEVER,
            declared: (root.min, root.max),
        };
        self.log.tracks = self.slots.iter().map(track).collect();
        self.log.cause = Some(Cause::Choice);
    }

    /// Forgets the entries so far, whose literals then simply hold. No level may be open.
    pub fn settle_log(&mut self) {
        for entry in &self.log.entries {
            let var = entry.literal.var.index();
            self.log.tracks[var].root = self.slots[var];
        }
        self.log.truncate(0);
    }

    /// Logs that a slot is about to get these contents.
    #[inline(never)]
    pub(super) fn record(&mut self, var: Var, request: Request, min: i64, max: i64, word: u64) {
        let (log, slot, level) =
            (&mut self.log, &self.slots[var.index()], self.levels.len() as u32);
        let cause = log.cause.expect("a running log");
        let (is_boolean, has_table) =
            (log.tracks[var.index()].is_boolean(), log.tracks[var.index()].has_table());
        let mut push = |sense, value, other, cause| {
            log.push(Literal { var, sense, value }, other, cause, level)
        };
        let (mut low, mut high, mut follows) = (slot.min, slot.max, Cause::Holes);
        match request {
            _ if is_boolean && min > low => return push(Sense::AtLeast, min, low, cause),
            _ if is_boolean => return push(Sense::AtMost, max, high, cause),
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
    }
}
