/// Distinct rows of one length in dictionary order, laid end to end.
pub(super) struct Rows {
    width: usize,
    /// Kept apart from the values, since a row may have none.
    count: usize,
    values: Vec<i64>,
}

use crate::terms::Sorting;
use crate::terms::words::{MOST_LISTED, listed};

impl Rows {
    /// Fails, with the reason, if a row does not have `width` values.
    pub fn new(
        width: usize,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<Self, String> {
        let mut given = Self { width, count: 0, values: Vec::new() };
        for row in rows {
            let (place, length) = (given.count, row.as_ref().len());
            if length != width {
                return Err(format!("row {place} has {length} values for {width} columns"));
            }
            given.values.extend_from_slice(row.as_ref());
            given.count += 1;
        }
        let mut sorted: Vec<_> = (0..given.count).map(|place| given.row(place)).collect();
        sorted.order();
        sorted.dedup();
        Ok(Self { width, count: sorted.len(), values: sorted.concat() })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The rows, end to end.
    pub fn cells(&self) -> &[i64] {
        &self.values
    }

    pub fn column(&self, place: usize) -> impl Iterator<Item = i64> + Clone {
        self.values.iter().copied().skip(place).step_by(self.width)
    }

    pub fn contains(&self, row: &[i64]) -> bool {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match self.row(middle).cmp(row) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        false
    }

    fn row(&self, place: usize) -> &[i64] {
        &self.values[place * self.width..][..self.width]
    }
}

/// `table([a, b], [(1, 2), (2, 1)])`, with just a count of the rows if they would not fit a line.
pub(super) fn in_words<'a>(
    kind: &str,
    items: String,
    rows: impl ExactSizeIterator<Item = &'a [i64]> + Clone,
) -> String {
    if rows.clone().flatten().nth(MOST_LISTED).is_some() {
        return format!("{kind}({items}, {} rows)", rows.len());
    }
    let rows = listed(rows, ", ", |row| format!("({})", listed(row, ", ", |value| *value)));
    format!("{kind}({items}, [{rows}])")
}
