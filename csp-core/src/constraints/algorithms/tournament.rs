//! The greatest of many numbers that only fall as search goes down.

use crate::kernel::{Cell, Conflict, Store};

/// A binary tree in which each node holds the greater of its two children. A leaf may be out of
/// date, and is put right only when it wins, so nobody has to report changes.
pub(in crate::constraints) struct Tournament {
    /// The root is at 1, the children of `i` at `2i` and `2i + 1`, and the leaves in the last half.
    nodes: Box<[Cell]>,
}

impl Tournament {
    /// The numbers, of which there is at least one, will never be greater than these.
    pub fn new(numbers: impl ExactSizeIterator<Item = i64>, store: &mut Store) -> Self {
        // The meter remembers a limit.
        _ = store.reserve(2 * (size_of::<i64>() + size_of::<Cell>()) * numbers.len());
        let mut nodes = vec![i64::MIN; numbers.len()];
        nodes.extend(numbers);
        for node in (1..nodes.len() / 2).rev() {
            nodes[node] = nodes[2 * node].max(nodes[2 * node + 1]);
        }
        Self { nodes: nodes.into_iter().map(|number| store.new_cell(number)).collect() }
    }

    /// The place of the greatest number, and that number.
    pub fn winner(
        &self,
        store: &mut Store,
        number_at: impl Fn(&Store, usize) -> i64,
    ) -> Result<(usize, i64), Conflict> {
        let leaves = self.nodes.len() / 2;
        loop {
            store.spend(self.nodes.len().ilog2() as usize)?;
            let (mut node, best) = (1, store.cell(self.nodes[1]));
            while node < leaves {
                node = 2 * node + usize::from(store.cell(self.nodes[2 * node]) != best);
            }
            let number = number_at(store, node - leaves);
            if number >= best {
                return Ok((node - leaves, best));
            }
            self.lower(node, number, store);
        }
    }

    /// Whether a number other than the one at `place` is at least `floor`.
    pub fn has_rival(
        &self,
        place: usize,
        floor: i64,
        store: &mut Store,
        number_at: impl Fn(&Store, usize) -> i64,
    ) -> Result<bool, Conflict> {
        let leaves = self.nodes.len() / 2;
        let mut ancestor = leaves + place;
        while ancestor > 1 {
            let mut node = ancestor ^ 1;
            if store.cell(self.nodes[node]) < floor {
                ancestor /= 2;
                continue;
            }
            store.spend(self.nodes.len().ilog2() as usize)?;
            while node < leaves {
                node = 2 * node + usize::from(store.cell(self.nodes[2 * node]) < floor);
            }
            let number = number_at(store, node - leaves);
            if number >= floor {
                return Ok(true);
            }
            self.lower(node, number, store);
        }
        Ok(false)
    }

    fn lower(&self, mut node: usize, mut number: i64, store: &mut Store) {
        while node > 0 && store.cell(self.nodes[node]) != number {
            store.set_cell(self.nodes[node], number);
            number = number.max(store.cell(self.nodes[node ^ 1]));
            node /= 2;
        }
    }
}
