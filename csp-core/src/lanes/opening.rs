//! The first nodes of a search under nothing but all-different, taken one at a time.
//!
//! A sweep costs the same however few lanes hold a node, and most puzzles with clues have only a
//! handful. Here a node is turned on its side instead, so that one operation reaches all its rows:
//!
//! ```text
//!               rows  e d c b a
//! boards[0]           1 0 1 1 0     the rows that may take bit 0
//! boards[1]           1 1 0 1 1
//! peers of b          1 0 1 0 1     giving b bit 0 clears these from boards[0]
//! ```

use super::peers::{MAX_VALUES, Peers, Rows};
use super::program::places;
use crate::Statistics;
use crate::terms::{Meter, Stopped};

/// A search that has made so many choices has enough nodes to fill the lanes.
const MAX_CHOICES: u32 = 24;

#[derive(Clone)]
struct Node {
    /// By value: the rows that may take it. A row that is not open keeps its other bits.
    boards: [Rows; MAX_VALUES],
    /// By value: the full groups that have yet to place it.
    wanted: [u64; MAX_VALUES],
    open: Rows,
    /// By row that is not open: its value.
    taken: [u8; Rows::BITS as usize],
}

impl Node {
    /// The row must be open and able to take the value.
    #[inline]
    fn take(&mut self, peers: &Peers, row: usize, value: usize) {
        let (others, groups) = peers.of_row[row];
        self.boards[value] &= !others;
        self.wanted[value] &= !groups;
        self.open ^= 1 << row;
        self.taken[row] = value as u8;
    }

    /// The open rows with more than none, one and two values.
    #[inline]
    fn census(&self, peers: &Peers) -> [Rows; 3] {
        let add = |[once, twice, thrice]: [Rows; 3], board: &Rows| {
            [once | board, twice | (once & board), thrice | (twice & board)]
        };
        self.boards[..peers.values].iter().fold([0; 3], add).map(|rows| rows & self.open)
    }

    /// Takes each value that is the last of its row or has one place in a full group, until there
    /// is none. Unless that fails, gives the rows that are best to branch on.
    fn propagate(&mut self, peers: &Peers) -> Option<Rows> {
        loop {
            let ([once, twice, thrice], open) = (self.census(peers), self.open);
            if once != open {
                return None;
            }
            for value in (0..peers.values).filter(|_| twice != open) {
                while let rows @ 1.. = self.boards[value] & self.open & !twice {
                    self.take(peers, rows.trailing_zeros() as usize, value);
                }
            }
            for value in (0..peers.values).filter(|_| twice == open) {
                self.place(peers, value)?;
            }
            if self.open == open {
                return Some(if thrice == open { open } else { open ^ thrice });
            }
        }
    }

    #[inline]
    fn place(&mut self, peers: &Peers, value: usize) -> Option<()> {
        let mut groups = self.wanted[value];
        while groups != 0 {
            let rows =
                self.boards[value] & self.open & peers.full[groups.trailing_zeros() as usize];
            groups &= groups - 1;
            if rows & rows.wrapping_sub(1) == 0 {
                self.take(peers, (rows != 0).then(|| rows.trailing_zeros())? as usize, value);
                groups &= self.wanted[value];
            }
        }
        Some(())
    }

    fn mask(&self, peers: &Peers, row: usize) -> u64 {
        if self.open >> row & 1 == 0 {
            return 1 << self.taken[row];
        }
        let boards = self.boards[..peers.values].iter().rev();
        boards.fold(0, |mask, board| mask << 1 | (board >> row) as u64 & 1)
    }

    fn write_masks(&self, peers: &Peers, masks: &mut [u64]) {
        masks.iter_mut().enumerate().for_each(|(row, mask)| *mask = self.mask(peers, row));
    }
}

#[derive(Default)]
pub(super) struct Opening {
    stack: Vec<Node>,
    choices: u32,
    masks: Vec<u64>,
}

impl Opening {
    pub fn start(&mut self, peers: &Peers, root: Option<Vec<u64>>) {
        self.stack.clear();
        self.choices = 0;
        let Some(masks) = root else { return };
        let open = Rows::MAX >> (Rows::BITS as usize - masks.len());
        let mut node = Node { boards: [0; _], wanted: peers.wanted, open, taken: [0; _] };
        // Most rows have either one value or all of them.
        let (all, mut free) = ((1 << peers.values) - 1, 0);
        for (row, &mask) in masks.iter().enumerate() {
            free |= Rows::from(mask == all) << row;
            let listed = if mask == all { 0 } else { mask };
            places(listed).for_each(|value| node.boards[value as usize] |= 1 << row);
        }
        node.boards[..peers.values].iter_mut().for_each(|board| *board |= free);
        self.stack.push(node);
        self.masks = masks;
    }

    /// The masks of the next solution, unless the opening ends first.
    pub fn next(
        &mut self,
        peers: &Peers,
        meter: &mut Meter,
        statistics: &mut Statistics,
    ) -> Result<Option<&[u64]>, Stopped> {
        while let Some(node) = self.stack.last_mut().filter(|_| self.choices < MAX_CHOICES) {
            meter.spend(2 * peers.of_row.len())?;
            statistics.propagations += peers.full.len() as u64;
            match node.propagate(peers) {
                None => {
                    statistics.failures += 1;
                    self.stack.pop();
                }
                Some(0) => {
                    node.write_masks(peers, &mut self.masks);
                    self.stack.pop();
                    return Ok(Some(&self.masks));
                }
                Some(rows) => {
                    meter.visit(2)?;
                    (statistics.nodes, self.choices) = (statistics.nodes + 2, self.choices + 1);
                    let row = rows.trailing_zeros() as usize;
                    let value = node.mask(peers, row).trailing_zeros() as usize;
                    let mut child = node.clone();
                    child.take(peers, row, value);
                    node.boards[value] ^= 1 << row;
                    self.stack.push(child);
                }
            }
        }
        Ok(None)
    }

    /// Gives up the nodes that are left, as masks.
    pub fn hand_over(&mut self, peers: &Peers, mut push: impl FnMut(&[u64])) {
        while let Some(node) = self.stack.pop() {
            node.write_masks(peers, &mut self.masks);
            if !self.masks.contains(&0) {
                push(&self.masks);
            }
        }
    }
}
