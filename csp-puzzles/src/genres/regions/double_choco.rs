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
    recipe: Some(RECIPE),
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

const RECIPE: Recipe = Recipe {
    sketch: |it| it.tile_regions(block),
    changes: &[|it| it.tile_regions(block)],
    read,
    shape: Shape::Even,
    ..Recipe::PLAIN
};

/// An area, and a copy of it that touches it.
fn block(sketch: &mut Sketch, cell: usize, is_free: &[bool]) -> Option<Vec<usize>> {
    let sizes = sketch.seldom_below(2, 1..=6);
    let half = sketch.clump(cell, sizes, |_, _, it| is_free[it])?;
    let (turns, board) = (sketch.shuffled(0..8), &sketch.board);
    let offsets = |turn: u8| {
        let from = |it: usize, origin: usize, bit: u8| {
            (it as isize - origin as isize) * if turn & bit > 0 { -1 } else { 1 }
        };
        Vec::from_iter(half.iter().map(|&it| {
            let (own, origin) = (board.position(it), board.position(cell));
            let (down, right) = (from(own.0, origin.0, 1), from(own.1, origin.1, 2));
            if turn & 4 > 0 { (right, down) } else { (down, right) }
        }))
    };
    let is_open = |it: &usize| is_free[*it] && !half.contains(it);
    let seats = Vec::from_iter(half.iter().flat_map(|&it| board.neighbours(it)).filter(is_open));
    let copy = turns.into_iter().map(offsets).find_map(|shape| {
        let mut places = seats.iter().flat_map(|&seat| shape.iter().map(move |&own| (seat, own)));
        places.find_map(|(seat, own)| {
            let moved = |it: &(isize, isize)| board.moved(seat, (it.0 - own.0, it.1 - own.1));
            shape.iter().map(|it| moved(it).filter(is_open)).collect::<Option<Vec<_>>>()
        })
    })?;
    let (cells, is_grey) = ([&half[..], &copy].concat(), sketch.chance(50));
    cells.iter().for_each(|&it| sketch.board.is_grey[it] = half.contains(&it) == is_grey);
    Some(cells)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    let blocks = sketch.regions();
    let owners = sketch.board.owners(&blocks);
    sketch.number(|_, cell| Some(blocks[owners[cell]?].len() as i64 / 2))
}
