//! Finding every square, or a few.

use std::ops::ControlFlow;

use anyhow::Result;
use csp_core::{Restarts, Solver, ValueChoice, VariableChoice};
use magic_model::{Grid, Puzzle, SquareModel, Squares};

use super::Session;

/// Is shown the numbers of each square, row by row, and may break off the search.
pub type Visit<'a> = &'a mut (dyn FnMut(&[i64]) -> ControlFlow<()> + Send);

/// Up to this order a search with a seed or givens is instant, and varies more than a construction.
const LARGEST_ORDER_LEFT_TO_SEARCH: usize = 5;

pub struct Wanted {
    pub count: u64,
    pub squares: Squares,
    pub seed: Option<u64>,
}

impl Session<'_> {
    /// Visits all of `squares`, in no fixed order.
    pub fn every_square(&mut self, puzzle: &Puzzle, squares: Squares, visit: Visit) -> Result<()> {
        if puzzle.obstacle().is_none() {
            let square = puzzle.model().within(&puzzle.listing(squares));
            self.expect_progress(0.0..1.0);
            self.ask(&square, |solver| {
                Ok(solver.for_each(|solution| visit(square.values_in(solution))))
            })?;
        }
        Ok(())
    }

    /// Visits the first squares found, which are the same on every machine.
    pub fn some_squares(&mut self, puzzle: &Puzzle, wanted: Wanted, visit: Visit) -> Result<()> {
        let Some(mut first) = self.one_square(puzzle, wanted.seed)? else { return Ok(()) };
        if wanted.squares == Squares::Distinct {
            first = puzzle.turns_of(&first).swap_remove(0);
        }
        if visit(first.entries()).is_break() || wanted.count == 1 {
            return Ok(());
        }
        let square = puzzle.model().within(&puzzle.listing(wanted.squares));
        self.squares_near(&square, &first, wanted.count - 1, visit)
    }

    /// A solution other than `first`.
    pub fn another_square(
        &mut self,
        puzzle: &Puzzle,
        first: &Grid<i64>,
    ) -> Result<Option<Vec<i64>>> {
        let turn = puzzle.turns_of(first).into_iter().find(|turn| turn != first);
        let mut other = turn.map(|turn| turn.entries().to_vec());
        if other.is_none() {
            self.squares_near(&puzzle.model(), first, 1, &mut |values| {
                other = Some(values.to_vec());
                ControlFlow::Continue(())
            })?;
        }
        Ok(other)
    }

    /// Visits up to `count` solutions other than `first`. An enumeration cannot restart, so it
    /// starts from a square that is known: others are usually close by.
    fn squares_near(
        &mut self,
        square: &SquareModel,
        first: &Grid<i64>,
        count: u64,
        visit: Visit,
    ) -> Result<()> {
        self.ask(square, |solver| {
            // Every hint can be followed, so `first` is among those counted.
            let solver =
                solver.threads(1).hint(square.assignment(first))?.solution_limit(count + 1);
            Ok(solver.for_each(|solution| match square.values_in(solution) {
                values if values == first.entries() => ControlFlow::Continue(()),
                values => visit(values),
            }))
        })?;
        Ok(())
    }

    /// Any solution.
    pub fn one_square(&mut self, puzzle: &Puzzle, seed: Option<u64>) -> Result<Option<Grid<i64>>> {
        if puzzle.obstacle().is_some() {
            return Ok(None);
        }
        let square = puzzle.model();
        let built = if puzzle.order() > LARGEST_ORDER_LEFT_TO_SEARCH {
            puzzle.fitted_construction(seed)
        } else {
            puzzle.construction(None).filter(|_| seed.is_none())
        };
        let found = self.ask(&square, |solver| {
            Ok(for_one_square(solver, seed)
                .hint(built.iter().flat_map(|built| square.assignment(built)))?
                .first())
        })?;
        Ok(found.map(|solution| square.cells().map(|&var| solution[var])))
    }
}

/// The strategy that completes squares fastest. Random values keep each line near its average,
/// where it has the most completions; restarts escape an early choice that left a line none.
pub fn for_one_square(solver: Solver, seed: Option<u64>) -> Solver {
    solver
        .strategy(VariableChoice::MostConstrained, ValueChoice::Random)
        .restarts(Restarts::Luby(500))
        .seed(seed.unwrap_or_default())
}
