//! The column and the row of totals that spreadsheets put beside and under a grid.

use anyhow::{Result, ensure};

use super::row::{Entry, Row};

/// In a smaller square, a margin's few numbers could too easily be sums by chance.
const SMALLEST_ORDER: usize = 3;

/// Removes the totals. If they are one target rather than the sums so far, returns that.
pub fn strip(rows: &mut Vec<Row>) -> Result<Option<i64>> {
    let Some(last) = rows.iter().rposition(|row| !row.is_separators_alone()) else {
        return Ok(None);
    };
    let width = rows[last.saturating_sub(1)].cells().len();
    for (beside, under) in [(true, true), (true, false), (false, true)] {
        let order = width.saturating_sub(usize::from(beside));
        let end = last + usize::from(!under);
        let Some(start) = end.checked_sub(order).filter(|_| order >= SMALLEST_ORDER) else {
            continue;
        };
        let table = Table { rows: &rows[start..end], beside, under: under.then(|| &rows[last]) };
        // With a line to spare, a table with totals only beside it is square as it stands.
        let is_whole = rows[..start].iter().all(Row::is_separators_alone)
            && (under || rows.len() == order)
            && table.rows.iter().all(|row| row.cells().len() == width);
        let Some(totals) = is_whole.then(|| table.totals()).flatten() else { continue };
        let target = totals[0].0;
        let are_sums = totals.iter().all(|&(total, sum)| i128::from(total) == sum);
        let is_target = totals.iter().all(|it| it.0 == target)
            && !table.rows.iter().any(|row| row.cells()[..order].contains(&Entry::Number(target)));
        if !(are_sums || is_target) || totals.iter().all(|it| it.0 == 0) {
            continue;
        }
        ensure!(
            !(beside && under && could_be_givens(&rows[start..=last])),
            "line {}: the last row and column hold the sums of the others, so it is unclear \
             whether they are totals or part of the grid; delete totals, and give the cells of \
             a grid with --given",
            rows[last].line
        );
        rows.truncate(end);
        rows.drain(..start);
        for row in rows {
            row.mark_blanks(order);
            if beside {
                row.remove_cell(order);
            }
        }
        return Ok((!are_sums).then_some(target));
    }
    Ok(None)
}

/// A square, and where its totals would be.
struct Table<'r, 'a> {
    rows: &'r [Row<'a>],
    beside: bool,
    under: Option<&'r Row<'a>>,
}

impl Table<'_, '_> {
    /// Each number in the margins with the sum of its line, if the margins are full of numbers.
    fn totals(&self) -> Option<Vec<(i64, i128)>> {
        let order = self.rows.len();
        let value = |entry: &Entry| i128::from(entry.number().unwrap_or(0));
        let mut totals = Vec::new();
        for cells in self.rows.iter().map(Row::cells).filter(|_| self.beside) {
            totals.push((cells[order].number()?, cells[..order].iter().map(value).sum()));
        }
        if let Some(under) = self.under.map(Row::cells) {
            if under.len() > order + 1 {
                return None;
            }
            for column in 0..order {
                let sum = self.rows.iter().map(|row| value(&row.cells()[column])).sum();
                totals.push((under.get(column)?.number()?, sum));
            }
        }
        Some(totals)
    }
}

/// Whether the numbers differ, and are among 1 to N² for a square of all these rows.
fn could_be_givens(rows: &[Row]) -> bool {
    let cells = rows.iter().flat_map(Row::cells);
    let mut numbers: Vec<i64> = cells.filter_map(Entry::number).filter(|&it| it != 0).collect();
    numbers.sort_unstable();
    numbers.is_sorted_by(|a, b| a < b)
        && numbers.iter().all(|number| (1..=rows.len().pow(2) as i64).contains(number))
}
