//! The rows whose values are all still in their domains.

use std::sync::Arc;

use smallvec::SmallVec;

use super::column::Column;
use super::shrinking::Shrinking;
use super::words::Words;
use crate::kernel::{Cell, Conflict, Store, View};

/// So many values are simply looked at one by one. With more, it pays to find the few that matter.
pub(super) const FEW: usize = 64;

/// What the live rows know of an operand's domain.
pub(super) struct Operand {
    pub view: View,
    /// The ranks of the column's values that it has.
    pub ranks: Shrinking,
    /// The size of the domain that `ranks` reflects, or 0 at the start.
    pub size: Cell,
    /// All of `ranks` lie from the first of these until just before the second.
    ends: [Cell; 2],
}

impl Operand {
    /// Drops the ranks of the values that have gone.
    fn update(&mut self, values: &[i64], store: &mut Store) -> Result<(), Conflict> {
        let (view, before, size) = (self.view, self.ranks.len(store), store.size(self.view));
        let lost = store.cell(self.size).wrapping_sub(size as i64);
        store.set_cell(self.size, size as i64);
        if before > FEW && size < before as u64 / u64::from(before.ilog2()) {
            let ranks = store.values(view).filter_map(|value| values.binary_search(&value).ok());
            self.ranks.keep_only(ranks.map(|it| it as u32).collect::<SmallVec<[_; 16]>>(), store);
            return store.spend(size as usize);
        } else if before > FEW {
            self.trim(values, store)?;
            if (before - self.ranks.len(store)) as i64 == lost {
                return Ok(());
            }
        }
        self.ranks.retain(store, |store, rank| store.contains(view, values[rank as usize]));
        store.spend(before)
    }

    /// Drops the ranks that the bounds have passed, if that is quicker than looking at all.
    fn trim(&mut self, values: &[i64], store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.view);
        let [start, end] = self.ends.map(|cell| store.cell(cell) as usize);
        let new = [values.partition_point(|&it| it < min), values.partition_point(|&it| it <= max)];
        let passed = (new[0] - start) + (end - new[1]);
        self.ends.into_iter().zip(new).for_each(|(cell, rank)| store.set_cell(cell, rank as i64));
        if passed < self.ranks.len(store) {
            (start..new[0]).chain(new[1]..end).for_each(|it| self.ranks.remove(it as u32, store));
            store.spend(passed)?;
        }
        Ok(())
    }
}

pub(super) struct LiveRows {
    pub columns: Arc<[Column]>,
    pub operands: Box<[Operand]>,
    pub rows: Words,
}

impl LiveRows {
    pub fn new(count: usize, columns: &Arc<[Column]>, views: &[View], store: &mut Store) -> Self {
        let operands = columns.iter().zip(views).map(|(column, &view)| Operand {
            view,
            ranks: Shrinking::full(column.values.len(), store),
            size: store.new_cell(0),
            ends: [0, column.values.len() as i64].map(|rank| store.new_cell(rank)),
        });
        let operands = operands.collect();
        Self { columns: Arc::clone(columns), operands, rows: Words::full(count, store) }
    }

    pub fn views(&self) -> SmallVec<[View; 8]> {
        self.operands.iter().map(|operand| operand.view).collect()
    }

    /// Drops the rows that have lost a value. If just one operand has changed, it tells which.
    pub fn update(&mut self, store: &mut Store) -> Result<Option<usize>, Conflict> {
        let (mut changes, mut changed) = (0, 0);
        for (place, (operand, column)) in self.operands.iter_mut().zip(&*self.columns).enumerate() {
            if store.cell(operand.size) == store.size(operand.view) as i64 {
                continue;
            }
            (changes, changed) = (changes + 1, place);
            let before = operand.ranks.len(store);
            operand.update(&column.values, store)?;
            let (kept, lost) = operand.ranks.order[..before].split_at(operand.ranks.len(store));
            if !lost.is_empty() {
                let by_kept = kept.len() < lost.len();
                let ranks = if by_kept { kept } else { lost };
                self.rows.keep(
                    by_kept,
                    ranks.iter().map(|&it| &column.rows[it as usize]),
                    store,
                )?;
            }
        }
        Ok((changes == 1).then_some(changed))
    }
}
