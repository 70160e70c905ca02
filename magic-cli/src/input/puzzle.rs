//! From a grid file and flags to a puzzle.

use anyhow::{Context, Result, ensure};
use magic_model::{Cell, Grid, Puzzle};

use crate::args::PuzzleArgs;

/// A puzzle whose givens are read but not yet judged: `check` marks a full grid instead of refusing it.
pub struct Draft {
    /// The order, values and rules.
    pub blank: Puzzle,
    /// Each given, and the file or flag that it came from.
    givens: Vec<(Cell, i64, String)>,
}

impl Draft {
    pub fn read(args: &PuzzleArgs) -> Result<Self> {
        let file = args.grid.as_deref().map(|path| {
            super::read(path, super::grid::parse).map(|grid| (grid, super::name(path)))
        });
        let file = file.transpose()?;
        let order = args
            .order
            .or(file.as_ref().map(|(grid, _)| grid.order()))
            .context("expected a grid file or --order")?;
        let mut blank = match &args.values {
            Some(values) => Puzzle::with_values(order, values.clone())?,
            None => Puzzle::new(order)?,
        };
        for &rule in &args.rules {
            blank.add_rule(rule)?;
        }

        let mut givens = Vec::new();
        if let Some((grid, name)) = file {
            ensure!(
                grid.order() == order,
                "{name}: found a grid of order {}; expected {order}, as --order says",
                grid.order()
            );
            let is_given = |number: &i64| *number != 0 || blank.values().rank(0).is_some();
            givens.extend(
                grid.iter().filter_map(|(cell, entry)| {
                    Some((cell, entry.filter(is_given)?, name.clone()))
                }),
            );
        }
        givens.extend(args.given.iter().map(|&(cell, value)| {
            (cell, value, format!("--given {},{}={value}", cell.row, cell.column))
        }));
        Ok(Self { blank, givens })
    }

    /// The square, if every cell is given and no given contradicts another.
    pub fn full_grid(&self) -> Option<Grid<i64>> {
        let given = |cell| self.givens.iter().find(|given| given.0 == cell).map(|given| given.1);
        let grid = Grid::from_fn(self.blank.order(), given);
        let agrees = |&(cell, value, _): &(Cell, i64, String)| {
            cell.is_within(grid.order()) && grid[cell] == Some(value)
        };
        let full = grid.entries().iter().all(Option::is_some) && self.givens.iter().all(agrees);
        full.then(|| grid.map(|given| given.unwrap_or_default()))
    }

    pub fn into_puzzle(self) -> Result<Puzzle> {
        let mut puzzle = self.blank;
        for (cell, value, source) in self.givens {
            puzzle.give(cell, value).context(source)?;
        }
        Ok(puzzle)
    }
}
