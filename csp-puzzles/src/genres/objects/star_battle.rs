//! Star Battle.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["starbattle"],
    title: "Star Battle",
    summary: "Put the given number of stars in each row, column and room. No two stars touch, even \
              at a corner.",
    example: "5/5/1/t2h04fg3",
    clues: &[Layer::Stars, Layer::Rooms],
    cells: CellAnswer::Stars,
    par: 100.0,
    file: &[Section::Stars, Section::Rooms(None), Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let stars = sky(board, rules);
    for room in board.rooms() {
        rules.room(&room, sum(at(&stars, &room)).equals(board.stars));
    }
}

/// The rules that are not about rooms.
fn sky(board: &Board, rules: &mut Rules) -> Vec<BoolVar> {
    let stars = rules.shading();
    for (name, line) in board.lines() {
        rules.clue(name, sum(at(&stars, &line)).equals(board.stars));
    }
    // On a board of one row or column, a square is cut short.
    for cell in board.cells() {
        let square =
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(|it| board.moved(cell, it));
        rules.rule("stars do not touch", sum(square.map(|it| stars[it])).at_most(1));
    }
    stars
}

const RECIPE: Recipe =
    Recipe { sketch, changes: &[Sketch::shift_border], shape: Shape::Square, ..Recipe::ROOMS };

/// Each cell begins as a room, and rooms are joined while they have no more than their stars.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    let side = sketch.board.width();
    sketch.board.stars = (side as i64 / 5).max(1);
    sketch.draw_by(|board, rules| _ = sky(board, rules), ValueChoice::Max)?;
    let mut owners = Vec::from_iter(sketch.board.cells());
    for (a, b) in sketch.shuffled(sketch.board.grid().edges().to_vec()) {
        let both = Vec::from_iter(
            sketch.board.cells().filter(|&it| [owners[a], owners[b]].contains(&owners[it])),
        );
        if sketch.marked(both.iter().copied()) <= sketch.board.stars {
            let room = owners[a];
            both.into_iter().for_each(|cell| owners[cell] = room);
        }
    }
    sketch.board.enclose(&owners);
    (sketch.board.rooms().len() == side).then_some(())
}
