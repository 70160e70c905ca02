//! Many parities at once, by Gauss-Jordan elimination over bits.
//!
//! Each row has a *pivot*: an open column that no other row has. While a row has another open column
//! too, it can be met whatever the others do. Any pivots will serve, so backtracking undoes nothing.

use std::sync::Arc;

use crate::Expr;
use crate::constraints::Global;
use crate::constraints::algorithms::ones;
use crate::constraints::backoff::add_implied;
use crate::kernel::{Change, Conflict, Filter, Installer, Propagated, Reason, Rest, Store, View};
use crate::terms::Phrases;

/// Rows of bits. A last column, which counts as set, holds the wanted parities.
#[derive(Clone)]
pub(crate) struct Matrix {
    columns: usize,
    /// Words in a row.
    width: usize,
    words: Vec<u64>,
}

#[inline]
fn has(row: &[u64], column: usize) -> bool {
    row[column / 64] >> (column % 64) & 1 == 1
}

/// The columns that both have.
#[inline]
fn common<'a>(row: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    let words = row.iter().zip(other).enumerate();
    words.flat_map(|(at, (a, b))| ones(a & b).map(move |bit| 64 * at + bit))
}

impl Matrix {
    pub fn new(columns: usize) -> Self {
        Self { columns, width: columns / 64 + 1, words: Vec::new() }
    }

    pub fn push(&mut self, columns: impl IntoIterator<Item = usize>, is_odd: bool) {
        let start = self.words.len();
        self.words.resize(start + self.width, 0);
        for column in columns.into_iter().chain(is_odd.then_some(self.columns)) {
            self.words[start + column / 64] ^= 1 << (column % 64);
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    /// Takes a column out of all other rows, and tells how many words that changed.
    fn pivot(&mut self, row: usize, column: usize) -> usize {
        let (before, rest) = self.words.split_at_mut(row * self.width);
        let (own, after) = rest.split_at_mut(self.width);
        let others = before.chunks_exact_mut(own.len()).chain(after.chunks_exact_mut(own.len()));
        let add = |other: &mut [u64]| other.iter_mut().zip(&*own).for_each(|(a, b)| *a ^= b);
        own.len() * others.filter(|other| has(other, column)).map(add).count()
    }

    /// What follows for the first so many columns, whatever the others are.
    pub fn projected(mut self, columns: usize) -> Self {
        let mut is_gone = vec![false; self.len()];
        for column in columns..self.columns {
            if let Some(row) = (0..self.len()).find(|&it| !is_gone[it] && has(self.row(it), column))
            {
                self.pivot(row, column);
                is_gone[row] = true;
            }
        }
        let (mut rest, all) = (Self::new(columns), vec![u64::MAX; self.width]);
        for row in (0..self.len()).filter(|&row| !is_gone[row]).map(|row| self.row(row)) {
            rest.push(common(row, &all).filter(|&it| it < columns), has(row, self.columns));
        }
        rest
    }
}

/// The operands are Booleans, one for each column.
impl Global for Matrix {
    fn kind(&self) -> &'static str {
        "parity"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(format!("{} parities of {} at once", self.len(), words.array(operands)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.words.chunks(self.width).all(|row| {
            let set = (0..self.columns).filter(|&column| has(row, column) && values[column] == 1);
            (set.count() % 2 == 1) == has(row, self.columns)
        })
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let words = self.words.len() + views.len() * self.width;
        if installer.store.reserve(size_of::<u64>() * words).is_ok() {
            let filter = Elimination {
                pivots: vec![None; self.len()],
                causes: vec![0; (views.len() + 1) * self.width],
                open: vec![0; self.width],
                set: vec![0; self.width],
                views: views.into(),
                matrix: Arc::unwrap_or_clone(self),
            };
            let steps = (filter.matrix.words.len() + 4 * views.len()) as u64;
            let is_loose = 4 * filter.matrix.len() < 3 * views.len();
            let pause = if is_loose { installer.thresholds.elimination_delay } else { 0 };
            add_implied(filter, steps, pause, installer).watch(views, Change::Fixed);
        }
    }
}

struct Elimination {
    matrix: Matrix,
    views: Box<[View]>,
    /// By row. A row that has no open column may keep a fixed one, or have none.
    pivots: Vec<Option<usize>>,
    /// By column, the row that last fixed it, and then the row that last failed.
    causes: Vec<u64>,
    /// The columns that are open, and those that are 1.
    open: Vec<u64>,
    set: Vec<u64>,
}

impl Elimination {
    fn read(&mut self, store: &Store) {
        self.open.fill(0);
        self.set.fill(0);
        let bounds = self.views.iter().map(|&view| store.bounds(view)).chain([(1, 1)]);
        for (column, (min, max)) in bounds.enumerate() {
            self.open[column / 64] |= u64::from(min < max) << (column % 64);
            self.set[column / 64] |= u64::from(min == 1) << (column % 64);
        }
    }

    fn blame(&mut self, row: usize, column: usize) {
        let width = self.matrix.width;
        self.causes[column * width..][..width].copy_from_slice(self.matrix.row(row));
    }
}

impl Filter for Elimination {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.read(store);
        store.spend(self.matrix.words.len())?;
        for row in 0..self.pivots.len() {
            if self.pivots[row].is_none_or(|column| !has(&self.open, column))
                && let Some(column) = common(self.matrix.row(row), &self.open).last()
            {
                self.pivots[row] = Some(column);
                store.spend(self.pivots.len() + self.matrix.pivot(row, column) / 2)?;
            }
        }
        for row in 0..self.pivots.len() {
            let bits = self.matrix.row(row);
            let (first, second) = {
                let mut open = common(bits, &self.open);
                (open.next(), open.next())
            };
            let parity =
                || bits.iter().zip(&self.set).fold(0, |all, (a, b)| all ^ (a & b)).count_ones() % 2;
            match (first, second) {
                (Some(column), None) => {
                    let value = parity().into();
                    // It is open unless two operands share a variable.
                    let place =
                        if store.is_fixed(self.views[column]) { self.views.len() } else { column };
                    self.blame(row, place);
                    store.fix(self.views[column], value)?;
                }
                (None, _) if parity() == 1 => {
                    self.blame(row, self.views.len());
                    return Err(Conflict);
                }
                _ => {}
            }
        }
        Ok(Rest::Fixpoint)
    }

    /// The row that was noted still follows from the others. It is checked here, and not trusted.
    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let is_subject = |view: &View| Some(view.var) == reason.subject();
        let column = self.views.iter().position(is_subject).unwrap_or(self.views.len());
        let row = &self.causes[column * self.matrix.width..][..self.matrix.width];
        let mut parity = 0;
        for view in common(row, row).map(|column| self.views.get(column)) {
            parity ^= view.map_or(Some(1), |&view| reason.value(view))?;
            view.inspect(|&&view| reason.cite_domain(view));
        }
        (parity == 1).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::Matrix;
    use crate::constraints::Global;
    use crate::testing::{Harness, Strength};
    use crate::{Consistency, Constraint};

    fn random(columns: usize, rng: &mut fastrand::Rng) -> Matrix {
        let mut matrix = Matrix::new(columns);
        for _ in 0..rng.usize(1..=columns) {
            let is_odd = rng.bool();
            matrix.push((0..columns).filter(|_| rng.bool()), is_odd);
        }
        matrix
    }

    #[test]
    fn it_is_domain_consistent() {
        Harness { own_reasons: 90, ..Harness::new(Strength::Domain) }.check(|draw| {
            let literals = draw.literals(1..=8);
            let matrix = random(literals.len(), &mut draw.rng);
            Constraint::global(matrix, literals).with_consistency(Consistency::Domain)
        });
    }

    #[test]
    fn a_projection_allows_just_what_can_be_completed() {
        let values = |code: u32| Vec::from_iter((0..6).map(|bit| i64::from(code >> bit & 1)));
        for mut rng in (0..100).map(fastrand::Rng::with_seed) {
            let matrix = random(6, &mut rng);
            let projected = matrix.clone().projected(4);
            for code in 0..16 {
                let completes = (0..4).any(|rest| matrix.is_satisfied(&values(code | rest << 4)));
                assert_eq!(projected.is_satisfied(&values(code)[..4]), completes);
            }
        }
    }
}
