//! A puzzle: an order, the values, the rules and the givens.

use crate::{Cell, Grid, Group, PuzzleError, Rule, Values, rules};

/// The largest order accepted.
pub const MAX_ORDER: usize = 32;

/// A square to fill with each value once, so that its rows, columns, diagonals and the groups of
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
    rules: Vec<Rule>,
    givens: Grid<Option<i64>>,
}

impl Puzzle {
    /// An empty square for the numbers 1 to `order`².
    pub fn new(order: usize) -> Result<Self, PuzzleError> {
        check_order(order)?;
        Self::with_values(order, Values::new(1..=(order * order) as i64)?)
    }

    /// An empty square for other numbers.
    pub fn with_values(order: usize, values: Values) -> Result<Self, PuzzleError> {
        check_order(order)?;
        let found = values.as_slice().len();
        if found != order * order {
            return Err(PuzzleError::ValueCount { found, order });
        }
        Ok(Self { values, rules: Vec::new(), givens: Grid::from_fn(order, |_| None) })
    }

    /// Adds a rule. Neither the order in which rules are added nor adding one again has any effect.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        if !rule.fits(self.order()) {
            return Err(PuzzleError::Misfit { rule, order: self.order() });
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

    /// The numbers to place.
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
        let mut groups = rules::lines(self.order());
        groups.extend(self.rules.iter().flat_map(|rule| rule.groups(self.order())));
        groups
    }

    /// What `group` must sum to, or `None` if that is not a whole number.
    pub(crate) fn sum_of(&self, group: &Group) -> Option<i64> {
        self.share(group.cells.len())
    }

    /// The part of the total that falls to so many cells, if it is a whole number.
    pub(crate) fn share(&self, cells: usize) -> Option<i64> {
        let (numerator, denominator) = self.fraction(cells);
        (denominator == 1).then_some(numerator)
    }

    /// The same part as a fraction, whose denominator is 1 if it can be.
    pub(crate) fn fraction(&self, cells: usize) -> (i64, i64) {
        let (scaled, all) = (self.values.total() * cells as i64, self.order().pow(2) as i64);
        if scaled % all == 0 { (scaled / all, 1) } else { (scaled, all) }
    }
}

fn check_order(order: usize) -> Result<(), PuzzleError> {
    if (1..=MAX_ORDER).contains(&order) { Ok(()) } else { Err(PuzzleError::Order(order)) }
}
