//! Double Choco.

use super::congruent::Congruent;
use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["dbchoco", "doublechoco"],
    title: "Double Choco",
    summary: "Divide the board into blocks. Each is one white and one grey area of the same shape, \
              which may be turned or mirrored. A number is the size of the area that it is in.",
    example: "4/4/lhj0l1o",
    clues: &[Layer::Grey, Layer::Numbers],
    edges: EdgeAnswer::Borders,
    par: 310.0,
    file: &[Section::Clues, Section::Edges],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let borders = rules.edges();
    for [corner, ..] in board.squares() {
        let (row, column) = board.position(corner);
        rules.rule(
            "no border has a loose end",
            sum(at(&borders, &board.grid().sides(row, column))).differs_from(1),
        );
    }
    for cell in board.cells() {
        rules.rule(
            "no cell is a block by itself",
            clause(board.grid().edges_at(cell).map(|edge| !borders[edge])),
        );
    }
    rules.clue(
        "the shapes and sizes of the blocks",
        csp_core::custom(borders, Congruent::new(board)),
    );
}
