//! From a grid file and flags to a puzzle.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use magic_model::{Cell, Grid, Puzzle, Rule, Values};

use crate::args::PuzzleArgs;

/// A puzzle whose givens are read but not yet judged: `check` marks a full grid instead of refusing it.
pub struct Draft {
    /// The order, values, sum and rules.
    pub blank: Puzzle,
    /// From `--sum`, or from the totals in the file.
    pub sum: Option<i64>,
    rules: Vec<Rule>,
    /// Each given, and the file or flag that it came from.
    givens: Vec<(Cell, i64, String)>,
    /// The cells in which a 0 was taken for a blank.
    zeros: Vec<Cell>,
}

impl Draft {
    pub fn read(args: &PuzzleArgs) -> Result<Self> {
        let file = args.grid.as_deref().map(|path| {
            super::read(path, super::grid::parse)
                .map(|sheet| (sheet, csp_command::run::input::name(path)))
        });
        let file = file.transpose()?;
        let order = args
            .order
            .or(file.as_ref().map(|(sheet, _)| sheet.numbers.order()))
            .context("expected a grid file or --order")?;
        let blank = match &args.values {
            Some(values) => Puzzle::from_pool(order, values.clone())?,
            None => Puzzle::new(order)?,
        };

        let (mut givens, mut zeros, mut sum) = (Vec::new(), Vec::new(), args.sum);
        if let Some((sheet, name)) = file {
            ensure!(
                sheet.numbers.order() == order,
                "{name}: found a grid of order {}; expected {order}, as --order says",
                sheet.numbers.order()
            );
            if let Some(totals) = sheet.sum {
                let wanted = *sum.get_or_insert(totals);
                ensure!(
                    totals == wanted,
                    "{name}: found totals of {totals}; expected {wanted}, as --sum says"
                );
            }
            for (cell, &entry) in sheet.numbers.iter() {
                match entry {
                    Some(0) if blank.values().rank(0).is_none() => zeros.push(cell),
                    Some(number) => givens.push((cell, number, name.clone())),
                    None => {}
                }
            }
        }
        givens.extend(args.given.iter().map(|&(cell, value)| {
            (cell, value, format!("--given {},{}={value}", cell.row, cell.column))
        }));
        let rules = args.rules.clone();
        Ok(Self { blank: with_rules(blank, sum, &rules)?, sum, rules, givens, zeros })
    }

    /// The same blank puzzle, but with the numbers of `square` added to its values.
    pub fn blank_admitting(&self, square: &Grid<i64>) -> Result<Puzzle> {
        let numbers = square.entries().iter().chain(self.blank.values().as_slice());
        let pool = Values::new(numbers.copied().collect::<BTreeSet<_>>())?;
        with_rules(Puzzle::from_pool(square.order(), pool)?, self.sum, &self.rules)
    }

    /// As [`full_grid`](Self::full_grid), but taking each 0 for a number.
    pub fn full_grid_with_zeros(&self) -> Option<Grid<i64>> {
        self.filled(&self.zeros)
    }

    /// The square, if every cell is given and no given contradicts another.
    pub fn full_grid(&self) -> Option<Grid<i64>> {
        self.filled(&[])
    }

    fn filled(&self, zeros: &[Cell]) -> Option<Grid<i64>> {
        let given = |cell| {
            let given = self.givens.iter().find(|given| given.0 == cell);
            given.map(|given| given.1).or(zeros.contains(&cell).then_some(0))
        };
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

fn with_rules(mut puzzle: Puzzle, sum: Option<i64>, rules: &[Rule]) -> Result<Puzzle> {
    sum.into_iter().try_for_each(|sum| puzzle.set_sum(sum))?;
    rules.iter().try_for_each(|&rule| puzzle.add_rule(rule))?;
    Ok(puzzle)
}
