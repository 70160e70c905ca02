//! Slitherlink.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["slither", "slitherlink"],
    title: "Slitherlink",
    summary: "Draw one loop along the sides of the cells. A number tells how many of its cell's \
              sides the loop takes.",
    example: "5/5/i61djdd05b",
    option: Some(('f', "The loop visits every dot.")),
    clues: &[Layer::Counts],
    edges: EdgeAnswer::Fences,
    par: 100.0,
    file: &[Section::Flag, Section::Clues, Section::Colours(1), Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let fence = rules.fence();
    rules.full_by_option(&fence);
    for (cell, number) in board.numbers() {
        let (row, column) = board.position(cell);
        rules.number(cell, sum(at(&fence.edges, &fence.grid.sides(row, column))).equals(number));
    }
}

const RECIPE: Recipe =
    Recipe { sketch: Sketch::wind, read, has_separate_clues: true, ..Recipe::PLAIN };

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.number(|it, cell| {
        let (row, column) = it.board.position(cell);
        it.brief.lattice.sides(row, column).into_iter().map(|edge| it.answer.edges[edge]).sum()
    })
}
