//! A sparse set (Briggs and Torczon) that backtracking restores.

use crate::kernel::{Cell, Store};

/// Some of the numbers below a length. Taking one out only swaps it behind the members.
pub(super) struct Shrinking {
    /// The members come first, and then the others, the latest to go first.
    pub order: Box<[u32]>,
    /// By number: where it is in `order`.
    places: Box<[u32]>,
    count: Cell,
}

impl Shrinking {
    pub fn full(length: usize, store: &mut Store) -> Self {
        let order: Box<[u32]> = (0..length as u32).collect();
        Self { places: order.clone(), order, count: store.new_cell(length as i64) }
    }

    #[inline]
    pub fn len(&self, store: &Store) -> usize {
        store.cell(self.count) as usize
    }

    #[inline]
    pub fn members(&self, store: &Store) -> &[u32] {
        &self.order[..self.len(store)]
    }

    #[inline]
    pub fn contains(&self, number: u32, store: &Store) -> bool {
        (self.places[number as usize] as usize) < self.len(store)
    }

    #[inline]
    pub fn remove(&mut self, number: u32, store: &mut Store) {
        if self.contains(number, store) {
            let last = self.len(store) - 1;
            self.put(number, last);
            store.set_cell(self.count, last as i64);
        }
    }

    #[inline]
    pub fn retain(&mut self, store: &mut Store, mut keep: impl FnMut(&mut Store, u32) -> bool) {
        let before = self.len(store);
        let mut count = before;
        for place in (0..before).rev() {
            if !keep(store, self.order[place]) {
                count -= 1;
                self.put(self.order[place], count);
            }
        }
        if count != before {
            store.set_cell(self.count, count as i64);
        }
    }

    /// Keeps only `numbers`, which may repeat, at no cost for those that go.
    pub fn keep_only(&mut self, numbers: impl IntoIterator<Item = u32>, store: &mut Store) {
        let mut unseen = 0..self.len(store);
        for number in numbers {
            if unseen.contains(&(self.places[number as usize] as usize)) {
                self.put(number, unseen.start);
                unseen.start += 1;
            }
        }
        store.set_cell(self.count, unseen.start as i64);
    }

    #[inline]
    fn put(&mut self, number: u32, place: usize) {
        let (old, other) = (self.places[number as usize], self.order[place]);
        (self.order[place], self.order[old as usize]) = (number, other);
        (self.places[other as usize], self.places[number as usize]) = (old, place as u32);
    }
}
