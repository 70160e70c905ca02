//! Compact-table (Demeulenaere and others), and its counting form for forbidden rows (Verhaeghe,
//! Lecoutre and Schaus). Both are domain-consistent.

use std::sync::Arc;

use super::cover::Cover;
use super::{LiveRows, Table};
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
        // An operand's own losses cannot take the rows of its other values.
        let only_changed = self.live.update(store)?;
        let LiveRows { columns, operands, rows } = &mut self.live;
        let words = rows.nonzero(store).len();
        if words == 0 {
            return Err(Conflict);
        }
        let mut open = 0;
        for (place, operand) in operands.iter_mut().enumerate() {
            let mut count = store.cell(operand.present) as usize;
            if count > 1 && only_changed != Some(place) {
                let (view, column, hints) = (operand.view, &columns[place], &mut self.hints[place]);
                count = operand.retain(store, |store, rank| {
                    store.spend(words)?;
                    let is_supported = rows.meets(&column.rows[rank], &mut hints[rank], store);
                    if !is_supported {
                        store.remove(view, column.values[rank])?;
                    }
                    Ok(is_supported)
                })?;
                // Another column over the same variable may have taken values that still count.
                store.set_cell(operand.size, count as i64);
            }
            open += usize::from(count > 1);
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
            for &rank in &operand.ranks[..store.cell(operand.present) as usize] {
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
