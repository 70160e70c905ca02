//! The rows that a table allows or forbids, indexed by column.

use std::sync::Arc;

use super::column::Column;
use super::rows::Rows;

pub(super) struct Table {
    pub rows: Rows,
    pub columns: Arc<[Column]>,
    pub are_allowed: bool,
}

impl Table {
    pub fn new(rows: Rows, are_allowed: bool) -> Self {
        let columns = (0..rows.width()).map(|place| Column::new(rows.column(place))).collect();
        Self { rows, columns, are_allowed }
    }
}
