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
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let stars = rules.shading();
    for (name, line) in board.lines() {
        rules.clue(name, sum(at(&stars, &line)).equals(board.stars));
    }
    for room in board.rooms() {
        rules.room(&room, sum(at(&stars, &room)).equals(board.stars));
    }
    // On a board of one row or column, a square is cut short.
    for cell in board.cells() {
        let square =
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(|it| board.moved(cell, it));
        rules.rule("stars do not touch", sum(square.map(|it| stars[it])).at_most(1));
    }
}
