//! Marking a filled-in square.

use std::collections::BTreeMap;
use std::fmt;

use crate::limits::MAX_MAGNITUDE;
use crate::{Cell, Grid, Group, Puzzle};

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
        obstacle
            .into_iter()
            .chain(self.misused_values(square))
            .chain(givens)
            .chain(self.wrong_sums(square))
            .chain(self.wrong_sums_of_squares(square))
            .map(Fault)
            .collect()
    }

    fn wrong_sums(&self, square: &Grid<i64>) -> Vec<String> {
        let (order, numbers) = (self.order() as i128, square.map(|&number| i128::from(number)));
        let total = self.total().map_or_else(|| order * self.commonest_sum(&numbers), i128::from);
        // Where the rows cannot share the total, the obstacle has said so once for all groups.
        let is_explained = self.obstacle().is_some();
        let wrong = self.groups().into_iter().filter_map(|group| {
            let (scaled, all) = (total * group.cells.len() as i128, order * order);
            let (name, found) = (&group.name, sum_in(&group, &numbers));
            if scaled % all != 0 {
                (!is_explained).then(|| format!("{name}: the sum is {found}, not {scaled}/{all}"))
            } else {
                (found != scaled / all)
                    .then(|| format!("{name}: the sum is {found}, not {}", scaled / all))
            }
        });
        wrong.collect()
    }

    fn wrong_sums_of_squares(&self, square: &Grid<i64>) -> Vec<String> {
        let (order, lines) = (self.order() as i64, self.squared_lines());
        // A number too large to square is none of the values, and has been reported as such.
        let is_huge = |number: &i64| number.unsigned_abs() > MAX_MAGNITUDE as u64;
        if lines.is_empty() || square.entries().iter().any(is_huge) {
            return Vec::new();
        }
        let squares = square.map(|&number| i128::from(number * number));
        let wanted = match self.total_of_squares() {
            Some(total) if total % order == 0 => i128::from(total / order),
            _ => self.commonest_sum(&squares),
        };
        let wrong = lines.iter().filter_map(|line| {
            let found = sum_in(line, &squares);
            (found != wanted)
                .then(|| format!("{}: the sum of the squares is {found}, not {wanted}", line.name))
        });
        wrong.collect()
    }

    /// The sum that most lines have, which is taken as meant where the puzzle fixes none.
    fn commonest_sum(&self, numbers: &Grid<i128>) -> i128 {
        let mut sums: Vec<_> = self.lines().iter().map(|line| sum_in(line, numbers)).collect();
        sums.sort_unstable();
        sums.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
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
        if !self.has_spare_values() {
            let missing = self.values().as_slice().iter().filter(|it| !places.contains_key(it));
            faults.extend(missing.map(|value| format!("{value} is missing")));
        }
        faults
    }
}

fn sum_in(group: &Group, numbers: &Grid<i128>) -> i128 {
    group.cells.iter().map(|&cell| numbers[cell]).sum()
}
