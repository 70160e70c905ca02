//! Marking a filled-in square.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Cell, Grid, Puzzle};

/// A rule that a filled-in square breaks, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Puzzle {
    /// Everything that keeps `square` from being a solution.
    ///
    /// ```
    /// use magic_model::{Grid, Puzzle};
    ///
    /// let counting = Grid::from_fn(3, |cell| (3 * cell.row + cell.column - 3) as i64);
    /// let faults = Puzzle::new(3)?.faults(&counting);
    /// assert_eq!(faults[0].to_string(), "row 1: the sum is 6, not 15");
    /// # Ok::<(), magic_model::PuzzleError>(())
    /// ```
    pub fn faults(&self, square: &Grid<i64>) -> Vec<Fault> {
        if square.order() != self.order() {
            return vec![Fault(format!("the order is {}, not {}", square.order(), self.order()))];
        }
        let obstacle = self.obstacle().map(|obstacle| obstacle.to_string());
        let givens = self.givens().filter(|&(cell, given)| square[cell] != given);
        let givens = givens
            .map(|(cell, given)| format!("{cell} holds {}, not the given {given}", square[cell]));
        let sums = self.groups().into_iter().filter_map(|group| {
            let wanted = self.sum_of(&group)?;
            let found: i128 = group.cells.iter().map(|&cell| i128::from(square[cell])).sum();
            (found != wanted.into())
                .then(|| format!("{}: the sum is {found}, not {wanted}", group.name))
        });
        obstacle
            .into_iter()
            .chain(self.misused_values(square))
            .chain(givens)
            .chain(sums)
            .map(Fault)
            .collect()
    }

    fn misused_values(&self, square: &Grid<i64>) -> Vec<String> {
        let mut faults = Vec::new();
        let mut places: BTreeMap<i64, Cell> = BTreeMap::new();
        for (cell, &value) in square.iter() {
            let first = *places.entry(value).or_insert(cell);
            if let Err(error) = self.admits(cell, value) {
                faults.push(error.to_string());
            } else if first != cell {
                faults.push(format!("{value} is used twice: in {first} and in {cell}"));
            }
        }
        let missing = self.values().as_slice().iter().filter(|value| !places.contains_key(value));
        faults.extend(missing.map(|value| format!("{value} is missing")));
        faults
    }
}
