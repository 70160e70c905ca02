//! The items and options of an exact cover.

use std::sync::Arc;

use super::matrix::{Choice, Matrix};
use crate::lanes::program::RowId;
use crate::terms::Sorting;

/// A node costs time in proportion to items times options, and their matrix has so many bits.
const MAX_CELLS: usize = 1 << 25;
/// A branch of the search holds up to the square of this in lists of items.
const MAX_ITEMS: usize = 1 << 11;

pub(in crate::lanes) struct Cover {
    pub(super) options: Vec<Choice>,
    /// The items that must be covered come first, and there are so many.
    pub(super) required: usize,
    pub(super) matrix: Arc<Matrix>,
}

/// The open literals of a sum, of which one is true or, unless it `is_required`, none.
pub(super) struct Item {
    pub(super) literals: Vec<(RowId, u32)>,
    pub(super) is_required: bool,
}

impl Cover {
    pub(super) fn new(mut items: Vec<Item>, rows: usize) -> Option<Self> {
        // Covering the required items must decide every row, and decide it one way. A row that
        // they would not gets an item of its own, which either of its values covers.
        let mut uses = vec![(0, false); rows];
        for item in &items {
            for &(row, place) in &item.literals {
                uses[row as usize].0 |= 1 << place;
                uses[row as usize].1 |= item.is_required;
            }
        }
        let undecided =
            (0..).zip(uses).filter(|&(_, (bits, is_required))| bits == 0b11 || !is_required);
        items.extend(
            undecided
                .map(|(row, _)| Item { literals: vec![(row, 0), (row, 1)], is_required: true }),
        );
        items.order_by_key(|item| !item.is_required);

        let mut by_literal = vec![Vec::new(); 2 * rows];
        for (index, item) in (0..).zip(&items) {
            for &(row, place) in &item.literals {
                by_literal[(2 * row + place) as usize].push(index);
            }
        }
        let used = (0..).zip(by_literal).filter(|(_, items)| !items.is_empty());
        let options: Vec<_> =
            used.map(|(at, items)| Choice { row: at / 2, place: at % 2, items }).collect();
        (items.len() <= MAX_ITEMS && items.len() * options.len() <= MAX_CELLS).then_some(())?;
        let mut matrix = Matrix::default();
        matrix.fill(&options, items.len(), 0..options.len() as u32);
        let required = items.iter().filter(|item| item.is_required).count();
        Some(Self { options, required, matrix: Arc::new(matrix) })
    }
}
