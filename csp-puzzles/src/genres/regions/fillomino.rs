//! Fillomino.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["fillomino"],
    title: "Fillomino",
    summary: "Divide the board into regions, and write each region's size in its cells. Regions of \
              equal size do not touch.",
    example: "4/4/1h1g31h1i334",
    option: Some(('t', "No region has more than three cells.")),
    clues: &[Layer::Numbers, Layer::Optional(&Layer::Rooms)],
    cells: CellAnswer::Digits,
    edges: EdgeAnswer::Borders,
    par: 13.0,
    file: &[Section::Flag, Section::Clues, Section::Cells, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    // A region has a number in it, or else lies among cells that have none.
    let greatest =
        board.numbers().map(|it| it.1 as usize).max().unwrap_or(0).min(board.clues.len());
    let blanks =
        board.areas(|cell| rules.stated.may_lose_clues || board.number(cell).is_none(), |_| true);
    let owners = board.owners(&blanks);
    let most = |cell: usize| greatest.max(owners[cell].map_or(1, |it| blanks[it].len()));
    let sizes =
        rules.digits(|cell| Some(most(cell).min(if board.has_option { 3 } else { usize::MAX })));
    rules.rule("a region has the size that it shows", graph::regions_by_size(board.grid(), &sizes));
    for (edge, border) in rules.edges().into_iter().enumerate() {
        let (a, b) = board.grid().edges()[edge];
        rules.rule("borders run between the regions", border.iff(sizes[a].differs_from(sizes[b])));
        if board.borders[edge] {
            rules.clue(
                format_args!("the border between {} and {}", board.place(a), board.place(b)),
                border,
            );
        }
    }
}

const RECIPE: Recipe = Recipe {
    sketch: |it| it.tile_regions(region),
    changes: &[|it| it.tile_regions(region)],
    has_separate_clues: true,
    ..Recipe::PLAIN
};

fn region(sketch: &mut Sketch, cell: usize, is_free: &[bool]) -> Option<Vec<usize>> {
    let sizes = sketch.seldom_below(3, 1..=9);
    let cells = sketch.clump(cell, sizes, |_, _, it| is_free[it])?;
    let size = Some(cells.len() as i64);
    let is_alike = |it: usize| !is_free[it] && sketch.answer.cells[it] == size;
    (!cells.iter().any(|&it| sketch.board.neighbours(it).any(is_alike))).then_some(())?;
    cells.iter().for_each(|&it| sketch.answer.cells[it] = size);
    Some(cells)
}
