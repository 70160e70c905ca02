//! Sudoku.

use super::variants;
use crate::board::variant::{Line, Variant};
use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["sudoku"],
    title: "Sudoku",
    summary: "Write a digit in each cell. No row, column or box has one twice.",
    example: "4/4/l3231l",
    clues: &[Layer::Boxes, Layer::Numbers],
    cells: CellAnswer::Digits,
    par: 18.0,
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
        let name = variant.short_name(|cell| board.place(cell).to_string());
        let conditions = variants::conditions(variant, board, &digits);
        if !budget.allows(name.len() + 32 * conditions.len(), rules) {
            return;
        }
        for condition in conditions {
            match variant {
                // That their digits differ is part of what they say.
                Variant::Cage(..) | Variant::Line(Line::Renban, _) | Variant::Quadruple(..) => {
                    rules.clue(&name, condition)
                }
                _ => rules.clue_apart(&name, condition),
            }
        }
    }
}
