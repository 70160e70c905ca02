//! Which rows a search may branch on, when solutions are told apart by only some variables.

use super::program::{Home, Program, RowId, bits_where, places};
use crate::kernel::Var;

impl Program {
    /// Whether each chosen variable has its value once the `branchable` rows have theirs.
    pub(super) fn can_project(&self, chosen: &[Var]) -> bool {
        if !self.is_viable {
            return true;
        }
        let known = self.branchable(Some(chosen));
        let is_known = |var| self.row(var).is_none_or(|row| known[row as usize]);
        let is_chosen = |var| chosen.binary_search(&var).is_ok();
        (self.cover.is_none() || known.iter().all(|&known| known))
            && chosen.iter().all(|&var| is_known(var) && self.is_faithful(var))
            && (self.differences.iter())
                .all(|it| !is_chosen(it.var) || (is_known(it.x) && is_known(it.y)))
    }

    /// By row: whether branching on it never parts two solutions that agree on the projection.
    pub(super) fn branchable(&self, projection: Option<&[Var]>) -> Vec<bool> {
        let Some(chosen) = projection else { return vec![true; self.rows.len()] };
        let mut known = self.told_by(chosen);
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for (row, others) in &self.functions {
                let is_settled = |other: &RowId| other == row || known[*other as usize];
                if !known[*row as usize] && others.iter().all(is_settled) {
                    (known[*row as usize], is_growing) = (true, true);
                }
            }
        }
        known
    }

    /// By row: whether these variables, without any constraint, tell its value.
    fn told_by(&self, chosen: &[Var]) -> Vec<bool> {
        let mut known: Vec<_> = self.rows.iter().map(|row| row.mask.is_power_of_two()).collect();
        let mut images = vec![Vec::new(); self.rows.len()];
        for &var in chosen {
            match (self.homes.get(var.index()), self.row(var)) {
                (Some(&Home::Image(image)), Some(row)) => {
                    images[row as usize].push(&self.images[image].values);
                }
                (_, Some(row)) => known[row as usize] = true,
                (_, None) => {}
            }
        }
        for ((known, row), images) in known.iter_mut().zip(&self.rows).zip(images) {
            let is_told_apart = |place: u32| {
                let alike = images.iter().fold(row.mask, |alike, values| {
                    bits_where(alike, |other| values[other] == values[place as usize])
                });
                alike == 1 << place
            };
            *known = *known || places(row.mask).all(is_told_apart);
        }
        known
    }
}
