//! The 4×4 squares of `magic.out`.

use magic_model::{Cell, Puzzle, Rule};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Result;
use crate::work::sent;

/// In order, each as its rows.
#[derive(Serialize, Tsify)]
pub struct Squares(Vec<Vec<Vec<i64>>>);

/// Those with the 1 in a row and a column, counted from 1.
#[wasm_bindgen(js_name = magicSquares)]
pub fn magic_squares(row: usize, column: usize) -> Result<Ts<Squares>> {
    let mut puzzle = Puzzle::new(4)?;
    puzzle.add_rule(Rule::Blocks)?;
    puzzle.give(Cell::new(row, column), 1)?;
    let square = puzzle.model();
    let problem = square.model().compile()?;
    let rows = |found| square.values_in(&found).chunks(puzzle.order()).map(Vec::from).collect();
    let mut squares = Vec::<Vec<_>>::from_iter(problem.solutions().map(rows));
    squares.sort_unstable();
    sent(Squares(squares))
}
