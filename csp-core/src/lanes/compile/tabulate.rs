//! Any constraint with few assignments runs in the lanes as the list of those that satisfy it.

use super::compiler::Compiler;
use super::shapes;
use crate::constraints::Form;
use crate::constraints::parts::Part;
use crate::kernel::View;
use crate::lanes::program::{Relation, RowId, Table, places};
use crate::terms::{Set, Sorting};

/// For one constraint, and for the whole problem: compiling must stay within milliseconds.
pub(super) const MAX_ASSIGNMENTS: u64 = 1 << 15;
const TOTAL_ASSIGNMENTS: u64 = 1 << 19;
/// A function of more pairs of inputs is cheaper to compute in each sweep than to look up.
const MAX_INPUTS: u64 = 1 << 8;

impl Compiler<'_> {
    pub(super) fn tabulate(&mut self, part: &Part, rows: &[RowId]) -> Option<()> {
        rows.iter().all(|&row| !self.info(row).is_span).then_some(())?;
        let mut boxes = match part {
            Part::Form(Form::Global(global, views)) if global.rows().is_some() => {
                self.listed(global.rows()?, views, rows)?
            }
            _ => self.enumerated(part, rows)?,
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

    pub(super) fn spend(&mut self, assignments: u64) -> Option<()> {
        let total = self.tabulator.assignments.saturating_add(assignments);
        let is_affordable = assignments <= MAX_ASSIGNMENTS && total <= TOTAL_ASSIGNMENTS;
        is_affordable.then(|| self.tabulator.assignments = total)
    }

    /// Every assignment that satisfies the part, as a bit for each row.
    fn enumerated(&mut self, part: &Part, rows: &[RowId]) -> Option<Vec<Vec<u64>>> {
        // A result is computed rather than tried.
        let computed = self.computed(part);
        let masks: Vec<_> = (rows.iter())
            .map(
                |&row| if computed.is_some_and(|it| it.1 == row) { 1 } else { self.info(row).mask },
            )
            .collect();
        let (operands, most) = match part {
            Part::Form(form) => (form.arity() as u64, MAX_ASSIGNMENTS),
            _ => (0, MAX_INPUTS),
        };
        // Judging one assignment takes longer the more operands there are.
        let sizes = masks.iter().map(|mask| u64::from(mask.count_ones()));
        self.spend(
            Some(sizes.fold(operands / 8 + 1, u64::saturating_mul)).filter(|&it| it <= most)?,
        )?;

        let column = |row| rows.binary_search(&row).ok();
        let columns: Vec<_> = (part.vars().into_iter())
            .filter_map(|var| Some((var.index(), column(self.row(var)?)?)))
            .collect();
        let mut bits: Vec<_> = masks.iter().map(|mask| mask & mask.wrapping_neg()).collect();
        let mut tuples = Vec::new();
        loop {
            for &(var, column) in &columns {
                self.values[var] = self.tables[var][bits[column].trailing_zeros() as usize];
            }
            if let Some((result, row)) = computed {
                let value = part.compute(&self.values);
                for place in places(value.map_or(0, |value| self.bits_of(result, row, value))) {
                    let mut tuple = bits.clone();
                    tuple[column(row)?] = 1 << place;
                    tuples.push(tuple);
                }
            // A closure may take any time, so the limits are checked at each call.
            } else if self.limits.check().is_ok() && part.is_satisfied(&self.values) {
                tuples.push(bits.clone());
            }
            if !advance(&mut bits, &masks) {
                return Some(tuples);
            }
        }
    }

    /// The same for a table, however many assignments it leaves out. Where a row has one value at
    /// several places, a mask has all of them.
    fn listed(&mut self, cells: &[i64], views: &[View], rows: &[RowId]) -> Option<Vec<Vec<u64>>> {
        self.spend((cells.len() / views.len()) as u64)?;
        let tuple_of = |values: &[i64]| {
            let mut bits = vec![u64::MAX; rows.len()];
            for (&view, &value) in views.iter().zip(values) {
                match self.row(view.var) {
                    // A row in two columns must agree with itself.
                    Some(row) => {
                        bits[rows.binary_search(&row).ok()?] &= self.bits_of(view, row, value)
                    }
                    None => (view.outer(self.values[view.var.index()]) == value).then_some(())?,
                }
            }
            Some(bits).filter(|bits| !bits.contains(&0))
        };
        Some(cells.chunks_exact(views.len()).filter_map(tuple_of).collect())
    }

    /// Each pair allows any of some bits of `x` with any of some of `y`.
    pub(super) fn add_relation(
        &mut self,
        x: RowId,
        y: RowId,
        pairs: impl Iterator<Item = (u64, u64)>,
    ) {
        let mut grid = [0; 64];
        pairs.for_each(|(xs, ys)| places(xs).for_each(|x| grid[x as usize] |= ys));
        let shapes = self.tabulator.covers.entry(grid).or_insert_with_key(shapes::cover).clone();
        self.program.relations.push(Relation { x, y, shapes });
    }
}

/// Moves to the next choice of one bit from each mask, and tells whether there was one.
fn advance(bits: &mut [u64], masks: &[u64]) -> bool {
    bits.iter_mut().zip(masks).rev().any(|(bit, &mask)| {
        let higher = mask & !(*bit | (*bit - 1));
        let rest = if higher == 0 { mask } else { higher };
        *bit = rest & rest.wrapping_neg();
        higher != 0
    })
}

/// Whether the other columns determine this one.
fn is_function(tuples: &[Vec<u64>], column: usize) -> bool {
    let mut seen = Set::default();
    tuples.iter().all(|tuple| {
        tuple.iter().all(|mask| mask.is_power_of_two()) && seen.insert(others(tuple, column))
    })
}

/// Joins the boxes that differ only in this column.
fn merge(boxes: &mut Vec<Vec<u64>>, column: usize) {
    boxes.order_by(|a, b| others(a, column).cmp(&others(b, column)));
    boxes.dedup_by(|next, kept| {
        let is_alike = others(next, column) == others(kept, column);
        kept[column] |= if is_alike { next[column] } else { 0 };
        is_alike
    });
}

fn others(masks: &[u64], column: usize) -> (&[u64], &[u64]) {
    (&masks[..column], &masks[column + 1..])
}
