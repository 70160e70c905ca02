//! Skipping the operands that a propagator is done with.

use crate::kernel::{Cell, Conflict, Store};

/// A list from which items are closed one by one. Backtracking opens them again.
pub(super) struct Open<T> {
    /// The closed ones come first.
    items: Box<[T]>,
    closed: Cell,
}

impl<T: Copy> Open<T> {
    pub fn new(items: impl IntoIterator<Item = T>, store: &mut Store) -> Self {
        Self { items: items.into_iter().collect(), closed: store.new_cell(0) }
    }

    /// Open and closed alike, in no set order.
    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn items(&self, store: &Store) -> &[T] {
        &self.items[store.cell(self.closed) as usize..]
    }

    /// Visits each open item once, closes those for which `closes` says so, and gives the rest.
    #[inline]
    pub fn sweep(
        &mut self,
        store: &mut Store,
        mut closes: impl FnMut(&mut Store, T) -> Result<bool, Conflict>,
    ) -> Result<&[T], Conflict> {
        let known = store.cell(self.closed) as usize;
        let items = &mut self.items[known..];
        let mut closed = 0;
        for place in 0..items.len() {
            if closes(store, items[place])? {
                items.swap(closed, place);
                closed += 1;
            }
        }
        if closed != 0 {
            store.set_cell(self.closed, (known + closed) as i64);
        }
        Ok(&items[closed..])
    }
}
