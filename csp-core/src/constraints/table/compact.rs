//! Compact-table (Demeulenaere and others), and its counting form for forbidden rows (Verhaeghe,
//! Lecoutre and Schaus). Both are domain-consistent.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cover::Cover;
use super::live::{FEW, LiveRows};
use super::relation::Table;
use crate::constraints::widening::cite_needed;
use crate::kernel::{Cell, Conflict, Filter, Propagated, Reason, Rest, Store};

/// A value stays while a live row has it.
pub(super) struct Allowed {
    live: LiveRows,
    /// By column and rank: where a live row with the value was last found.
    hints: Box<[Box<[u32]>]>,
    has_run: Cell,
    cover: Cover,
}

impl Allowed {
    pub fn new(live: LiveRows, store: &mut Store) -> Self {
        let hints = live.columns.iter().map(|it| vec![0; it.values.len()].into()).collect();
        Self { live, hints, has_run: store.new_cell(0), cover: Cover::default() }
    }

    /// It looks at the rows that went, at those that are left or at the values, whichever are fewest.
    fn drop_unsupported(&mut self, place: usize, store: &mut Store) -> Result<(), Conflict> {
        let LiveRows { columns, operands, rows } = &mut self.live;
        let (ranks, column, hints) =
            (&mut operands[place].ranks, &columns[place], &mut self.hints[place]);
        let (count, words) = (ranks.len(store), rows.nonzero(store).len());
        let mut is_supported = |store: &Store, rank: u32| {
            rows.meets(&column.rows[rank as usize], &mut hints[rank as usize], store)
        };
        if let Some(dropped) = rows.dropped.as_ref().filter(|dropped| dropped.len() < count) {
            for rank in dropped.iter().map(|&row| column.ranks[row as usize]) {
                if ranks.contains(rank, store) && !is_supported(store, rank) {
                    ranks.remove(rank, store);
                }
            }
            store.spend(dropped.len())
        } else if count > FEW && words < count && rows.count(store) < count as u64 {
            let live: SmallVec<[_; 16]> = rows.rows(store).map(|row| column.ranks[row]).collect();
            ranks.keep_only(live.iter().copied(), store);
            store.spend(live.len())
        } else {
            ranks.retain(store, |store, rank| is_supported(store, rank));
            // Each row is in one value's set, and a dense set is not far longer than its rows.
            store.spend((count * words).min(count + column.ranks.len()))
        }
    }

    /// Removes the values whose ranks have gone since there were `before`.
    fn prune(&mut self, place: usize, before: usize, store: &mut Store) -> Result<(), Conflict> {
        let (operand, values) = (&self.live.operands[place], &self.live.columns[place].values);
        let (kept, lost) = operand.ranks.order[..before].split_at(operand.ranks.len(store));
        let value = |&rank: &u32| values[rank as usize];
        // Another column over the same variable may have taken values that still count.
        store.set_cell(operand.size, kept.len() as i64);
        if lost.len() <= FEW {
            return lost.iter().try_for_each(|rank| store.remove(operand.view, value(rank)));
        }
        let mut kept: Vec<_> = kept.iter().map(value).collect();
        kept.sort_unstable();
        store.spend(kept.len())?;
        store.keep_listed(operand.view, kept)
    }
}

impl Filter for Allowed {
    fn run(&mut self, store: &mut Store) -> Propagated {
        if store.cell(self.has_run) == 0 {
            store.set_cell(self.has_run, 1);
            for (operand, column) in self.live.operands.iter().zip(&*self.live.columns) {
                store.spend(column.values.len())?;
                store.keep_listed(operand.view, column.values.iter().copied())?;
            }
        }
        self.live.rows.dropped.get_or_insert_default().clear();
        // An operand's own losses cannot take the rows of its other values.
        let only_changed = self.live.update(store)?;
        if self.live.rows.nonzero(store).is_empty() {
            return Err(Conflict);
        }
        let mut open = 0;
        for place in 0..self.live.operands.len() {
            let before = self.live.operands[place].ranks.len(store);
            if before > 1 && only_changed != Some(place) {
                self.drop_unsupported(place, store)?;
                self.prune(place, before, store)?;
            }
            open += usize::from(self.live.operands[place].ranks.len(store) > 1);
        }
        Ok(if open <= 1 { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.cover.cite(&self.live.views(), &self.live.columns, reason)
    }
}

/// A value goes when it has as many live rows as the other operands have assignments.
pub(super) struct Forbidden {
    pub live: LiveRows,
    pub table: Arc<Table>,
}

impl Filter for Forbidden {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.live.update(store)?;
        let LiveRows { columns, operands, rows } = &self.live;
        let live = u128::from(rows.count(store));
        if live == 0 {
            return Ok(Rest::Entailed);
        }
        let size = |store: &Store, cell| u128::from(store.cell(cell) as u64);
        let all = operands.iter().map(|it| size(store, it.size)).fold(1, u128::saturating_mul);
        if live == all {
            return Err(Conflict);
        }
        for (operand, column) in operands.iter().zip(&**columns) {
            let size = size(store, operand.size);
            if live * size < all {
                continue;
            }
            for &rank in &operand.ranks.order[..operand.ranks.len(store)] {
                store.spend(rows.nonzero(store).len())?;
                if u128::from(rows.count_shared(&column.rows[rank as usize], store)) * size == all {
                    store.remove(operand.view, column.values[rank as usize])?;
                }
            }
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        cite_needed(&self.live.views(), |row| !self.table.rows.contains(row), reason)
    }
}
