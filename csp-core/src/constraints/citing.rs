//! Steps that many reasons share. Those that give an `Option` give `None` if they do not hold.

use smallvec::SmallVec;

use crate::kernel::{Literal, Reason, Standing, View};

/// So many lost values are cited one by one. More than that make nogoods long for little gain, so
/// a bound or a value stands for them where it can.
pub(super) const MAX_SINGLES: usize = 2;

impl Reason<'_> {
    /// The view has none of `values`.
    pub(super) fn cite_lacking(
        &mut self,
        view: View,
        values: impl IntoIterator<Item = i64>,
    ) -> Option<()> {
        let mut lost = SmallVec::<[i64; 32]>::new();
        for value in values {
            match self.standing(view, value) {
                Standing::Barred => {}
                Standing::Lost(_) => lost.push(value),
                Standing::Present => return None,
            }
        }
        self.cite_lost(view, &mut lost)
    }

    /// Apart from its generic caller, so that it is compiled once.
    fn cite_lost(&mut self, view: View, lost: &mut SmallVec<[i64; 32]>) -> Option<()> {
        if lost.len() > MAX_SINGLES {
            let (min, max) = self.bounds(view);
            let below = lost.iter().filter(|&&value| value < min).count();
            let above = lost.iter().filter(|&&value| value > max).count();
            if min == max && below > 0 && above > 0 {
                self.cite(Literal::equal(view, min));
                return Some(());
            }
            if below > MAX_SINGLES {
                let last = lost.iter().filter(|&&value| value < min).max()?;
                self.cite(Literal::at_least(view, last + 1));
                lost.retain(|value| *value > min);
            }
            if above > MAX_SINGLES {
                let first = lost.iter().filter(|&&value| value > max).min()?;
                self.cite(Literal::at_most(view, first - 1));
                lost.retain(|value| *value < max);
            }
        }
        lost.iter().for_each(|&value| self.cite(Literal::different(view, value)));
        Some(())
    }

    /// The view has only values that are in `ascending`.
    pub(super) fn cite_within(&mut self, view: View, ascending: &[i64]) {
        let mut from = i64::MIN;
        for &value in ascending {
            if from < value {
                self.cite_absent(view, from, value - 1);
            }
            from = value + 1;
        }
        self.cite_absent(view, from, i64::MAX);
    }

    /// The two views share no value from `from` on.
    pub(super) fn cite_apart(&mut self, x: View, y: View, from: i64) -> Option<()> {
        // Where both would do, the one that is not the subject is cited.
        let (x, y) = if self.subject() == Some(x.var) { (y, x) } else { (x, y) };
        let (a, b) = (self.free_bounds(x), self.free_bounds(y));
        let (mut from, end) = (from.max(a.0).max(b.0), a.1.min(b.1).saturating_add(1));
        while from < end {
            let [a, b] =
                [x, y].map(|view| self.first_from(view, from).map_or(end, |it| it.min(end)));
            let (view, next) = if a >= b { (x, a) } else { (y, b) };
            if next == from {
                return None;
            }
            self.cite_absent(view, from, next - 1);
            from = next;
        }
        Some(())
    }

    /// `x ≥ y + gap`, by a threshold between them that is free for one of the two if any is.
    pub(super) fn cite_above(&mut self, x: View, y: View, gap: i64) -> Option<()> {
        let (low, high) = (self.max(y), self.min(x) - gap);
        (low <= high).then(|| {
            let free = self.free_bounds(x).0 - gap;
            let threshold = if free >= low { free } else { self.free_bounds(y).1.min(high) };
            self.cite(Literal::at_least(x, threshold + gap));
            self.cite(Literal::at_most(y, threshold));
        })
    }

    /// So many of `literals`, which all hold: those that have held longest.
    pub(super) fn cite_oldest(&mut self, literals: &mut [Literal], wanted: usize) {
        if wanted < literals.len() {
            literals.select_nth_unstable_by_key(wanted, |&literal| self.since(literal));
        }
        literals[..wanted].iter().for_each(|&literal| self.cite(literal));
    }
}
