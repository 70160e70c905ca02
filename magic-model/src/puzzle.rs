//! A puzzle: an order, the values, the rules and the givens.

use std::ops::RangeInclusive;

use crate::limits::{MAX_MAGNITUDE, MAX_ORDER, MAX_SQUARED};
use crate::{Cell, Grid, Group, PuzzleError, Rule, Values, rules};

/// A square to fill with different values, so that its rows, columns, diagonals and the groups of
/// any further [`Rule`] have the right sums.
///
/// ```
/// use magic_model::{Cell, Puzzle, Rule};
///
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add_rule(Rule::Blocks)?;
/// puzzle.give(Cell::new(2, 3), 1)?;
/// assert_eq!(puzzle.groups().len(), 16);
/// assert!(puzzle.give(Cell::new(4, 4), 1).is_err());
/// # Ok::<(), magic_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    values: Values,
    /// The magic sum, if it was stated.
    sum: Option<i64>,
    rules: Vec<Rule>,
    givens: Grid<Option<i64>>,
}

impl Puzzle {
    /// An empty square for the numbers 1 to `order`².
    pub fn new(order: usize) -> Result<Self, PuzzleError> {
        check_order(order)?;
        Self::with_values(order, Values::new(1..=(order * order) as i64)?)
    }

    /// An empty square for other numbers, one for each cell.
    pub fn with_values(order: usize, values: Values) -> Result<Self, PuzzleError> {
        let puzzle = Self::from_pool(order, values)?;
        if puzzle.has_spare_values() {
            return Err(PuzzleError::ValueCount { found: puzzle.values.as_slice().len(), order });
        }
        Ok(puzzle)
    }

    /// An empty square for any `order`² numbers of `pool`. Unless [`set_sum`](Self::set_sum) fixes
    /// it, each solution may have a magic sum of its own.
    ///
    /// ```
    /// use magic_model::{Puzzle, Values};
    ///
    /// let primes = (2..120).filter(|number| (2..*number).all(|factor| number % factor != 0));
    /// let mut puzzle = Puzzle::from_pool(3, Values::new(primes)?)?;
    /// puzzle.set_sum(177)?;
    /// assert_eq!(puzzle.model().model().compile()?.solutions().count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_pool(order: usize, pool: Values) -> Result<Self, PuzzleError> {
        check_order(order)?;
        let found = pool.as_slice().len();
        if found < order * order {
            return Err(PuzzleError::ValueCount { found, order });
        }
        let givens = Grid::from_fn(order, |_| None);
        Ok(Self { values: pool, sum: None, rules: Vec::new(), givens })
    }

    /// Fixes the magic sum: that of each row.
    pub fn set_sum(&mut self, sum: i64) -> Result<(), PuzzleError> {
        if sum.unsigned_abs() > self.order() as u64 * MAX_MAGNITUDE as u64 {
            return Err(PuzzleError::HugeSum(sum));
        }
        self.sum = Some(sum);
        Ok(())
    }

    /// Adds a rule. Neither the order in which rules are added nor adding one again has any effect.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        if !rule.fits(self.order()) {
            return Err(PuzzleError::Misfit { rule, order: self.order() });
        }
        if rule == Rule::Bimagic
            && let Some(&huge) = self.values.as_slice().iter().find(|it| it.abs() > MAX_SQUARED)
        {
            return Err(PuzzleError::HugeToSquare(huge));
        }
        if let Err(place) = self.rules.binary_search(&rule) {
            self.rules.insert(place, rule);
        }
        Ok(())
    }

    /// Puts `value` in `cell`.
    pub fn give(&mut self, cell: Cell, value: i64) -> Result<(), PuzzleError> {
        self.admits(cell, value)?;
        if let Some(first) = self.givens[cell].filter(|&first| first != value) {
            return Err(PuzzleError::TwoGivens { cell, first, second: value });
        }
        if let Some((first, _)) =
            self.givens().find(|&(other, given)| given == value && other != cell)
        {
            return Err(PuzzleError::RepeatedGiven { value, first, second: cell });
        }
        self.givens[cell] = Some(value);
        Ok(())
    }

    /// Checks that the grid has `cell` and that `value` is one of the values.
    pub fn admits(&self, cell: Cell, value: i64) -> Result<(), PuzzleError> {
        if !cell.is_within(self.order()) {
            return Err(PuzzleError::Outside { cell, order: self.order() });
        }
        match self.values.rank(value) {
            Some(_) => Ok(()),
            None => Err(PuzzleError::NotAValue { cell, value, values: self.values.to_string() }),
        }
    }

    /// The number of rows, and of columns.
    pub fn order(&self) -> usize {
        self.givens.order()
    }

    /// The numbers to place, or the pool to choose them from.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Whether `rule` was added.
    pub(crate) fn has_rule(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    /// The cells that are filled in, row by row, with their values.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, i64)> {
        self.givens.iter().filter_map(|(cell, given)| Some((cell, (*given)?)))
    }

    /// The value given for `cell`.
    pub fn given(&self, cell: Cell) -> Option<i64> {
        self.givens[cell]
    }

    /// Every group of cells that has a prescribed sum.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = self.lines();
        groups.extend(self.rules.iter().flat_map(|rule| rule.groups(self.order())));
        groups
    }

    /// The rows, the columns and, unless the square is `semi`, the diagonals.
    pub(crate) fn lines(&self) -> Vec<Group> {
        rules::lines(self.order(), !self.has_rule(Rule::Semi))
    }

    /// The groups in which the squares of the numbers have one common sum.
    pub(crate) fn squared_lines(&self) -> Vec<Group> {
        if self.has_rule(Rule::Bimagic) { self.lines() } else { Vec::new() }
    }

    /// Whether the values are a pool, of which a solution leaves some out.
    pub(crate) fn has_spare_values(&self) -> bool {
        self.values.as_slice().len() > self.order().pow(2)
    }

    /// The sum of all the cells, if it is the same in every solution.
    pub(crate) fn total(&self) -> Option<i64> {
        let stated = self.sum.map(|sum| sum * self.order() as i64);
        stated.or_else(|| (!self.has_spare_values()).then(|| self.values.total()))
    }

    /// The sum of the squares of all the cells of a bimagic square, if it is the same in every one.
    pub(crate) fn total_of_squares(&self) -> Option<i64> {
        (self.has_rule(Rule::Bimagic) && !self.has_spare_values())
            .then(|| self.values.as_slice().iter().map(|value| value * value).sum())
    }

    /// The least and the greatest sum of one value for each cell.
    pub(crate) fn possible_totals(&self) -> RangeInclusive<i64> {
        let (values, cells) = (self.values.as_slice(), self.order().pow(2));
        values[..cells].iter().sum()..=values[values.len() - cells..].iter().sum()
    }

    /// The part of `total` that falls to so many cells, as a fraction whose denominator is 1 if it
    /// can be.
    pub(crate) fn share(&self, total: i64, cells: usize) -> (i64, i64) {
        let (scaled, all) = (total * cells as i64, self.order().pow(2) as i64);
        if scaled % all == 0 { (scaled / all, 1) } else { (scaled, all) }
    }
}

fn check_order(order: usize) -> Result<(), PuzzleError> {
    if (1..=MAX_ORDER).contains(&order) { Ok(()) } else { Err(PuzzleError::Order(order)) }
}
