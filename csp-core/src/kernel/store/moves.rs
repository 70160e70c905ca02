//! The entries of a bound that has crept, side by side, so that they can be halved.

use super::position::{NEVER, Position};

/// So many of a bound's first entries are only linked, and read one by one. Most bounds have fewer.
const LINKED: u32 = 3;

/// An entry of a bound.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub position: Position,
    /// The bound that it replaced.
    pub from: i64,
}

/// Where the entries of a lower or an upper bound are.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub latest: Position,
    /// A Boolean's entry is not counted.
    length: u32,
    /// Its place in `Moves::lists`, once it has had one.
    list: u32,
}

impl Chain {
    pub const EMPTY: Self = Self { latest: NEVER, length: 0, list: NEVER };
}

#[derive(Default)]
pub(super) struct Moves {
    lists: Vec<Vec<Move>>,
    /// Lists keep their room when they are emptied.
    pub bytes: usize,
}

impl Moves {
    /// The chain's entries after the linked ones, from the earliest.
    #[inline]
    pub fn of(&self, chain: &Chain) -> &[Move] {
        if chain.length > LINKED { &self.lists[chain.list as usize] } else { &[] }
    }

    /// Gives the entry that was the chain's latest.
    #[inline]
    pub fn push(&mut self, chain: &mut Chain, next: Move) -> Position {
        chain.length += 1;
        if chain.length > LINKED {
            if chain.list == NEVER {
                chain.list = self.lists.len() as u32;
                self.lists.push(Vec::new());
                self.bytes += 2 * size_of::<Vec<Move>>();
            }
            let list = &mut self.lists[chain.list as usize];
            let room = list.capacity();
            list.push(next);
            self.bytes += (list.capacity() - room) * size_of::<Move>();
        }
        std::mem::replace(&mut chain.latest, next.position)
    }

    #[inline]
    pub fn pop(&mut self, chain: &mut Chain, previous: Position) {
        if chain.length > LINKED {
            self.lists[chain.list as usize].pop();
        }
        (chain.latest, chain.length) = (previous, chain.length.saturating_sub(1));
    }
}
