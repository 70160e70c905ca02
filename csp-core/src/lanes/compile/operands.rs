//! Puts an operand in the form that an operation reads: a literal, a mask or bounds. If its own
//! row will not do, it gets another that follows the first.

use super::compiler::Compiler;
use super::unfit::{TOO_WIDE, Unfit};
use crate::kernel::View;
use crate::lanes::program::{Guard, Literal, Lookup, Number, RowId, bits_where, places};
use crate::terms::ascending;

/// `offset + slope · place`
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub row: RowId,
    pub slope: i64,
    pub offset: i128,
}

impl Compiler<'_> {
    /// The view's value at a place of its row, which is no span.
    pub(super) fn at(&self, view: View, place: usize) -> i64 {
        view.outer(self.tables[view.var.index()][place])
    }

    /// The bits of its row, which is no span, at which the view has this value.
    pub(super) fn bits_of(&self, view: View, row: RowId, value: i64) -> u64 {
        let info = self.info(row);
        if info.var != Some(view.var) {
            return bits_where(info.mask, |place| self.at(view, place) == value);
        }
        let place = u32::try_from(view.inner(value).saturating_sub(info.base));
        place.map_or(0, |place| 1u64.unbounded_shl(place)) & info.mask
    }

    /// The same for a view that may be fixed, and then counts as being in the constant row.
    pub(super) fn bits_at(&self, view: View, value: i64) -> u64 {
        match self.row(view.var) {
            Some(row) => self.bits_of(view, row, value),
            None => u64::from(view.outer(self.values[view.var.index()]) == value),
        }
    }

    /// When a Boolean has this value.
    pub(super) fn guard(&self, literal: View, value: i64) -> Guard {
        let Some(row) = self.row(literal.var) else {
            let is_so = literal.outer(self.values[literal.var.index()]) == value;
            return if is_so { Guard::Always } else { Guard::Never };
        };
        let yes = self.bits_of(literal, row, value);
        Guard::When(Literal { row, yes, no: self.info(row).mask & !yes })
    }

    /// The greatest place of a row or span.
    pub(super) fn width(&self, row: RowId) -> u64 {
        match self.program.spans.binary_search_by_key(&row, |span| span.row) {
            Ok(span) => self.program.spans[span].width,
            Err(_) => self.info(row).mask.ilog2().into(),
        }
    }

    /// The line through the values that `curve` gives at the places of a row, if there is one.
    pub(super) fn line(&self, row: RowId, curve: impl Fn(usize) -> i128) -> Option<Line> {
        let mask = self.info(row).mask;
        let (first, last) = (mask.trailing_zeros() as usize, mask.ilog2() as usize);
        let slope =
            if first == last { 1 } else { (curve(last) - curve(first)) / (last - first) as i128 };
        let slope = i64::try_from(slope).ok().filter(|&slope| slope != i64::MIN)?;
        let offset = curve(first) - i128::from(slope) * first as i128;
        let is_on_line =
            |place: u32| curve(place as usize) == offset + i128::from(slope) * i128::from(place);
        places(mask).all(is_on_line).then_some(Line { row, slope, offset })
    }

    /// The least value of `curve`, and by place how far above that it lies.
    fn heights(
        &self,
        row: RowId,
        curve: impl Fn(usize) -> i128,
    ) -> Result<(i128, Vec<u64>), Unfit> {
        let mask = self.info(row).mask;
        let least = places(mask).map(|place| curve(place as usize)).min().unwrap_or(0);
        let mut heights = vec![0; mask.ilog2() as usize + 1];
        for place in places(mask).map(|place| place as usize) {
            heights[place] = u64::try_from(curve(place) - least).map_err(|_| TOO_WIDE)?;
        }
        Ok((least, heights))
    }

    /// A span that follows any function of a row.
    pub(super) fn looked_up(
        &mut self,
        row: RowId,
        curve: impl Fn(usize) -> i128,
    ) -> Result<Line, Unfit> {
        let (offset, heights) = self.heights(row, curve)?;
        let key = (true, row, heights);
        if let Some(&row) = self.derived.get(&key) {
            return Ok(Line { row, slope: 1, offset });
        }
        let (mask, heights) = (self.info(row).mask, &key.2);
        let level = |&height| (height, bits_where(mask, |place| heights[place] == height));
        let levels = ascending(heights.iter().map(level));
        let span = self.add_span(None, 0, levels[levels.len() - 1].0)?;
        self.note_derived(key, span, levels.len());
        self.program.lookups.push(Lookup { row, span, levels });
        Ok(Line { row: span, slope: 1, offset })
    }

    /// A row that has the bit at `curve(place)` for each place of another, and the value of its
    /// bit 0. The values must lie within a word.
    pub(super) fn mirror(
        &mut self,
        row: RowId,
        curve: impl Fn(usize) -> i128,
    ) -> Result<(RowId, i128), Unfit> {
        let (offset, heights) = self.heights(row, curve)?;
        let key = (false, row, heights);
        if let Some(&mirror) = self.derived.get(&key) {
            return Ok((mirror, offset));
        }
        let pairs =
            places(self.info(row).mask).map(|place| (1 << place, 1 << key.2[place as usize]));
        let mask = pairs.clone().fold(0, |mask, pair| mask | pair.1);
        let mirror = self.add_row(None, 0, mask);
        self.add_relation(row, mirror, pairs);
        self.note_derived(key, mirror, mask.count_ones() as usize);
        Ok((mirror, offset))
    }

    fn note_derived(&mut self, key: (bool, RowId, Vec<u64>), derived: RowId, values: usize) {
        let source = key.1;
        self.program.functions.push((derived, vec![source]));
        if values == self.info(source).mask.count_ones() as usize {
            self.program.functions.push((source, vec![derived]));
        }
        self.derived.insert(key, derived);
    }

    /// A row that is always at place 0.
    pub(super) fn constant_row(&mut self) -> RowId {
        let row = self.constant_row.unwrap_or_else(|| self.add_row(None, 0, 1));
        *self.constant_row.insert(row)
    }

    /// A narrow view as a row of its values, and the value of bit 0.
    pub(super) fn masked(&mut self, view: View) -> Result<(RowId, i128), Unfit> {
        let Some(row) = self.row(view.var) else {
            return Ok((self.constant_row(), view.outer(self.values[view.var.index()]).into()));
        };
        match self.line(row, |place| self.at(view, place).into()) {
            Some(Line { slope: 1, offset, .. }) => Ok((row, offset)),
            _ => self.mirror(row, self.curve(view)),
        }
    }

    pub(super) fn curve(&self, view: View) -> impl Fn(usize) -> i128 + use<> {
        let table = self.tables[view.var.index()].clone();
        move |place| view.outer(table[place]).into()
    }

    pub(super) fn number(&mut self, view: View) -> Result<Number, Unfit> {
        let Line { row, slope, offset } = match self.row(view.var) {
            None => {
                let (row, offset) = self.masked(view)?;
                Line { row, slope: 1, offset }
            }
            Some(row) if self.info(row).is_span => {
                let slope = if view.negated { -1 } else { 1 };
                Line { row, slope, offset: view.outer(self.info(row).base).into() }
            }
            Some(row) => match self.line(row, self.curve(view)) {
                Some(line) if line.slope.abs() == 1 => line,
                _ => self.looked_up(row, self.curve(view))?,
            },
        };
        self.program.bounded.push(row);
        Ok(Number { row, is_negated: slope < 0, offset: offset.try_into().map_err(|_| TOO_WIDE)? })
    }

    /// No value of the number is further from 0.
    pub(super) fn magnitude(&self, number: Number) -> u128 {
        let (start, width) = (i128::from(number.offset), i128::from(self.width(number.row)));
        let end = if number.is_negated { start - width } else { start + width };
        start.unsigned_abs().max(end.unsigned_abs())
    }

    /// Whether the view's value tells that of its row.
    pub(super) fn tells_row(&self, view: View, row: RowId) -> bool {
        let info = self.info(row);
        let is_unique =
            |place: u32| self.bits_of(view, row, self.at(view, place as usize)) == 1 << place;
        info.is_span || places(info.mask).all(is_unique)
    }
}
