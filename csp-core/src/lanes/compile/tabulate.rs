//! Any constraint with few assignments runs in the lanes as the list of those that satisfy it.

use super::Compiler;
use super::shapes::{self, Grid};
use crate::constraints::Form;
use crate::kernel::View;
use crate::lanes::program::{Relation, RowId, RowInfo, Shapes, Table, places};

/// For one constraint, and for the whole problem: compiling must stay within milliseconds.
const MAX_ASSIGNMENTS: u64 = 1 << 15;
const TOTAL_ASSIGNMENTS: u64 = 1 << 19;

#[derive(Default)]
pub(super) struct Tabulator {
    assignments: u64,
    /// Models repeat one relation many times in a row.
    latest: Option<(Grid, Shapes)>,
}

impl Compiler<'_> {
    pub(super) fn tabulate(&mut self, form: &Form, rows: &[RowId]) -> Option<()> {
        let mut boxes = match form {
            Form::Global(global, views) => match global.rows() {
                Some(cells) => self.listed(cells, views, rows)?,
                _ => self.enumerated(form, rows)?,
            },
            _ => self.enumerated(form, rows)?,
        };
        for (column, &row) in rows.iter().enumerate() {
            if is_function(&boxes, column) {
                self.program.functions.push((row, rows.to_vec()));
            }
        }
        if let &[x, y] = rows {
            self.add_relation(x, y, boxes.iter().map(|pair| (pair[0], pair[1])));
        } else {
            (0..rows.len()).for_each(|column| merge(&mut boxes, column));
            self.program.tables.push(Table { rows: rows.to_vec(), boxes: boxes.concat() });
        }
        Some(())
    }

    fn spend(&mut self, assignments: u64) -> Option<()> {
        let total = self.tabulator.assignments.saturating_add(assignments);
        let is_affordable = assignments <= MAX_ASSIGNMENTS && total <= TOTAL_ASSIGNMENTS;
        is_affordable.then(|| self.tabulator.assignments = total)
    }

    /// Every assignment that satisfies the constraint, as a bit for each row.
    fn enumerated(&mut self, form: &Form, rows: &[RowId]) -> Option<Vec<Vec<u64>>> {
        let infos: Vec<_> = rows.iter().map(|&row| self.info(row)).collect();
        let sizes = infos.iter().map(|info| u64::from(info.mask.count_ones()));
        // Judging one assignment takes longer the more operands there are.
        self.spend(sizes.fold(form.arity() as u64 / 8 + 1, u64::saturating_mul))?;
        let mut tuples = Vec::new();
        // A closure may take any time, so the limits are checked at each call.
        let holds = |values: &[i64]| self.limits.check().is_ok() && form.is_satisfied(values);
        collect(&holds, &infos, &mut Vec::new(), &mut self.program.constants.clone(), &mut tuples);
        Some(tuples)
    }

    /// The same for a table, however many assignments it leaves out.
    fn listed(&mut self, cells: &[i64], views: &[View], rows: &[RowId]) -> Option<Vec<Vec<u64>>> {
        self.spend((cells.len() / views.len()) as u64)?;
        let tuple_of = |values: &[i64]| {
            let mut bits = vec![u64::MAX; rows.len()];
            for (&view, &value) in views.iter().zip(values) {
                self.store.contains(view, value).then_some(())?;
                if let Some(column) = rows.iter().position(|&row| Some(row) == self.row(view.var)) {
                    bits[column] &= 1 << (view.inner(value) - self.info(rows[column]).base);
                }
            }
            // A variable in two columns must agree with itself.
            Some(bits).filter(|bits| !bits.contains(&0))
        };
        Some(cells.chunks_exact(views.len()).filter_map(tuple_of).collect())
    }

    /// A new row that holds the values of `view`, with bit 0 standing for `base`.
    pub(super) fn add_mirror(&mut self, view: View, base: i64) -> RowId {
        let source = self.row(view.var).expect("an open variable");
        let (info, mirror) = (self.info(source), self.add_row(None, view, base));
        let image = |place: u32| 1 << (view.outer(info.base + i64::from(place)) - base);
        self.add_relation(
            source,
            mirror,
            places(info.mask).map(|place| (1 << place, image(place))),
        );
        self.program.functions.extend([(mirror, vec![source]), (source, vec![mirror])]);
        mirror
    }

    /// Each pair is one bit of `x` and one of `y`.
    fn add_relation(&mut self, x: RowId, y: RowId, pairs: impl Iterator<Item = (u64, u64)>) {
        let mut grid = [0; 64];
        pairs.for_each(|(x, y)| grid[x.trailing_zeros() as usize] |= y);
        let latest = self.tabulator.latest.take().filter(|latest| latest.0 == grid);
        let latest = latest.unwrap_or_else(|| (grid, shapes::cover(&grid)));
        self.program.relations.push(Relation { x, y, shapes: latest.1.clone() });
        self.tabulator.latest = Some(latest);
    }
}

/// Extends `bits` over the remaining rows in every way, and keeps what satisfies the constraint.
fn collect(
    holds: &impl Fn(&[i64]) -> bool,
    rows: &[RowInfo],
    bits: &mut Vec<u64>,
    values: &mut [i64],
    boxes: &mut Vec<Vec<u64>>,
) {
    let Some((row, rest)) = rows.split_first() else {
        return boxes.extend(holds(values).then(|| bits.clone()));
    };
    for place in places(row.mask) {
        values[row.var.expect("a variable's row").index()] = row.base + i64::from(place);
        bits.push(1 << place);
        collect(holds, rest, bits, values, boxes);
        bits.pop();
    }
}

/// Whether the other columns determine this one.
fn is_function(tuples: &[Vec<u64>], column: usize) -> bool {
    let mut sorted: Vec<_> = tuples.iter().map(|tuple| others(tuple, column)).collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

/// Joins the boxes that differ only in this column.
fn merge(boxes: &mut Vec<Vec<u64>>, column: usize) {
    boxes.sort_unstable_by(|a, b| others(a, column).cmp(&others(b, column)));
    boxes.dedup_by(|next, kept| {
        let is_alike = others(next, column) == others(kept, column);
        kept[column] |= if is_alike { next[column] } else { 0 };
        is_alike
    });
}

fn others(masks: &[u64], column: usize) -> (&[u64], &[u64]) {
    (&masks[..column], &masks[column + 1..])
}
