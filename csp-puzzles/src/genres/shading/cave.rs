//! Cave.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["cave", "bag", "corral"],
    title: "Cave",
    summary: "Shade walls that each reach the board's edge, around one connected cave. A number is \
              in the cave, and counts the cells that it sees in its row and column, itself \
              included.",
    example: "5/5/h4h3q23l",
    cells: CellAnswer::Shading,
    par: 220.0,
    file: &[Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(_: &Board, rules: &mut Rules) {
    let wall = rules.shading_between_clues();
    let cave = opposites(&wall);
    rules.some(&wall);
    rules.connected("white", &cave);
    rules.reach_the_edge("each wall reaches the edge", &wall, &[(0, 1), (1, 0)]);
    rules.views(&cave);
}

const RECIPE: Recipe = Recipe { read: |it| it.number(Sketch::view), ..Recipe::PLAIN };
