//! Tests of the model through its public interface.

mod construction;
mod symmetry;

use magic_model::{Puzzle, Rule};

fn puzzle(order: usize, rules: &[Rule]) -> Puzzle {
    let mut puzzle = Puzzle::new(order).unwrap();
    rules.iter().for_each(|&rule| puzzle.add_rule(rule).unwrap());
    puzzle
}
