//! Sudoku.

use std::collections::HashMap;

use super::{laying, variants};
use crate::board::variant::{Detail, Line, Variant};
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
    recipe: Some(RECIPE),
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
    for (variant, name) in board.variants.iter().zip(names(board)) {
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

/// Those of the further rules: brief, unless two would then be alike.
fn names(board: &Board) -> Vec<String> {
    let name =
        |variant: &Variant, detail| variant.name_in(detail, |it| board.place(it).to_string());
    let mut names = Vec::from_iter(board.variants.iter().map(|it| name(it, Detail::Brief)));
    let mut firsts = HashMap::new();
    for at in 0..names.len() {
        let first = *firsts.entry(names[at].clone()).or_insert(at);
        for twin in [first, at].into_iter().filter(|_| first != at) {
            names[twin] = name(&board.variants[twin], Detail::Full);
        }
    }
    names
}

const RECIPE: Recipe = Recipe {
    sketch: laying::sketch,
    changes: &[laying::cages],
    read,
    shape: Shape::Latin,
    has_separate_clues: true,
    ..Recipe::PLAIN
};

fn read(sketch: &mut Sketch) -> Option<()> {
    if sketch.brief.is_plain_killer() { Some(()) } else { (Recipe::PLAIN.read)(sketch) }
}
