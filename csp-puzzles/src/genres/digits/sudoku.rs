//! Sudoku.

use super::variants;
use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["sudoku"],
    title: "Sudoku",
    summary: "Write a digit in each cell. No row, column or box has one twice.",
    example: "4/4/l3231l",
    clues: &[Layer::Boxes, Layer::Numbers],
    cells: CellAnswer::Digits,
    file: &[Section::Clues, Section::Cells],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let digits = rules.digits(|_| Some(board.width().max(board.height())));
    for (name, line) in board.lines() {
        rules.rule(name, all_different(at(&digits, &line)));
    }
    for (number, region) in (1..).zip(variants::regions(board)) {
        rules.rule(format_args!("box {number}"), all_different(at(&digits, &region)));
    }
    let mut budget = Budget::default();
    for variant in &board.variants {
        let name = variant.name(|cell| board.place(cell).to_string());
        let conditions = variants::conditions(variant, board, &digits);
        if !budget.allows(name.len() + 32 * conditions.len(), rules) {
            return;
        }
        conditions.into_iter().for_each(|it| rules.clue(&name, it));
    }
}
