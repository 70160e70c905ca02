//! Many parities at once, by elimination over bits.

mod elimination;
mod matrix;
mod residue;

use std::sync::Arc;

use self::elimination::Elimination;
pub(crate) use self::matrix::Matrix;
use self::matrix::has;
use self::residue::Syndrome;
use crate::constraints::Global;
use crate::constraints::backoff::add_implied;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, View};
use crate::terms::Phrases;
use crate::{Domain, Expr};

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

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(Syndrome::new(Arc::unwrap_or_clone(self))))
    }

    /// Each part gives one operand from the free ones, so that no choice among those fails.
    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let mut matrix = Arc::unwrap_or_clone(self);
        let values = Vec::from_iter(views.iter().map(|&view| parts.domain(view).value()));
        matrix.eliminate((0..views.len()).filter(|&column| values[column].is_none()));
        for row in (0..matrix.len()).map(|row| matrix.row(row)) {
            let own = || (0..views.len()).filter(|&column| has(row, column));
            let is_odd = own().fold(has(row, views.len()), |odd, it| odd ^ (values[it] == Some(1)));
            let open = own().filter(|&column| values[column].is_none()).map(|column| views[column]);
            parts.parity(&Vec::from_iter(open), is_odd)?;
        }
        Some(())
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let words = self.words.len() + views.len() * self.width;
        if installer.store.reserve(size_of::<u64>() * words).is_ok() {
            let steps = (self.words.len() + 4 * views.len()) as u64;
            let pause = if self.is_loose() { installer.thresholds.elimination_delay } else { 0 };
            let filter = Elimination::new(Arc::unwrap_or_clone(self), views);
            add_implied(filter, steps, pause, installer).watch(views, Change::Fixed);
        }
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
