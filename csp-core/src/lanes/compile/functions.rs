//! The parts that compute one operand from the others.

use std::sync::Arc;

use super::compiler::Compiler;
use super::unfit::Unfit;
use crate::constraints::parts::Part;
use crate::kernel::{Var, View};
use crate::lanes::program::{Call, Greatest, Pick, RowId, Selection};

/// Search tries each value in a span's holes, so there may be only so many for each that it has.
pub(super) const MAX_MISSING: u64 = 1 << 12;

impl Compiler<'_> {
    pub(super) fn add_function(&mut self, part: &Part, rows: &[RowId]) -> Result<(), Unfit> {
        match part {
            Part::Selection { index, value, items } => self.add_selection(*index, *value, items)?,
            Part::Greatest { result, items } => {
                let result = self.number(*result)?;
                let items =
                    items.iter().map(|&item| self.number(item)).collect::<Result<Vec<_>, _>>()?;
                for &number in items.iter().chain([&result]) {
                    self.make_room(self.magnitude(number))?;
                }
                self.program.greatests.push(Greatest { result, items });
            }
            _ if self.tabulate(part, rows).is_some() => return Ok(()),
            Part::Function { inputs: [x, y], result, apply, is_product } => {
                let [x, y, result] = [self.number(*x)?, self.number(*y)?, self.number(*result)?];
                let magnitude = self.magnitude(x).max(1) * self.magnitude(y).max(1);
                if *is_product && self.make_room(magnitude.max(self.magnitude(result))).is_ok() {
                    self.program.products.push([x, y, result]);
                } else {
                    self.program.calls.push(Call {
                        inputs: [x, y],
                        result,
                        apply: Arc::clone(apply),
                    });
                }
            }
            Part::Form(_) => unreachable!("a form computes nothing"),
        }
        if let Some((_, row)) = self.computed(part).filter(|&(view, row)| self.tells_row(view, row))
        {
            self.program.functions.push((row, rows.to_vec()));
        }
        Ok(())
    }

    /// The part's result and its row, unless that is also the row of an input.
    pub(super) fn computed(&self, part: &Part) -> Option<(View, RowId)> {
        let (result, mut inputs) = part.result()?;
        let row = self.row(result.var)?;
        inputs.all(|input| self.row(input.var) != Some(row)).then_some((result, row))
    }

    fn add_selection(&mut self, index: View, value: View, items: &[View]) -> Result<(), Unfit> {
        let (value, origin) = self.masked(value)?;
        let index_row = self.row(index.var);
        let mut picks = Vec::new();
        for (at, &item) in (0..).zip(items) {
            let indices = self.bits_at(index, at);
            if indices == 0 {
                continue;
            }
            let (item, own) = self.masked(item)?;
            let shift = own - origin;
            // An item that lies further off has no value in common, and so is never picked.
            if (-i128::from(self.width(item))..=i128::from(self.width(value))).contains(&shift) {
                let (up, down) = (shift.max(0) as u32, (-shift).max(0) as u32);
                picks.push(Pick { indices, item, up, down });
            }
        }
        let index = index_row.unwrap_or_else(|| self.constant_row());
        self.program.selections.push(Selection { index, value, picks });
        Ok(())
    }

    /// A span has only bounds, so any holes in its domain are tested once it is fixed.
    pub(super) fn add_holes(&mut self, var: Var) -> Result<(), Unfit> {
        let domain = self.domains[var.index()].clone();
        let (min, max) = domain.bounds();
        if max.abs_diff(min) - (domain.len() - 1) > MAX_MISSING.saturating_mul(domain.len()) {
            return Err("a wide domain has few of the values between its bounds");
        } else if domain.ranges().nth(1).is_some() {
            let result = self.number(var.into())?;
            let apply = Arc::new(move |value, _| domain.contains(value).then_some(value));
            self.program.calls.push(Call { inputs: [result; 2], result, apply });
        }
        Ok(())
    }
}
