//! Finding every square, or a few.

use std::ops::ControlFlow;

use anyhow::Result;
use csp_core::{IntVar, Restarts, Solver, ValueChoice, VariableChoice};
use magic_model::{Grid, Puzzle, SquareModel, Squares};

use super::Session;

/// Is shown the numbers of each square, row by row, and may break off the search.
pub type Visit<'a> = &'a mut (dyn FnMut(&[i64]) -> ControlFlow<()> + Send);

/// Up to this order a seeded search is instant, and varies more than a rearranged construction.
const LARGEST_ORDER_SEEDED_BY_SEARCH: usize = 5;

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
    ///
    /// Only the search for one square can restart. Once there is one, others are usually close by,
    /// so the enumeration starts from it.
    pub fn some_squares(&mut self, puzzle: &Puzzle, wanted: Wanted, visit: Visit) -> Result<()> {
        let Some(mut first) = self.one_square(puzzle, wanted.seed)? else { return Ok(()) };
        if wanted.squares == Squares::Distinct {
            first = puzzle.smallest_turn(&first);
        }
        if visit(first.entries()).is_break() || wanted.count == 1 {
            return Ok(());
        }
        let square = puzzle.model().within(&puzzle.listing(wanted.squares));
        self.ask(&square, |solver| {
            let solver =
                solver.threads(1).hint(hints(&square, &first))?.solution_limit(wanted.count);
            // Every hint can be followed, so `first` comes first again.
            Ok(solver.for_each(|solution| match square.values_in(solution) {
                values if values == first.entries() => ControlFlow::Continue(()),
                values => visit(values),
            }))
        })?;
        Ok(())
    }

    pub fn one_square(&mut self, puzzle: &Puzzle, seed: Option<u64>) -> Result<Option<Grid<i64>>> {
        if puzzle.obstacle().is_some() {
            return Ok(None);
        }
        let square = puzzle.model();
        let built = puzzle
            .construction(seed)
            .filter(|_| seed.is_none() || puzzle.order() > LARGEST_ORDER_SEEDED_BY_SEARCH);
        let found = self.ask(&square, |solver| {
            Ok(for_one_square(solver, puzzle, seed)
                .hint(built.iter().flat_map(|built| hints(&square, built)))?
                .first())
        })?;
        Ok(found.map(|solution| square.cells().map(|&var| solution[var])))
    }
}

/// The strategy that completes squares fastest.
pub fn for_one_square<'a>(solver: Solver<'a>, _puzzle: &Puzzle, seed: Option<u64>) -> Solver<'a> {
    solver
        .strategy(VariableChoice::DomWDeg, ValueChoice::Random)
        .restarts(Restarts::Luby(100))
        .seed(seed.unwrap_or(0))
}

fn hints<'a>(
    square: &'a SquareModel,
    numbers: &'a Grid<i64>,
) -> impl Iterator<Item = (IntVar, i64)> + 'a {
    square.cells().entries().iter().copied().zip(numbers.entries().iter().copied())
}
