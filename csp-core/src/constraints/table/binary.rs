//! Allowed pairs whose columns each span at most a word.

use std::sync::Arc;

use super::rows::{Rows, in_words};
use crate::Expr;
use crate::constraints::algorithms::ones;
use crate::constraints::{Global, Relaxer};
use crate::kernel::{
    Change, Filter, Installer, Priority, Propagated, Reason, Rest, Standing, Store, View,
};
use crate::terms::Phrases;

pub(super) struct Matrix {
    /// The least value of each column.
    bases: [i64; 2],
    /// Bit `j` of word `i` allows the pair `(bases[0] + i, bases[1] + j)`.
    partners: [u64; 64],
}

impl Matrix {
    /// `None` unless the rows are such pairs.
    pub fn new(rows: &Rows) -> Option<Self> {
        if rows.width() != 2 {
            return None;
        }
        let bases = [rows.column(0).min()?, rows.column(1).min()?];
        let mut matrix = Self { bases, partners: [0; 64] };
        for (x, y) in rows.column(0).zip(rows.column(1)) {
            matrix.partners[matrix.place(0, x)?] |= 1 << matrix.place(1, y)?;
        }
        Some(matrix)
    }

    fn pairs(&self) -> impl Iterator<Item = [i64; 2]> + Clone {
        let ([x_base, y_base], rows) = (self.bases, (0..).zip(&self.partners));
        rows.flat_map(move |(x, &ys): (i64, _)| {
            ones(ys).map(move |y| [x_base + x, y_base + y as i64])
        })
    }

    fn place(&self, column: usize, value: i64) -> Option<usize> {
        let place = value.checked_sub(self.bases[column])?;
        (0..64).contains(&place).then_some(place as usize)
    }
}

impl Global for Matrix {
    fn kind(&self) -> &'static str {
        "table"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let rows = Vec::from_iter(self.pairs());
        Some(in_words(self.kind(), words.array(operands), rows.iter().map(|row| &row[..])))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let places = self.place(0, values[0]).zip(self.place(1, values[1]));
        places.is_some_and(|(x, y)| self.partners[x] >> y & 1 == 1)
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let is_function = self.partners.iter().all(|it| it.count_ones() <= 1)
            || self
                .partners
                .iter()
                .try_fold(0, |seen, it| (seen & it == 0).then_some(seen | it))
                .is_some();
        if is_function {
            super::relax::of_rows(
                Vec::from_iter(self.pairs()).iter().map(|row| &row[..]),
                views,
                relaxer,
            );
        } else {
            super::relax::of_pairs(&self.partners, self.bases, views, relaxer);
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        if super::add_pairs(self.pairs(), views, installer) {
            return;
        }
        let filter = MatrixFilter { matrix: self, x: views[0], y: views[1] };
        installer.add(Priority::Linear, filter).watch(views, Change::Domain);
    }
}

struct MatrixFilter {
    matrix: Arc<Matrix>,
    x: View,
    y: View,
}

impl Filter for MatrixFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Matrix { bases: [x_base, y_base], ref partners } = *self.matrix;
        let ys = store.bits(self.y, y_base);
        let (mut kept_xs, mut kept_ys) = (0_u64, 0_u64);
        for place in ones(store.bits(self.x, x_base)) {
            let supports = partners[place] & ys;
            kept_xs |= u64::from(supports != 0) << place;
            kept_ys |= supports;
        }
        store.keep_bits(self.x, x_base, kept_xs)?;
        store.keep_bits(self.y, y_base, kept_ys)?;
        let is_decided = kept_xs.is_power_of_two() || kept_ys.is_power_of_two();
        Ok(if is_decided { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Matrix { bases, ref partners } = *self.matrix;
        let views = [self.x, self.y];
        let values = |side: usize, bits| ones(bits).map(move |bit| bases[side] + bit as i64);
        // The values of a side that have a partner among the other side's `bits`.
        let partnered = |side, bits: u64| match side {
            0 => (0..).zip(partners).fold(0, |xs, (x, ys)| xs | u64::from(ys & bits != 0) << x),
            _ => ones(bits).fold(0, |ys, x| ys | partners[x]),
        };
        let own = usize::from(reason.subject() == Some(self.y.var));
        let (other, (min, max)) = (1 - own, reason.bounds(views[own]));
        let within = min.max(bases[own])..=max.min(bases[own].saturating_add(63));
        let present =
            within.filter(|&value| reason.standing(views[own], value) == Standing::Present);
        let gone =
            partnered(other, present.fold(0, |bits, value| bits | 1 << (value - bases[own])));
        reason.cite_lacking(views[other], values(other, gone))?;
        if reason.free_bounds(views[own]) == (min, min) {
            return Some(());
        }
        reason.cite_lacking(views[own], values(own, partnered(own, !gone)))
    }
}
