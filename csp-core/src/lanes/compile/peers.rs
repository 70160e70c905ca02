//! Finds the peers of each row, if a search can begin one node at a time.

use crate::lanes::peers::{MAX_VALUES, Peers, Rows};
use crate::lanes::program::{Program, places};

impl Peers {
    /// If the program is small enough and has only groups that need no shifts.
    pub fn new(program: &Program) -> Option<Self> {
        let values = program.rows.iter().map(|row| row.mask).max()?.ilog2() as usize + 1;
        let fits = program.rows.len() <= Rows::BITS as usize
            && values <= MAX_VALUES
            && program.groups.len() == program.scopes.len()
            && program.relations.is_empty()
            && program.spans.is_empty()
            && program.groups.iter().all(|group| !group.is_shifted);
        let of_row = fits.then(|| vec![(0, 0); program.rows.len()])?;
        let mut peers = Self { of_row, full: Vec::new(), wanted: [0; MAX_VALUES], values };
        for group in &program.groups {
            let members = || group.members.iter().map(|member| member.0 as usize);
            let rows: Rows = members().fold(0, |rows, row| rows | 1 << row);
            let mask = members().fold(0, |mask, row| mask | program.rows[row].mask);
            if rows.count_ones() as usize != group.members.len() {
                return None;
            }
            let is_full = mask.count_ones() == rows.count_ones() && peers.full.len() < 64;
            let bit = if is_full { 1 << peers.full.len() } else { 0 };
            peers.full.extend(is_full.then_some(rows));
            places(mask).for_each(|value| peers.wanted[value as usize] |= bit);
            for row in members() {
                peers.of_row[row].0 |= rows ^ 1 << row;
                peers.of_row[row].1 |= bit;
            }
        }
        Some(peers)
    }
}
