//! When optimising, each step drops the nodes that cannot beat the best solution so far.

use super::program::{Home, Program, RowId};
use super::sweep::Sweep;
use super::vector::Vector;
use crate::kernel::{Comparison, Decision, Var, View};

/// What is left of the cost's row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ceiling {
    None,
    Mask(RowId, u64),
    /// The least and the greatest place of a span.
    Places(RowId, u64, u64),
}

impl Program {
    pub(super) fn can_limit(&self, cost: Var) -> bool {
        self.cover.is_none()
            && self.is_faithful(cost)
            && !matches!(self.homes.get(cost.index()), Some(Home::Difference))
    }

    /// What it takes to cost less than `best`, unless nothing can. The program must be viable.
    pub(super) fn ceiling(&self, cost: View, best: i64) -> Option<Ceiling> {
        let better = Decision::new(cost, Comparison::AtMost, best - 1);
        let Some(row) = self.row(cost.var) else {
            return better.allows(self.constants[cost.var.index()]).then_some(Ceiling::None);
        };
        let Home::Span(span) = self.homes[cost.var.index()] else {
            let mask = self.bits_allowed(row, &better);
            return (mask != 0).then_some(Ceiling::Mask(row, mask));
        };
        let width = self.spans[span].width as i64;
        let edge = cost.inner(best - 1).saturating_sub(self.rows[row as usize].base);
        let (low, high) = if cost.negated { (edge.max(0), width) } else { (0, edge.min(width)) };
        (low <= high).then_some(Ceiling::Places(row, low as u64, high as u64))
    }
}

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stay_under(&mut self, ceiling: Ceiling) {
        let zero = self.zero();
        match ceiling {
            Ceiling::None => {}
            Ceiling::Mask(row, mask) => {
                self.keep(row, zero.bits(mask));
                // All-different would give a fixed row its value back.
                self.fail(self.mask(row).is_zero());
            }
            Ceiling::Places(row, low, high) => {
                self.confine_places(row, zero.bits(low), zero.bits(high));
            }
        }
    }
}
